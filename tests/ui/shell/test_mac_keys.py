import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from tests.ui.sheet.gestures import click, names, press

# As Qt names them: there, Ctrl is the Command key and Meta the Control key.
TAKEN_BY_MACOS = {"Ctrl+Tab", "Ctrl+Shift+Tab", "Ctrl+H", "Ctrl+M", "Ctrl+Space", "Ctrl+`", "Ctrl+Shift+Q"}


@pytest.mark.parametrize("opened", ["maelle.json", "."])
def test_no_command_has_a_key_that_macos_keeps(launch, copy_of, monkeypatch, opened):
    monkeypatch.setattr("ls_sheet.ui.widgets.keys.IS_MAC", True)
    window = launch(copy_of("maelle").parent / opened)
    keys = {each.toString() for action in window.findChildren(QAction) for each in action.shortcuts()}
    assert not keys & TAKEN_BY_MACOS
    assert opened == "." or {"Meta+Tab", "Meta+Shift+Tab"} <= keys


def test_backspace_deletes_no_row_on_a_pc(window, monkeypatch):
    monkeypatch.setattr("ls_sheet.ui.widgets.keys.IS_MAC", False)
    skills = window.sheet.skills_page.skills
    click(skills, "Discrétion")
    press(Qt.Key.Key_Backspace)
    assert "Discrétion" in names(skills)
