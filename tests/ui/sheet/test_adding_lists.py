"""A list pasted on a ready row replaces nothing in silence."""

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.ui.sheet import adding


def test_a_line_of_identity_that_comes_twice_is_refused():
    with pytest.raises(UserError, match="already"):
        adding.with_identity_lines(Character(name="A"), "Langue : commun\nlangue : elfique")


@pytest.mark.parametrize("add", [adding.with_action_skills, adding.with_armour_classes, adding.with_skills])
def test_a_line_that_gives_a_score_twice_adds_nothing(add):
    typed = add(Character(name="A"), "Balles 3, balles 5")
    assert (typed.sheet, typed.unread) == (Character(name="A"), ["Balles 3, balles 5"])


def test_among_action_skills_a_name_means_what_that_game_says():
    sheet = adding.with_action_skills(
        Character(name="A"), "Tir 3, Piratage 4, Athlétisme 2, Moral 65, Bvit +1"
    ).sheet
    assert sheet.action_skills == {"Tir": 3, "hacking": 4}
    assert (sheet.athletics_level, sheet.moral, sheet.bonuses.speed) == (2, 65, 1)


def test_the_rule_pages_spelling_makes_crafting_skills():
    sheet = adding.with_skills(
        Character(name="A"), "Fabric. Métal 8, Fabric. Acier 3, Fabric. Bijoux 7"
    ).sheet
    assert sheet.skills == (Skill("Métal", 8, "material", (Skill("Acier", 3),)), Skill("Bijoux", 7, "object"))


def test_a_line_of_identity_keeps_its_spelling_and_its_text_unless_another_is_typed():
    sheet = Character(name="A", identity={"Yeux": "verts", "Pays": "Arn"})
    assert adding.with_identity_lines(sheet, "yeux :\npays : Ys")[0].identity == {
        "Yeux": "verts",
        "Pays": "Ys",
    }
