"""The progress dialog of an edit that changes many characters."""

import pytest
from PySide6.QtWidgets import QProgressDialog

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import add_characters
from ls_sheet.storage.json.formats import CHARACTER

COUNT = 30


@pytest.fixture
def mj(empty):
    add_characters(empty.folder, [Character(name=f"Rat {number}", kind="npc") for number in range(COUNT)])
    empty.start(empty.folder).table.selectAll()
    empty.roster.bar.amount.set_number(4)
    return empty


@pytest.fixture
def bar(monkeypatch):
    """What the progress dialogs showed. With `cancels`, the user presses Cancel at the first step."""

    class Bar(QProgressDialog):
        shown, cancels = [], False

        def setValue(self, value):
            super().setValue(value)
            self.shown.append((self, self.labelText()))
            if self.cancels:
                self.cancel()

    monkeypatch.setattr("ls_sheet.ui.widgets.progress.QProgressDialog", Bar)
    return Bar


def saved_wounds(mj):
    return [CHARACTER.read(path).value.difficulty.health.value for path in mj.folder.glob("Rat*.json")]


def test_one_dialog_shows_the_edit_and_its_saving(mj, bar):
    mj.roster.bar.wound()
    assert saved_wounds(mj) == [4] * COUNT
    (dialog,) = {dialog for dialog, _ in bar.shown}
    assert {text for _, text in bar.shown} >= {"Wound…", "Saving…"} and not dialog.isVisible()


def test_the_mask_hides_the_name_of_the_edit(mj, bar):
    mj.workspace.secrecy.toggle_mask()
    mj.roster.bar.wound()
    assert {text for _, text in bar.shown} == {"Editing", "Editing…"}


def test_cancel_changes_nobody_and_the_next_edit_works(mj, bar):
    bar.cancels = True
    mj.roster.bar.wound()
    assert mj.workspace.flush() and saved_wounds(mj) == [0] * COUNT
    bar.cancels = False
    mj.roster.bar.wound()
    assert saved_wounds(mj) == [4] * COUNT
