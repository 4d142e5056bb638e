"""Attacks in both games, and the custom states that count in a roll."""

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions.lights_and_shadows import OBJECT, usual_score
from ls_sheet.rules.actions.usual_rolls import weapon_roll
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.sheet.abilities import find_ability
from ls_sheet.rules.sheet.character import SavedRoll, Skill, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.states import new_state, with_states
from ls_sheet.wording.language import say, say_error
from ls_sheet.wording.rolls import meaning, verdict
from ls_sheet.wording.throws import working
from tests.rules.playing import BRUTE, YSOLDE, Play, enumerated, plan, roll

BOW = Item("Arc", skill="Vue", damage="1D4+1", ammunition="fleches")
PISTOL = Item("Pistolet", skill="detection", damage="2D6", ammunition="Flèches")
ARMED = replace(YSOLDE, items=(BOW, PISTOL, Item("Flèches", 1), Item("Grenade", damage="3D6")))
KNIGHT = replace(BRUTE, hit_points=4, items=(Item("Plates", place="worn", protection=3),))


def recorded(action, faces, *sheets, **given):
    return record_roll(action, "", plan(action, *sheets, **given), roll(action, faces, *sheets, **given))


@pytest.mark.parametrize("pierce", [False, True])
def test_damage_odds_are_those_of_trying_every_face(pierce):
    rules = replace(default_rules(), legendary_threshold=-10)
    check = plan("attack", ARMED, KNIGHT, rules=rules, weapon="arc", pierce=pierce).check
    counted, missing = enumerated(lambda source: check.resolve(source).fields["damage"], least=1e-7)
    found = check.damage_odds()
    assert found.chances == pytest.approx(counted, abs=missing + 1e-12)
    assert found.down == pytest.approx(sum(share for dealt, share in counted.items() if dealt >= 4), abs=1e-4)


def test_an_attack_explains_its_damage_and_the_gap_needs_no_new_roll():
    hit = recorded("attack", [1, 5, 4], ARMED, KNIGHT, weapon="Arc")
    assert verdict(hit) == "Critical, 7 damage"
    assert working(hit)[-1].replace("\u00a0", " ") == "Damage 1D4 + 1: (4 + 1) × 2 − protection (3) = 7"
    assert (
        plan("attack", ARMED, KNIGHT, weapon="Arc").check.aimed(hit, "gap").throws[1]
        == roll("attack", [1, 5, 4], ARMED, KNIGHT, weapon="Arc", pierce=True).throws[1]
    )
    assert working(recorded("attack", [5, 1], ARMED, KNIGHT, weapon="Arc"))[-1].endswith("(3) → 0")


@pytest.mark.parametrize("weapon", [BOW, PISTOL])
def test_a_shot_spends_ammunition_and_warns_when_none_is_left(weapon):
    action, given = weapon_roll(ARMED, weapon)
    first = plan(action, ARMED, **given)
    empty = first.applied_to(ARMED, "failure")
    second = plan(action, empty, **given)
    assert (first.cautions, empty.items[2].quantity) == ((), 0)
    assert [say(each.text) for each in second.cautions] == ["No “Flèches” left."]
    assert second.applied_to(empty, "failure") == empty


def test_the_other_games_weapon_rolls_high_then_offers_plain_damage():
    assert weapon_roll(ARMED, PISTOL) == ("attack", {"weapon": "Pistolet"})
    assert roll("free", [10], ARMED, weapon="Pistolet").fields["total"] == 13
    offers = plan("free", ARMED, weapon="Pistolet", target=12).offers
    assert ("failure" in offers, offers["success"][0].given) == (False, {"expr": "2D6", "name": "Pistolet"})
    assert weapon_roll(ARMED, ARMED.items[3]) == ("attack", {"weapon": "Grenade"})


@pytest.mark.parametrize(("weapon", "reason"), [("Grenade", "a skill"), ("Ark", "mean “Arc”")])
def test_an_attack_that_cannot_be_made_says_why(weapon, reason):
    with pytest.raises(UserError) as refusal:
        plan("attack", ARMED, weapon=weapon)
    assert reason in say_error(refusal.value)


