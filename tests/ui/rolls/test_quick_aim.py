"""Aiming at another open sheet from the quick line."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import SavedRoll
from ls_sheet.rules.sheet.gear import Item


@pytest.fixture
def guard(window):
    blessing, potion = SavedRoll("Bénir", effect="+Béni"), Item("Potion", 2, effect="+Béni")
    sword = Item("Épée", skill="Vue", damage="1D8")
    window.document.edit("", lambda sheet: replace(sheet, saved_rolls=(blessing,), items=(potion, sword)))
    return window.sheets()[0].document


@pytest.mark.parametrize("text", ["benir garde", "bénir sur le garde", "ben -> gar", "potion à garde"])
def test_a_power_or_an_item_goes_to_the_name_that_ends_the_line(window, guard, user, text):
    user.type(window.quick_line, text, enter=True)
    assert ([each.name for each in guard.value.states], window.document.value.states) == (["Béni"], ())


@pytest.mark.parametrize("text", ["epee -2 sur garde", "attaque épée contre le garde -2"])
def test_an_attack_keeps_its_modifier(window, guard, user, text):
    user.type(window.quick_line, text, enter=True)
    (roll,) = window.workspace.journal.rolls
    assert (roll.others, roll.own.goal) == ((guard.name,), window.document.value.characteristics["Vue"] - 2)


def test_a_name_after_a_move_is_still_its_reason(window, guard, user):
    user.type(window.quick_line, "fatigue +1 garde", enter=True)
    line = window.workspace.journal.entries[0]
    assert (line.who, line.comment) == (window.document.name, "garde")
