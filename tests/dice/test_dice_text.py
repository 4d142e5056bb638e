"""Dice text beyond sums: what it means, its odds, and how a roll explains itself."""

import itertools
from collections import Counter

import icepool
import msgspec
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from ls_sheet.dice.notation import parse_dice
from ls_sheet.dice.sources import RandomFaces, TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.throws import Throw, Thrown
from ls_sheet.rules.sheet.character import Bonuses, Character, Skill
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.storage.json.codec import encode
from ls_sheet.wording.language import say_error
from ls_sheet.wording.throws import formula, throw_line
from tests.dice.test_dice import open_ended

SHEET = Character(
    name="Ada",
    characteristics={"Force": 14, "Force mentale": 9},
    skills=(
        Skill("Discrétion", 12),
        Skill("Épée longue", 8),
        Skill("Xylophone", 3),
        Skill("Corps-à-corps", 5),
        Skill("D’estoc", 6),
        Skill("Musique", 10, specialisations=(Skill("Flûte", 4),)),
        Skill("Escalade", 11),
        Skill("Crochetage", 7),
        Skill("Langue", 1),
        Skill("Langue", 2),
    ),
    bonuses=Bonuses(agility=2, speed=-1),
    action_skills={"climbing": 3, "acrobatics": 1, "Pilotage": 4},
)


def rolled(text, *faces):
    source = TypedFaces(faces)
    thrown = Throw("", read_dice(text, SHEET)).roll(source)
    source.check_all_used()
    return thrown


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1D20 sf.19+3", (5,), 8),
        ("1D20 sf.16 + 2", (17, 4), 23),
        ("1D20 sf.19+-2", (5,), 3),
        ("1D20 sf.19+1d4", (5, 2), 7),
        ("1D20 sf.19+Xylophone", (5,), 8),
        ("1D20 sf.19+ x2", (5,), 10),
        ("(1D20 sf.19+)/2", (1, 4), -2),
        ("1d20+-2", (5,), 3),
        ("2d%", (42, 100), 142),
        ("3d6x10", (1, 2, 3), 60),
        ("(2D6+6)×5", (1, 2), 45),
        ("1+1d6*2", (4,), 9),
        ("1d6/2*3", (5,), 6),
        ("20-(1d6-1d4)", (5, 2), 17),
        ("10-1d6/2", (5,), 8),
        ("4d6kh3", (1, 4, 5, 6), 15),
        ("4d6KL3x2", (1, 4, 5, 6), 20),
        ("2d20kh", (4, 17), 17),
        ("2d20 sf.19+kh1", (19, 2, 18), 21),
        ("2d20kl1 sf.19+2", (1, 5, 3), -2),
        ("/r 1d20+3", (5,), 8),
        ("/rd6", (5,), 5),
        ("1D6+2 # dégâts + 3", (3,), 5),
        ("1D20+Bagi+acrobatie-bvit", (9,), 13),
        ("1D8+Force/4", (3,), 6),
        ("Forcex2", (), 28),
        ("force  mentale - Force", (), -5),
        ("discretion+d4", (1,), 13),
        ("E\u0301pe\u0301e longue", (), 8),
        ("2xXylophone", (), 6),
        ("Corps-à-corps-d'estoc", (), -1),
        ("Musique/Flûte/2 + flute", (), 21),
        ("Force/Bagi", (), 7),
        ("L&S/Escalade - actions/escalade", (), 8),
        ("Crochetage + Piratage + Pilotage + Moral", (), 61),
        ("Langue #2 # parler", (), 2),
    ],
)
def test_what_the_text_means(text, faces, expected):
    assert rolled(text, *faces).total == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2d20 d1", "character 6 should be +"),
        ("1d20 avantage", "character 6 should be +"),
        ("1d6 Force", "character 5 should be +"),
        ("2(1d6)", "character 2 should be +"),
        ("1d6*1,5", "character 6"),
        ("1d6!", "character 4"),
        ("1d6x", "character 5 should be a number"),
        ("1d6--2", "character 5 should be a number"),
        ("(1d6", "character 5 should be a closing bracket"),
        ("1d6)", "character 4"),
        ("# nom", "character 1"),
        ("1d6/0", "character 5: A divisor"),
        ("6/(1d6-1)", "character 3: A divisor"),
        ("6/1d20 sf.19+", "A divisor"),
        ("1d6/Piratage", "A divisor"),
        ("4d6kh5", "character 4: The number of dice kept must be from 1 to 4"),
        ("4d6kl0", "from 1 to 4"),
        ("4d6kh3kl1", "character 7"),
        ("1d1000*1000000*2", "character 15: A multiplication"),
        ("(150d6)*51d6", "character 9: A roll takes"),
        ("1d6+Discretoin", "character 5: The sheet has no score “Discretoin”. Did you mean “Discrétion”?"),
        ("1d6+Forcer", "no score “Forcer”"),
        ("1d20+Escalade", "L&S/Escalade, Actions/Escalade"),
        ("1d20+Langue", "Langue #1"),
    ],
)
def test_anything_else_is_refused_where_it_stands(text, cause):
    with pytest.raises(UserError) as refusal:
        read_dice(text, SHEET)
    assert cause in say_error(refusal.value)