def test_an_action_skill_remembers_its_bonus():
    used = plan("free", skill="Détection", bonus="Bintel").applied_to(YSOLDE, "rolled")
    assert roll("free", [10], used, skill="Détection").fields["total"] == 17
    assert roll("free", [10], used, name="détection").fields["total"] == 17
    assert plan("free", used, skill="Détection", bonus="").applied_to(used, "rolled") == YSOLDE


def test_a_critical_offers_no_other_skills_dice():
    sheet = replace(YSOLDE, skills=(Skill("Arc", 9),), saved_rolls=(SavedRoll("Arcanes", "9D6"),))
    assert "expr" not in plan("test", sheet, skill="Arc").offers["critical"][0].given


def test_eloquence_offers_the_listeners_their_rolls():
    offers = plan("free", name="eloquence").offers["rolled"]
    assert [(each.action, each.by_another) for each in offers] == [("free", True), ("intelligence", True)]


def test_the_extra_jump_promises_no_third():
    assert "one more" in meaning(recorded("jump", [20]))
    assert "one more" not in meaning(recorded("jump", [20], with_states(YSOLDE, [new_state("extra_move")])))


@pytest.mark.parametrize(
    ("action", "given"), [("moral", {}), ("fright", {}), ("outnumbered", {"enemies": 9, "allies": 1})]
)
def test_any_failed_moral_test_ends_the_terror_streak(action, given):
    brave = with_states(YSOLDE, [new_state("terror_streak", 10)])
    for face, kept in ((49, True), (50, False), (100, False)):
        after = plan(action, brave, **given).applied_to(brave, roll(action, [face], brave, **given).outcome)
        assert (brave.states[0] in after.states) == kept


def test_the_crafting_list_shows_what_a_cascade_is_worth():
    assert OBJECT.options(Situation((YSOLDE,), default_rules()))[-1][1] == "Statues › Bustes › Rois (6)"


def hindered(*only, sheet=ARMED):
    return with_states(sheet, [State("custom", value=-4, name="Obscurité", only=only)])


@pytest.mark.parametrize(
    ("only", "action", "given", "counts"),
    [
        ((), "test", {"skill": "Rapière"}, True),
        (("epee",), "test", {"skill": "Rapière"}, True),
        (("Armes/Épée",), "opposed", {"skill": "Rapière", "against_score": 3}, True),
        (("Rapière",), "test", {"skill": "Épée"}, False),
        (("Pierre",), "craft", {"material": "Marbre"}, True),
        (("attaque",), "attack", {"weapon": "Arc"}, True),
        (("attack",), "free", {"weapon": "Pistolet"}, True),
        (("attack",), "test", {"skill": "Vue"}, False),
        (("Escalade",), "climb", {}, True),
        (("Escalade",), "jump", {}, False),
        (("Détection",), "free", {"skill": "Détection"}, True),
        (("piratage",), "free", {"skill": "hacking"}, True),
        *(((), each, {}, True) for each in ("run", "catch", "strength", "knockout", "blast", "lockpick")),
        ((), "strength_contest", {"against_bonus": 1}, True),
        *(((), each, {}, False) for each in ("moral", "search")),
        ((), "dice", {"expr": "1D20"}, False),
        (("stamina",), "stamina", {"round": 9}, False),
        (("frayeur",), "fright", {}, True),
        (("moral",), "fright", {}, False),
    ],
)
def test_where_a_custom_state_counts(only, action, given, counts):
    plain, changed = (plan(action, sheet, **given).check.throws[0] for sheet in (ARMED, hindered(*only)))
    assert changed.bonus - plain.bonus == (-4 if counts else 0)
    assert ("Obscurité" in [term.name for term in changed.terms]) == counts


def test_the_sheets_row_counts_custom_states():
    assert usual_score(find_ability(YSOLDE, "Rapière"), hindered("Armes")) == 23


@pytest.mark.parametrize(
    ("scene", "others", "given"),
    [("chase", [BRUTE], {"gap": 3}), ("pursuit", [BRUTE], {"lead": 3}), ("ascent", [], {"height": 2})],
)
def test_custom_states_count_in_scenes(scene, others, given):
    def odds(sheet):
        return Play(scene, sheet, *others, **given).odds(2)

    assert odds(hindered()) == odds(hindered(scene)) != odds(ARMED) == odds(hindered("hack"))
