"""Quitting, deleting and saving while an edit of many characters is under way."""

import pytest
from PySide6.QtWidgets import QProgressDialog

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import add_characters
from ls_sheet.storage.json.formats import CHARACTER

COUNT = 30


@pytest.fixture
def mj(empty, monkeypatch):
    """Has just wounded every rat, with slices of time that do one rat each."""
    add_characters(empty.folder, [Character(name=f"Rat {number}", kind="npc") for number in range(COUNT)])
    empty.start(empty.folder).table.selectAll()
    monkeypatch.setattr("ls_sheet.app.documents.sliced_work._SLICE_SECONDS", -1)
    empty.roster.amount.set_number(4)
    empty.roster.bar.wound()
    assert empty.workspace.undo_stack.work.is_busy
    return empty


@pytest.fixture
def bar(monkeypatch):
    """What the progress dialogs showed. With `cancels`, the user presses Cancel at the first step."""

    class Bar(QProgressDialog):
        shown, cancels = [], False

        def setValue(self, value):
            super().setValue(value)
            self.shown.append((self.labelText(), value))
            if self.cancels:
                self.cancel()

    monkeypatch.setattr("ls_sheet.ui.widgets.progress.QProgressDialog", Bar)
    return Bar


def saved_wounds(mj):
    return [CHARACTER.read(path).value.difficulty.health.value for path in mj.folder.glob("Rat*.json")]


def test_quitting_shows_the_progress_of_the_edit_and_of_its_saving(mj, bar):
    assert mj.window.close()
    assert saved_wounds(mj) == [4] * COUNT
    assert {text for text, value in bar.shown if value} == {"Finishing “Wound”…", "Finishing “Saving”…"}


def test_the_mask_hides_the_name_of_the_edit(mj, bar):
    mj.workspace.secrecy.toggle_mask()
    mj.workspace.undo_stack.work.go_on()
    assert mj.roster.bar.count.toolTip() == "Editing…"
    assert mj.window.close()
    assert {text for text, value in bar.shown if value} == {"Finishing “Editing”…"}


def test_cancel_keeps_the_window_open_and_the_work_goes_on(mj, bar, qtbot):
    bar.cancels = True
    assert not mj.window.close() and mj.window.isVisible()
    qtbot.waitUntil(lambda: saved_wounds(mj) == [4] * COUNT)
    bar.cancels = False


@pytest.mark.parametrize("cancels", [False, True])
def test_deleting_meanwhile_shows_the_progress_and_can_be_cancelled(mj, bar, cancels):
    bar.cancels = cancels
    mj.table.select(["Rat 9.json"])
    mj.window.roster_commands.delete()
    assert bar.shown and (mj.folder / "Rat 9.json").exists() == cancels
    bar.cancels = False
    if not cancels:
        mj.undo()
    assert mj.saved("Rat 9.json").difficulty.health.value == 4