def test_a_score_needs_a_sheet():
    with pytest.raises(UserError) as refusal:
        read_dice("1D20+Bagi", None)
    assert "a score needs a sheet" in say_error(refusal.value)


def test_the_name_after_the_hash_is_the_subject_unless_one_is_given():
    def subject(**given):
        return (
            ACTIONS["dice"]
            .plan([SHEET], default_rules(), {"expr": "d6+Force # Dégâts – hache", **given})
            .subject
        )

    assert (subject(), subject(name="Épée")) == ("Dégâts – hache", "Épée")


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        ("1D8 - 2d4 + 1", (8, 4, 1), "1D8 − 2D4 + 1: 8 − 4 − 1 + 1 = 4"),
        ("4d6kh3", (4, 1, 5, 6), "4D6kh3: 4 + 5 + 6 = 15 (die dropped: 1)"),
        ("3d6kl1*2", (2, 2, 6), "3D6kl1 × 2: 2 × 2 = 4 (dice dropped: 2, 6)"),
        ("3d6x10", (1, 2, 3), "3D6 × 10: (1 + 2 + 3) × 10 = 60"),
        ("(2D6+6)×5", (1, 2), "(2D6 + 6) × 5: (1 + 2 + 6) × 5 = 45"),
        ("force/4-2d6+bvit", (1, 2), "Force / 4 − 2D6 + Bvit: Force (14) / 4 − (1 + 2) + Bvit (−1) = −1"),
        ("2*d20 sf.19+", (1, 8), "2 × 1D20 sf.19+: 2 × (1 − 8) = −14"),
    ],
)
def test_a_roll_explains_itself_from_what_the_journal_keeps(text, faces, line):
    stored = msgspec.convert(encode(rolled(text, *faces), terse=True), Thrown)
    assert throw_line(stored).replace("\xa0", " ") == line


def test_the_formula_gives_the_value_of_each_score():
    assert formula(Throw("", read_dice("d20+bagi", SHEET))) == "1D20 + Bagi\xa0(2)"


@pytest.mark.parametrize("text", ["20d300 sf.2+", "20d300 sf.2+ * 1"])
def test_thousands_of_faces_are_explained_by_their_sum(text):
    thrown = Throw("", parse_dice(text)).roll(RandomFaces(1))
    assert f"{thrown.total} (sum of {len(thrown.faces)} faces)" in throw_line(thrown)


def differ(ours, theirs):
    return max(abs(ours.get(each, 0) - theirs.get(each, 0)) for each in ours.keys() | theirs.keys())


POOLS = st.sampled_from(["d2", "d3", "2d3", "d4", "3d3kh2", "3d2kl1", "2d4kh2", "1", "2", "7"])
TEXTS = st.recursive(
    POOLS,
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from("+-*/"), inner) | inner.map("(-{})".format)
    ),
    max_leaves=4,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(TEXTS)
def test_odds_are_those_of_rolling_every_set_of_faces(text):
    try:
        dice = parse_dice(text)
    except UserError:
        assume(False)
    faces = [range(1, pool.die.sides + 1) for pool in dice.pools for _ in range(pool.count)]
    assume(len(faces) <= 7)
    seen = Counter(dice.roll(TypedFaces(each)).total for each in itertools.product(*faces))
    expected = {total: count / seen.total() for total, count in seen.items()}
    assert differ(dict(dice.distribution().items()), expected) < 1e-12
    assert dice.bounds()[0] <= min(seen) <= max(seen) <= dice.bounds()[1]


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("4d6kh3", lambda: icepool.d6.highest(4, 3)),
        ("2d20kl1", lambda: icepool.d20.lowest(2, 1)),
        ("60d6kh30", lambda: icepool.d6.highest(60, 30)),
        ("8d70kl6", lambda: icepool.d(70).lowest(8, 6)),
        ("3d6 sf.6+kh2", lambda: open_ended(6, 6, depth=17).highest(3, 2)),
        ("2d20 sf.19+kl1", lambda: open_ended(20, 19).lowest(2, 1)),
        ("(2d6+6)*5", lambda: (2 @ icepool.d6 + 6) * 5),
        ("(d20-10)/d4*d6", lambda: (icepool.d20 - 10) // icepool.d4 * icepool.d6),
        ("d20 sf.19+/2", lambda: open_ended(20, 19) // 2),
    ],
)
def test_odds_agree_with_icepool(text, reference):
    die = reference()
    theirs = {outcome: count / die.denominator() for outcome, count in die.items()}
    assert differ(dict(parse_dice(text).distribution().items()), theirs) < 1e-12


@pytest.mark.parametrize("text", ["4d1000kh3", "1d6*1000000", "(20d1000*20d1000)/100000", "200d100kh100"])
def test_dice_beyond_exact_odds_still_roll(text):
    dice = parse_dice(text)
    with pytest.raises(UserError, match="too many"):
        dice.distribution()
    assert dice.bounds()[0] <= dice.roll(RandomFaces(1)).total <= dice.bounds()[1]
