"""The dialog for loot, money and experience."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from ls_sheet.rules.journal.events import moves_of
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.ui.campaign.gift_table import FIRST, SHARE
from tests.ui.settling import settle

BRAN, CELIA = "players/Bran.json", "players/Célia.json"


@pytest.fixture(autouse=True)
def party(mj, sheet):
    """Bran, Célia and Maëlle. Bran has the most gold, and calls his experience by another name."""
    bran = replace(
        sheet("maelle"), id="b", name="Bran", counters=(Counter("Or", 9), Counter("Expérience", 2))
    )
    mj.workspace.files.add("Set up", [bran, replace(sheet("maelle"), id="c", name="Célia")], PLAYERS)
    mj.window.set_playing(True)
    return mj.window.party


def grid(dialog):
    rows = dialog.table.rows
    columns = [each for each in range(rows.columnCount() - 1) if each != SHARE]
    return [" ".join(rows.index(row, each).data() for each in columns) for row in range(rows.rowCount())]


def press(user, dialog, row, column):
    user.click_cell(dialog.table, dialog.table.rows.index(row, column))


def owned(mj, link):
    sheet = mj.saved(link)
    return {each.name: each.value for each in sheet.counters} | {
        each.name: each.quantity for each in sheet.items
    }


def test_money_is_shared_out_and_things_go_to_whom_the_mj_chooses_in_one_step(mj, user, party, qtbot):
    def fill(dialog):
        user.type(dialog.typed, "100 or, 3 potions, enclume 90 kg", enter=True)
        user.click(dialog.for_each)
        user.type(dialog.typed, "5 XP", enter=True)
        press(user, dialog, 3, FIRST + 1)
        dialog.table.setCurrentIndex(dialog.table.rows.index(2, FIRST))
        qtbot.keyClick(dialog.table, Qt.Key.Key_2)
        qtbot.keyClick(dialog.table.delegate.editor, Qt.Key.Key_Return)
        user.type(dialog.reason, "Le pont")
        shown = grid(dialog), dialog.note.text()
        user.click(dialog.go)
        return shown

    before = owned(mj, BRAN)
    lines, note = user.in_dialog(party.give_button.click, fill)
    assert lines == ["Or 0 33 34 33", "XP 0 5 5 5", "Potions 1 2 · ·", "Enclume — weight 90 0 · 1 ·"]
    assert "Célia: 1D20 sf." in note and "lack it: Or, XP" in note
    assert owned(mj, BRAN) == {"Or": 42, "Expérience": 7, "Potions": 2}
    (line,) = mj.workspace.journal.entries
    assert (line.comment, len(moves_of(line))) == ("Le pont", 8)

    def look(dialog):
        shown = grid(dialog)
        dialog.reject()
        return shown

    assert user.in_dialog(party.give_button.click, look) == ["Potions 1 · · ·"]
    mj.workspace.secrecy.set_masked(True)
    assert user.in_dialog(party.give_button.click, look) == []
    mj.workspace.secrecy.set_masked(False)
    mj.undo()
    assert owned(mj, BRAN) == before and not mj.workspace.campaign.loot.finds


def test_a_gift_that_one_cannot_take_goes_to_nobody_until_they_are_left_out(mj, user, party):
    mj.workspace.characters.get(BRAN).edit("", lambda sheet: replace(sheet, counters=(Counter("Or", 9, 10),)))

    def fill(dialog):
        user.type(dialog.typed, "30 or", enter=True)
        refused = (dialog.go.isEnabled(), dialog.note.text())
        user.click(next(iter(dialog.ticks.values())))
        user.click(dialog.go)
        return refused

    enabled, note = user.in_dialog(party.give_button.click, fill)
    assert not enabled and "Bran would have 19" in note
    assert [row.counters["Or"] for row in party.table.rows.shown] == [9, 15, 15]


def test_one_click_searches_the_fallen_and_what_is_removed_stays_on_them(mj, user):
    gear = (Item("Bourse"), Item("Rubis", inside="Bourse"), Item("Haillons"))
    for link in ("Garde 1.json", "Garde 2.json"):
        mj.workspace.characters.get(link).edit(
            "", lambda sheet: with_criterion(replace(sheet, items=gear, hit_points=5), "health", value=5)
        )
    mj.workspace.fight.create("Le gué", [BRAN, CELIA, "Garde 1.json", "Garde 2.json", "Garde 10.json"])

    def fill(dialog):
        assert dialog.search.text() == "Search the 2 fallen foes"
        user.click(dialog.search)
        press(user, dialog, 0, FIRST + 1)
        press(user, dialog, 2, FIRST + 2)
        shown = grid(dialog)
        user.click(dialog.go)
        return shown

    mj.command("Next turn")
    mj.command("End the fight")
    settle()
    lines = user.in_dialog(lambda: user.press(mj.window.banners, "Loot…"), fill)
    assert lines == ["Bourse 0 · 1", "\u2003Rubis 0 · 1", "Bourse 1 · ·", "\u2003Rubis 1 · ·"]
    assert owned(mj, "Garde 2.json") == {"Bourse": 0, "Rubis": 0, "Haillons": 1}
    assert owned(mj, CELIA) == {"Bourse": 1, "Rubis": 1}
