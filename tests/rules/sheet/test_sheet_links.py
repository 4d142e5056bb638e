"""What names a score or an item: weapons, saved rolls, ticks and dice text."""

import msgspec
import pytest
from msgspec.structs import replace

from ls_sheet.dice.sources import TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.saved_rolls import to_save, with_saved
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import LISTS, Character, SavedRoll, Skill, State, Ticks
from ls_sheet.rules.sheet.edits import (
    renamed_score,
    with_item_changed,
    with_skill_changed,
    without_score,
)
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.renames import following_renames
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.wording.language import say, say_error
from tests.rules.playing import YSOLDE, plan

BOW, ARROWS = Item("Arc", skill="Armes", damage="1D6", ammunition="Flèches"), Item("Flèches", 5)


def saving(**inputs):
    return with_ids(
        replace(YSOLDE, items=(BOW,), saved_rolls=(SavedRoll("R", action="test", inputs=inputs),))
    )


def inputs_after(before, after):
    return following_renames(before, after).saved_rolls[0].inputs


def test_a_rename_reaches_the_inputs_that_name_a_score_and_no_free_text():
    before = saving(material="Pierre/Marbre,bois", object="Statues", name="Bois")
    wanted = {"material": "Pierre/Marbre,Chêne", "object": "Statues", "name": "Bois"}
    assert inputs_after(before, with_skill_changed(before, (3,), name="Chêne")) == wanted
    assert inputs_after(before, with_skill_changed(before, (2,), name="Roc"))["material"] == "Roc/Marbre,bois"


def test_a_saved_attack_follows_its_weapon():
    before = saving(weapon="Arc")
    assert inputs_after(before, with_item_changed(before, 0, name="Arc long")) == {"weapon": "Arc long"}


def test_a_renamed_action_skill_keeps_its_place_its_bonus_and_its_weapon():
    def sheet(name):
        items = (
            Item("Tir", skill=name),
            Item("Arc", skill="Tir", skill_id="a"),
            Item("Filet", skill="Jet"),
        )
        bonuses = {name: "agility", "Jet": "strength"}
        return Character(name="Y", action_skills={name: 3, "Jet": 1}, action_bonuses=bonuses, items=items)

    for game, hidden in (("both", ()), ("other_actions", (Skill("Tir"),))):
        before, expected = (replace(sheet(name), game=game, skills=hidden) for name in ("Tir", "Visée"))
        before = replace(before, items=(replace(before.items[0], id="i"), *before.items[1:]))
        after = following_renames(before, replace(before, action_skills=expected.action_skills))
        assert [item.skill for item in after.items] == ["Visée", "Tir", "Jet"]
        assert repr(after.action_bonuses) == repr(expected.action_bonuses)


def test_a_name_that_another_score_still_bears_is_not_followed():
    before = with_skill_changed(saving(skill="Vue"), (1,), name="Vue")
    assert inputs_after(before, with_skill_changed(before, (1,), name="Guet")) == {"skill": "Vue"}


def test_deleting_or_swapping_scores_renames_nothing():
    before = saving(skill="Ouïe")
    for scores in ({"Vue": 8, "Vitesse": 13}, {"Vue": 8, "Vitesse": 13, "Force": 1}):
        assert inputs_after(before, replace(before, characteristics=scores)) == {"skill": "Ouïe"}


def test_a_tick_follows_its_score_and_goes_with_it():
    before = with_ids(replace(YSOLDE, ticks=Ticks(("Vue", "Ouïe"), ("Détection",))))
    after = replace(
        before,
        characteristics=renamed_score(before.characteristics, "Vue", "Œil"),
        action_skills=without_score(before.action_skills, "Détection"),
    )
    assert following_renames(before, after).ticks == Ticks(("Œil", "Ouïe"), ())


