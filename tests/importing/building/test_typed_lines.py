"""One entry typed on a ready row is read like a number field."""

import pytest
from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import for_new_owner
from ls_sheet.importing.building.typed import with_items, with_quantity_moved, with_scores
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.gear import Item

SHEET = Character(
    name="A",
    characteristics={"Force": 11},
    skills=(Skill("Discrétion", 16), Skill("Arc", 13, None, (Skill("Long", 2),))),
    items=(Item("Ration", 3), Item("Épée", damage="1D8")),
)
LONG = "Connaissance des plantes médicinales et des poisons rares"


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("discretion +2", {"Discrétion": 18}),
        ("Discrétion −2", {"Discrétion": 14}),
        ("Discrétion 2", {"Discrétion": 2}),
        ("FOR +1", {"Force": 12}),
        ("Force +1", {"Force": 12}),
        ("Arc/Long +3", {"Arc/Long": 16}),
        ("Natation 9+2", {"Natation": 11}),
        ("Natation : 12 - 1", {"Natation": 11}),
        ("Combat à 2 armes 12", {"Combat à 2 armes": 12}),
        ("Pilotage AT-4 12", {"Pilotage AT-4": 12}),
        (f"{LONG} 8", {LONG: 8}),
        ("Épée 13 Nage 9", {"Épée": 13, "Nage": 9}),
    ],
)
def test_a_skill(text, scores):
    sheet, _, _, _, warnings = with_scores(SHEET, text)
    before = {(each.key, each.score) for each in abilities(SHEET)}
    assert dict({(each.key, each.score) for each in abilities(sheet)} - before) == scores and not warnings


@pytest.mark.parametrize("text", ["PV +2", "Moral -5"])
def test_a_sign_never_replaces_a_tally_by_its_amount(text):
    typed = with_scores(SHEET, text)
    assert (typed.sheet, typed.unread) == (SHEET, [text])


def test_decimals_are_refused_with_the_reason():
    with pytest.raises(UserError, match="decimals"):
        with_scores(SHEET, "Équitation 13,5")


def test_a_sign_moves_the_quantity_of_an_item_that_is_there():
    assert [with_quantity_moved(SHEET, text).items[0].quantity for text in ("ration +2", "Ration -1")] == [
        5,
        2,
    ]
    assert [with_quantity_moved(SHEET, text) for text in ("Ration 2", "Épée +1", "Anneau +1")] == [None] * 3


def test_a_weapons_damage_may_name_a_score():
    sheet, _, _, _, warnings = with_items(SHEET, "Hache 1D8+Force/5")
    assert sheet.items[-1] == Item("Hache", damage="1D8+Force/5") and not warnings
    assert with_items(SHEET, "Dague 1D4 x2")[0].items[-1] == Item("Dague", 2, damage="1D4")


def test_a_score_beside_a_weapon_is_its_skill():
    sheet, _, _, _, warnings = with_items(SHEET, "Hache 14 1D8, Arc court 13 1D6")
    assert sheet.skills == (*SHEET.skills, Skill("Hache", 14)) and not warnings
    assert [item.skill for item in sheet.items[2:]] == ["Hache", "Arc"]
    assert with_items(replace(SHEET, game="other_actions"), "Fusil 3 2D6")[0].action_skills == {"Fusil": 3}
    sheet, _, _, _, warnings = with_items(SHEET, "Arc 9 1D6")
    assert sheet.skills == SHEET.skills and len(warnings) == 1


@pytest.mark.parametrize(
    ("name", "skill", "expected"),
    [("Arc court", "Tir", "Arc"), ("Hache", "Haches", ""), ("Hache", "Discrétion", "Discrétion")],
)
def test_a_weapon_that_changes_hands_names_no_skill_that_its_owner_lacks(name, skill, expected):
    assert for_new_owner(Item(name, skill=skill, damage="1D6"), SHEET).skill == expected
