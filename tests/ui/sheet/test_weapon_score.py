"""A weapon with no skill never just hits: the sheet asks for its score, or whether it needs none."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.edits import with_bonus
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ability_of
from ls_sheet.ui.sheet.dialogs import ItemDialog
from tests.ui.sheet.gestures import choose_in_popup, click, key_of, names, texts


@pytest.fixture
def dialog(window):
    window.document.edit("", lambda sheet: replace(sheet, items=(Item("Gourdin", damage="1D6"),)))
    click(window.sheet.skills_page.weapons.list, "Gourdin", "name", double=True)
    assert not window.workspace.journal.rolls
    return window.findChild(ItemDialog)


def test_it_takes_a_score_of_its_own(window, dialog, user):
    user.click(dialog.go)
    assert "type its score" in dialog.problem.text()
    user.type(dialog.score, "11", enter=True)
    sheet = window.document.value
    assert ability_of(sheet, sheet.items[0]).score == 11


def test_it_may_need_no_roll(window, dialog, user):
    user.click(dialog.sure_hit)
    assert not dialog.score.isVisible()
    user.click(dialog.go)
    assert window.document.value.items[0].sure_hit


def test_in_the_other_game_its_score_is_an_action_skill(window, dialog, user):
    window.document.edit("", lambda sheet: replace(sheet, game="other_actions"))
    user.type(dialog.score, "3", enter=True)
    sheet = window.document.value
    assert (sheet.items[0].skill, sheet.action_skills["Gourdin"]) == ("Gourdin", 3)


def test_its_own_action_skill_is_set_on_its_row_alone(window, dialog, user):
    window.document.edit("", lambda sheet: with_bonus(replace(sheet, game="other_actions"), "strength", 2))
    user.type(dialog.score, "3", enter=True)
    page = window.sheet.actions_page
    assert "Gourdin" not in names(page.skills.list)
    click(page.weapons.list, "Gourdin", "bonus")
    choose_in_popup("BF")
    click(page.weapons.list, "Gourdin", "tick")
    user.type(page.weapons.list.edit_cell(key_of(page.weapons.list, "Gourdin"), "score"), "4", enter=True)
    assert "D20 +6" in texts(page.weapons.list, "Gourdin")
    assert window.document.value.ticks.action_skills == ("Gourdin",)
    window.document.edit("", lambda sheet: replace(sheet, items=()))
    assert "D20 +6" in texts(page.skills.list, "Gourdin")
