import random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ls_sheet.dice.die import Die
from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.notation import parse_dice
from ls_sheet.dice.sources import FaceNeeded, RandomFaces, TypedFaces, parse_faces
from ls_sheet.messages import UserError
from ls_sheet.wording.language import say_error
from tests.stress.fuzz import check_clear, fuzz, try_dice


def total(text, *faces):
    dice, source = parse_dice(text), TypedFaces(faces)
    result = dice.roll(source).total
    source.check_all_used()
    return result


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("1D20 sf.19+", (1, 19, 8), -26),
        ("1D20 sf.16+", (17, 19, 8), 44),
        ("1D20 sf.16+", (15,), 15),
        ("1D20 sf.16+", (16, 1), 17),
        ("1D20 sf.16+", (1, 1), 0),
        ("1D20 sf.2-19+", (2, 20, 19, 2), -39),
        ("1D20 sf.2-19+", (3,), 3),
        ("1D20", (20,), 20),
        ("1D20", (1,), 1),
        ("1D8 + 2d4 - 1", (8, 4, 1), 12),
        ("2D6 sf.6+ - 1D4", (6, 2, 1, 3, 4), 2),
        ("10 - 1D6 sf.6+", (1, 4), 13),
        ("-3", (), -3),
    ],
)
def test_dice_are_rolled_left_to_right(text, faces, expected):
    assert total(text, *faces) == expected


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" 2d6 + 3 ", "2D6 + 3"),
        ("2\xa0D\xa06\u202f−\xa02", "2D6 - 2"),
        ("d100", "1D100"),
        ("+ 1d20SF.2–19+", "1D20 sf.2-19+"),
        ("1d20 sf 19", "1D20 sf.19+"),
        ("1D20 sf.1-19+ + 2", "1D20 sf.19+ + 2"),
        ("1 + d4 + 2", "1D4 + 3"),
    ],
)
def test_dice_are_read_as_people_type_them(typed, clean):
    assert str(parse_dice(typed)) == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("  ", "Type some dice"),
        ("2D", "character 3 should be the number of sides"),
        ("2D6+", "character 5 should be a number"),
        ("2D6 3", "+, −, × or /"),
        ("1D20 sf.", "limits such as"),
        ("1D20 sf.1+", "for ever"),
        ("1D20 sf.21+", "never reach"),
        ("1D20 sf.19-19+", "lower limit (19)"),
        ("0D6", "1 to 200 dice"),
        ("100D6+101D6", "1 to 200 dice"),
        ("1D0", "1 to 1000 sides"),
        ("1D1001", "1 to 1000 sides"),
        ("1000001", "at most 1000000"),
        ("1+" * 100 + "1", "200 characters"),
        ("٣D6", "character 1"),
    ],
)
def test_bad_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(UserError) as refusal:
        parse_dice(text)
    assert cause in say_error(refusal.value)


@pytest.mark.parametrize("text", ["1D1000 sf.2+", "200D100 sf.10+", "+".join(["d1000sf600+"] * 15)])
def test_dice_too_wide_for_odds_still_roll(text):
    dice = parse_dice(text)
    with pytest.raises(UserError, match="too many possible totals"):
        dice.distribution()
    assert len(dice.roll(RandomFaces(1)).chains) == sum(pool.count for pool in dice.pools)


def open_ended(sides, upper, lower=1, low_chain=None, depth=14):
    plain = icepool.d(sides)
    rising = plain.explode(range(upper, sides + 1), depth=depth)
    falling = plain.explode(range(low_chain or upper, sides + 1), depth=depth)
    return plain.map(
        lambda face: face + rising if face >= upper else face - falling if face <= lower else face
    )


@pytest.mark.parametrize(
    ("text", "low_chain", "reference"),
    [
        ("2D6+3", None, lambda: 2 @ icepool.d6 + 3),
        ("1D8+2D4-1D10-1", None, lambda: icepool.d8 + 2 @ icepool.d4 - icepool.d10 - 1),
        ("5D100", None, lambda: 5 @ icepool.d100),
        ("1D20 sf.20+", None, lambda: open_ended(20, 20)),
        ("1D20 sf.2-19+", None, lambda: open_ended(20, 19, 2)),
        ("1D20 sf.16+", None, lambda: open_ended(20, 16, depth=21)),
        ("1D20 sf.19+", 20, lambda: open_ended(20, 19, low_chain=20)),
        ("1D4 sf.2+", None, lambda: open_ended(4, 2, depth=100)),
        ("2D6 sf.6+ - 1D4", None, lambda: 2 @ open_ended(6, 6, depth=16) - icepool.d4),
    ],
)
def test_odds_agree_with_icepool(text, low_chain, reference):
    ours = dict(parse_dice(text, low_chain=low_chain).distribution().items())
    die = reference()
    theirs = {outcome: count / die.denominator() for outcome, count in die.items()}
    assert max(abs(ours.get(each, 0) - theirs.get(each, 0)) for each in ours.keys() | theirs.keys()) < 1e-12


@pytest.mark.parametrize("upper", range(2, 21))
def test_the_mean_of_every_limit_is_that_of_its_geometric_series(upper):
    chain = 10.5 / (1 - (21 - upper) / 20)
    expected = 10.5 + ((21 - upper) - 1) / 20 * chain
    mean = sum(total * chance for total, chance in Die(20, upper).distribution().items())
    assert mean == pytest.approx(expected, abs=1e-8)


@given(st.integers(-5, 5), st.lists(st.floats(0, 0.1), max_size=6), st.integers(-15, 15), st.integers(0, 12))
def test_running_chances_in_a_row_are_those_asked_one_by_one(lowest, chances, first, count):
    totals = Distribution(lowest, chances)
    assert totals.at_most_each(first, count) == [totals.at_most(first + step) for step in range(count)]


@given(st.text() | st.text("0123456789dDsf.+- −khlx*/()%#", max_size=14))
def test_any_text_rolls_or_gives_a_clear_error(text):
    try:
        try_dice(text)
    except UserError as error:
        check_clear(error.problems)


def test_a_short_fuzz_finds_only_clear_errors():
    counts, faults = fuzz("dice", seed=7, cases=1500)
    assert faults == []
    assert min(counts["accepted"], counts["refused"]) > 300


def test_a_seed_repeats_and_every_face_comes_up():
    def faces(seed):
        source = RandomFaces(seed)
        return [source.face(6) for _ in range(200)]

    assert faces(0) == faces(0) != faces(1)
    assert faces(None) != faces(None)
    assert set(faces(0)) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("sides", [1, 2, 6, 16, 20, 100, 1000])
def test_a_seed_gives_the_faces_that_it_always_gave(sides):
    ours, theirs = RandomFaces(5), random.Random(5)
    assert [ours.face(sides) for _ in range(50)] == [theirs.randint(1, sides) for _ in range(50)]


def test_typed_faces():
    assert parse_faces("1, 19;8  00\xa007") == [1, 19, 8, 100, 7]
    with pytest.raises(UserError, match="“six” is not the face"):
        parse_faces("1,six")
    with pytest.raises(UserError, match="D20, which cannot show 21"):
        total("1D20", 21)
    with pytest.raises(UserError, match="2 given, 1 needed"):
        total("1D20", 3, 4)
    with pytest.raises(FaceNeeded) as needed:
        total("1D6 + 1D20 sf.19+", 2, 19)
    assert (needed.value.sides, needed.value.position) == (20, 3)