def test_a_roll_saved_under_a_taken_name_replaces_it_in_its_place():
    last = SavedRoll("Last", "1D4")
    sheet = replace(YSOLDE, saved_rolls=(SavedRoll("Saut", "1D6", id="s"), last))
    action = ACTIONS["lockpick"]
    situation = action.situation([sheet], default_rules(), {"inviolable": True, "modifier": 0, "target": 9})
    assert with_saved(to_save(" saut ", action, situation), sheet).saved_rolls == (
        SavedRoll("Saut", id="s", action="lockpick", inputs={"inviolable": "true", "target": "9"}),
        last,
    )


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"items": (replace(BOW, place="stored"), ARROWS)}, "“Arc” is stored"),
        ({"items": (BOW, replace(ARROWS, place="stored"))}, "“Flèches” is stored"),
        ({"items": (BOW,)}, "No “Flèches” left"),
        ({"items": (replace(BOW, ammunition="Arc", quantity=0),)}, "No “Arc” left"),
        ({"items": (BOW, ARROWS), "states": (State("no_attack"),)}, "No attack on the creature"),
    ],
)
def test_an_attack_warns_once_of_what_stands_in_its_way(changes, warning):
    (caution,) = plan("attack", replace(YSOLDE, **changes), weapon="Arc").cautions
    assert caution.serious and say(caution.text).startswith(warning)


def test_a_weapon_of_the_other_game_needs_its_skill_but_no_damage():
    sheet = replace(
        YSOLDE, game="other_actions", items=(Item("Filet", skill="Détection"), Item("Fusil", skill="Tir"))
    )
    assert not any(plan("free", sheet, weapon="Filet").offers.values())
    with pytest.raises(UserError) as refusal:
        plan("free", sheet, weapon="Fusil")
    assert "Ysolde has no action skill “Tir”." in say_error(refusal.value)


NAMESAKES = Character(
    name="Ysolde",
    characteristics={"Moral": 3},
    skills=(
        Skill("Escalade", 12),
        Skill("Piratage", 7),
        Skill("Musique", 10, None, (Skill("Chant", 2), Skill("Escalade", 1))),
    ),
    action_skills={"climbing": 2},
    athletics_level=4,
)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("L&S/Escalade", 12), ("Actions/Escalade", 2), ("Climbing", 2), ("Musique/Escalade", 11)),
        *(("chant", 12), ("Piratage", 7), ("Moral", 3), ("Actions/Moral", 50), ("Athlétisme", 4)),
    ],
)
def test_dice_text_takes_the_score_that_was_written_on_the_sheet(name, value):
    assert read_dice(f"1D6+{name}", NAMESAKES).roll(TypedFaces([1])).total == 1 + value


def test_dice_text_refuses_a_name_that_two_scores_bear_and_lists_them():
    with pytest.raises(UserError) as refusal:
        read_dice("1D6+Escalade", NAMESAKES)
    assert all(
        part in say_error(refusal.value) for part in ("“Escalade”", "L&S/Escalade", "Actions/Escalade")
    )


def test_every_release_gives_a_sheet_written_by_hand_the_same_ids():
    sheet = with_ids(YSOLDE)
    assert (sheet.id, sheet.skills[0].specialisations[0].id) == (
        "ff731af1fd5698c81ee0a12b",
        "7a9ee93a217b3cc23bec16fe",
    )


def test_a_parry_follows_its_item_and_not_the_skill_of_the_same_name():
    before = with_ids(replace(YSOLDE, items=(Item("Rapière", skill="Rapière"),), defence="rapiere"))
    assert following_renames(before, with_item_changed(before, 0, name="Fleuret")).defence == "Fleuret"
    assert following_renames(before, with_skill_changed(before, (0, 0, 0), name="Estoc")).defence == "rapiere"


def test_a_dodge_follows_its_skill_in_either_game():
    before = with_ids(replace(YSOLDE, defence="Mécanique"))
    assert following_renames(before, with_skill_changed(before, (1,), name="Esquive")).defence == "Esquive"
    before = replace(before, defence="Détection")
    after = replace(before, action_skills=renamed_score(before.action_skills, "Détection", "Réflexe"))
    assert following_renames(before, after).defence == "Réflexe"


def test_every_list_of_entries_is_declared():
    lists = {
        each.name
        for each in msgspec.inspect.type_info(Character).fields
        if isinstance(getattr(each.type, "item_type", None), msgspec.inspect.StructType)
    }
    assert lists == {"skills", *LISTS}
