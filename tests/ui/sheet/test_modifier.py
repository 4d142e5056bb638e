"""“Roll at −2”: a signed number on a selected row rolls it with that modifier, and changes nothing."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import SavedRoll, Skill

from .gestures import Key, arrive, click, press, write


def hint():
    return QApplication.focusWidget().hint.text().replace("\u00a0", " ")


def rolls(window):
    return [(each.action, each.throws[0].goal) for each in window.workspace.journal.rolls]


def pending(window):
    return int(window.roll_panels.panel.request().given.get("modifier", 0))


@pytest.fixture(params=[False, True], ids=["unlocked", "locked"])
def sheet(request, aldric):
    aldric.document.edit("", lambda sheet: replace(sheet, locked=request.param, states=()))
    return aldric.document.value


def test_a_skill_shows_its_odds_as_the_modifier_is_typed_then_rolls(aldric, sheet):
    click(aldric.sheet.skills_page.skills, "Marchandage")
    write("-2")
    assert (hint(), pending(aldric)) == ("Roll Marchandage at −2: 35 %", -2)
    press(Key.Key_Return)
    assert (rolls(aldric), aldric.document.value) == ([("test", 7)], sheet)
    press(Key.Key_Return)
    assert sorted(rolls(aldric)) == [("test", 7), ("test", 9)]


def test_the_panel_leaves_an_opposition_for_the_roll_that_enter_makes(aldric):
    aldric.roll_panels.open("opposed")
    click(aldric.sheet.skills_page.skills, "Marchandage")
    assert aldric.roll_panels.panel.action.id == "opposed"
    write("-2")
    assert (aldric.roll_panels.panel.action.id, pending(aldric)) == ("test", -2)


def test_a_characteristic_rolls_with_a_bonus(aldric, sheet):
    click(aldric.sheet.skills_page.characteristics, "Force")
    write("+3", enter=True)
    assert (rolls(aldric), aldric.document.value) == ([("test", 17)], sheet)


def test_a_weapon_attacks_with_it_and_spends_one_arrow(aldric, sheet):
    click(aldric.sheet.skills_page.weapons.list, "Arc court")
    write("-4", enter=True)
    assert (rolls(aldric), aldric.document.value.items[2].quantity) == ([("attack", 9)], 29)


def test_on_the_scores_own_cell_a_sign_still_rolls(aldric, sheet):
    click(aldric.sheet.skills_page.skills, "Marchandage")
    press(Key.Key_Right)
    write("-2", enter=True)
    assert (rolls(aldric), aldric.document.value) == ([("test", 7)], sheet)


@pytest.mark.parametrize("leave", ["escape", "erase", "another row"])
def test_a_modifier_that_is_given_up_rolls_nothing_and_does_not_linger(aldric, sheet, leave):
    skills = aldric.sheet.skills_page.skills
    click(skills, "Marchandage")
    write("-2")
    if leave == "another row":
        click(skills, "Natation")
    for key in {"escape": [Key.Key_Escape], "erase": [Key.Key_Backspace] * 2}.get(leave, []):
        press(key)
    assert (rolls(aldric), pending(aldric), aldric.document.value) == ([], 0, sheet)
    assert skills.hasFocus()


def test_only_the_roll_panel_takes_over_a_modifier_that_is_left(aldric, user):
    skills = aldric.sheet.skills_page.skills
    click(skills, "Marchandage")
    write("-2")
    aldric.quick_line.setFocus()
    assert pending(aldric) == 0
    click(skills, "Marchandage")
    write("-2")
    aldric.roll_panels.panel.dice_bar.button.setFocus()
    user.click(aldric.roll_panels.panel.dice_bar.button)
    assert rolls(aldric) == [("test", 3)]  # Obscurité takes 4 more off his 9.


def test_with_real_dice_the_face_is_asked_for_after_the_modifier(aldric, sheet, user):
    user.click(aldric.roll_panels.panel.dice_bar.real)
    click(aldric.sheet.skills_page.skills, "Marchandage")
    write("-2", enter=True)
    write("8", enter=True)
    (roll,) = aldric.workspace.journal.rolls
    assert (roll.throws[0].total, roll.outcome, aldric.document.value) == (8, "failure", sheet)


def test_a_modifier_that_is_no_number_stays_with_the_reason(aldric, sheet):
    click(aldric.sheet.skills_page.skills, "Marchandage")
    write("-2,5", enter=True)
    assert "decimals" in hint() and rolls(aldric) == []


def test_it_follows_its_skill_through_a_change_and_ends_with_it(window, skills):
    click(skills, "Marchandage")
    write("-1")
    arrive(window.document, lambda sheet: replace(sheet, skills=(Skill("Arrivée", 4), *sheet.skills)))
    write("0", enter=True)
    assert rolls(window) == [("test", 4)]
    write("-1")
    arrive(window.document, lambda sheet: edits.without_skill(sheet, (1,)))
    write("0", enter=True)
    assert rolls(window) == [("test", 4)]


def test_a_saved_roll_adds_it_to_its_own_and_plain_dice_say_that_they_take_none(window):
    saved = (
        SavedRoll("Vite", action="test", inputs={"skill": "Marchandage", "modifier": "-3"}),
        SavedRoll("Feu", "3D6"),
    )
    window.document.edit("", lambda sheet: replace(sheet, saved_rolls=saved))
    view = window.sheet.skills_page.saved_rolls.list
    click(view, "Vite")
    write("-2", enter=True)
    click(view, "Feu")
    write("+2", enter=True)
    assert rolls(window) == [("test", 9)] and "takes a modifier" in hint()
    assert window.document.value.saved_rolls[1].dice == "3D6"
