import re

import pytest
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QLabel

from ls_sheet import __version__
from ls_sheet.ui.help import GuideDialog, guide_chapters
from ls_sheet.wording.language import LANGUAGES


def plain(text):
    return text.replace("&", "").rstrip("…")


@pytest.mark.parametrize(("language", "first"), [("en", "First steps"), ("fr", "Premiers pas")])
def test_f1_opens_the_guide_in_the_users_language(launch, qtbot, language, first):
    window = launch(language=language)
    qtbot.keySequence(window, QKeySequence("F1"))
    guide = window.findChild(GuideDialog)
    assert guide.page.toPlainText().startswith(first)
    assert guide.contents.count() == len(guide_chapters("en"))
    for row in range(guide.contents.count()):
        guide.contents.setCurrentRow(row)
        assert guide.page.toPlainText().startswith(guide.contents.currentItem().text())
        assert "*" not in guide.page.toPlainText()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guide_names_real_commands_and_their_real_keys(launch, copy_of, language):
    bar = launch(copy_of("maelle"), language=language).menuBar()
    text = "\n".join(guide_chapters(language).values())
    menus = {
        plain(each.text()): [plain(item.text()) for item in each.menu().actions()] for each in bar.actions()
    }
    paths = re.findall(r"\*\*(\w+) › ([^*]+)\*\*", text)
    assert paths
    assert [path for path in paths if plain(path[1]) not in menus[path[0]]] == []
    bound = {
        (key.toString(), plain(each.text())) for each in bar.findChildren(QAction) for key in each.shortcuts()
    }
    listed = set(
        re.findall(r"^\| (Ctrl\S+|F\d) \| (.+) \|$", text.replace("+Entrée", "+Enter"), re.MULTILINE)
    )
    assert listed
    assert listed - bound == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_keys_that_the_guide_gives_the_mj_are_bound(launch, tmp_path, language):
    actions = launch(tmp_path).menuBar().findChildren(QAction)
    text = "\n".join(guide_chapters(language).values()).replace("+Maj", "+Shift")
    named = set(re.findall(r"\*\*(Ctrl\+[\w+]+|F[3-9])\*\*", text))
    assert "F9" in named
    assert named - {key.toString() for each in actions for key in each.shortcuts()} == set()


def test_about_credits_the_games_and_says_it_is_unofficial(window, user):
    text = user.in_dialog(
        lambda: user.choose(window.help_menu, "About ls-sheet"),
        lambda dialog: " ".join(each.text() for each in dialog.findChildren(QLabel)),
    )
    for expected in (
        __version__,
        "Lights and Shadows",
        "Autres actions",
        "unofficial",
        "PySide6",
        "Lucide (ISC",
    ):
        assert expected in text
