"""Under the mask, no page, menu or dialog of the MJ's window says a secret."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QTabWidget
from shiboken6 import isValid

from ls_sheet.app.campaign.filtering import Filter
from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_lock
from ls_sheet.rules.campaign.locks import Lock
from ls_sheet.rules.sheet.character import State
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.windows.mj import import_export
from tests.ui.campaign.test_secrecy import MAELLE, Play, leaks_on_screen

GUARD = "Garde 2.json"
POISON = State("custom", name="Chut", value=-2, turns=9)
# They only choose a file, or have nothing of the campaign in them and are slow to open.
SKIPPED = ("Export", "Import", "Open", "Blank", "Print", "House rules")


@pytest.fixture
def play(mj):
    """There is one secret of each kind, and the last step gave the guard a secret state."""
    play, workspace = Play(mj, 0), mj.workspace
    workspace.sharing.share()
    workspace.fight.next_turn()
    play.link = GUARD
    mj.window.show_character(GUARD)
    for move in (play.secret_fright, play.secret_narration, play.secret_wound, play.any_note):
        move()
    workspace.flush()
    workspace.campaign_document.edit("Lock", lambda each: with_lock(each, Lock("a", "Porte", target=4321)))
    workspace.secrecy.set_rolling(False)
    requests, maelle = workspace.sharing.host.requests, workspace.characters.get(MAELLE)
    asked = requests.ask(*requests.draft(ACTIONS["agility"], [maelle], {"target": 4321}))
    requests.roll_for_absent(asked.call.id)
    play.any_target()
    workspace.secrecy.set_rolling(True)
    workspace.fight.give_state([GUARD], POISON)
    return play


def leaks_on_every_tab(window):
    found = leaks_on_screen()
    for tabs in filter(QTabWidget.isVisible, window.findChildren(QTabWidget)):
        for index in filter(tabs.isTabVisible, range(tabs.count())):
            tabs.setCurrentIndex(index)
            found += leaks_on_screen()
    return found


def leaks_in_dialog(opener):
    """Whether it is modal or not, the dialog is read and then closed."""
    found, before = [], set(QApplication.topLevelWidgets())

    def read():
        for dialog in set(QApplication.topLevelWidgets()) - before:
            # Closing one dialog may delete another.
            if isinstance(dialog, QDialog) and isValid(dialog) and dialog.isVisible():
                before.add(dialog)
                found.extend(leaks_on_every_tab(dialog))
                dialog.reject()

    timer = QTimer(interval=1)
    timer.timeout.connect(read)
    timer.start()
    opener()
    timer.stop()
    read()
    return found


def test_no_page_or_menu_says_a_secret(mj, play):
    assert leaks_on_screen(menus=True)
    mj.workspace.secrecy.set_masked(True)
    for playing in (False, True):
        mj.window.set_playing(playing)
        assert leaks_on_every_tab(mj.window) + leaks_on_screen(menus=True) == []
    mj.undo()
    assert leaks_on_screen(menus=True) == []


def test_no_dialog_says_a_secret(mj, play):
    mj.workspace.secrecy.set_masked(True)
    menus = mj.window.menuBar().findChildren(QMenu)
    commands = [action for menu in menus for action in menu.actions() if action.text().endswith("…")]
    found = {
        each.text(): leaks_in_dialog(each.trigger) for each in commands if not each.text().startswith(SKIPPED)
    }
    assert {"Earlier versions…", "Numbered copies…", "Odds explorer…"} <= found.keys()
    assert {text: each for text, each in found.items() if each} == {}


@pytest.mark.parametrize("masked", [False, True])
def test_a_namesake_is_compared_without_secrets(mj, play, tmp_path, masked):
    mj.workspace.secrecy.set_masked(masked)
    namesake = replace(mj.workspace.characters.sheet(GUARD), id="other", states=(), moral=3)
    CHARACTER.write(path := tmp_path / "namesake.json", namesake)
    found = leaks_in_dialog(lambda: import_export.import_file(mj.window, path))
    assert any(kind == "DifferencesView" for kind, _, _ in found) != masked


def test_an_undo_that_is_refused_in_part_does_not_name_a_secret_state(mj, play):
    mj.workspace.secrecy.set_masked(True)
    document = mj.workspace.characters.get(GUARD)
    aged = tuple(replace(each, turns=5) for each in document.value.states)
    document.edit_without_undo(lambda sheet: replace(sheet, states=aged))
    mj.undo()
    assert leaks_on_screen() == []


def test_a_panel_that_was_filled_in_secret_is_masked(mj, play):
    request = Request(ACTIONS["agility"], (mj.workspace.characters.get(GUARD),), {"target": 4321}, True)
    mj.workspace.roller.roll([request])
    mj.workspace.secrecy.set_masked(True)
    mj.window.roll_panels.repeat()
    assert leaks_on_screen(menus=True) == []


def test_the_rosters_filter_does_not_list_reinforcements(mj):
    mj.workspace.fight.create("Pont", ["Garde 1.json", GUARD])
    mj.workspace.fight.set_aside([GUARD], True)
    mj.table.rows.set_filter(Filter(encounter_only=True))
    assert mj.column() == ["Garde 1", "Garde 2"]
    mj.workspace.secrecy.set_masked(True)
    assert mj.column() == ["Garde 1"]
