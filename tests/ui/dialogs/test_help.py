from importlib.util import find_spec

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QApplication

from ls_sheet.ui.dialogs.help.manual import ManualDialog
from ls_sheet.ui.dialogs.help.pages import TOPICS, contents, page_path
from ls_sheet.ui.scenes.panel import ScenePanel
from tests.fighters import write_bridge


@pytest.fixture
def f1(qtbot):
    """Presses F1 with the focus in a widget, and gives the manual."""

    def press(widget):
        widget.activateWindow()
        widget.setFocus()
        qtbot.waitUntil(lambda: QApplication.activeWindow() is widget.window())
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_F1)
        (manual,) = (
            each
            for each in QApplication.topLevelWidgets()
            if isinstance(each, ManualDialog) and each.isVisible()
        )
        return manual

    return press


def title(manual):
    return manual.page.toPlainText().partition("\n")[0]


def listed(manual):
    items = map(manual.contents.item, range(manual.contents.count()))
    return [each for each in items if not each.isHidden() and each.flags() & Qt.ItemFlag.ItemIsSelectable]


def click_link(qtbot, page, text):
    assert page.find(text)
    cursor = page.textCursor()
    cursor.setPosition(cursor.selectionStart() + 1)
    page.setTextCursor(cursor)
    qtbot.mouseClick(page.viewport(), Qt.MouseButton.LeftButton, pos=page.cursorRect().center())


@pytest.mark.parametrize(("code", "first"), [("en", "A first character"), ("fr", "Un premier personnage")])
def test_f1_opens_the_manual_in_the_users_language_and_every_page_shows(launch, f1, code, first):
    manual = f1(launch(language=code).welcome)
    assert title(manual) == first == manual.contents.currentItem().text()
    assert len(listed(manual)) == sum(bool(page) for _, page in contents(code))
    for item in listed(manual):
        manual.contents.setCurrentItem(item)
        assert title(manual) == item.text()
        assert not set("*`|") & set(manual.page.toPlainText())


def test_f1_follows_the_players_focus(window, f1):
    assert title(f1(window.quick_line)) == "The quick line"
    assert title(f1(window.sheet.header.name)) == "A first character"
    assert title(f1(window.roll_panels.panel.dice_bar.button)) == "Playing an evening"
    assert title(f1(window.scenes.set_up("chase", []))) == "Chases and other scenes"


def test_f1_on_the_roll_button_of_a_scene_explains_scenes(window, f1, user):
    setup = window.scenes.set_up("chase", window.workspace.characters.documents)
    user.press(setup, "Start")
    assert title(f1(window.findChild(ScenePanel).dice_bar.button)) == "Chases and other scenes"


def test_f1_follows_the_mjs_focus(launch, f1, tmp_path):
    links = write_bridge(tmp_path)
    window = launch(tmp_path)
    assert title(f1(window.roster.search)) == "Preparing a campaign"
    window.workspace.fight.create("Le pont", links)
    window.set_playing(True)
    assert title(f1(window.encounter.table)) == "Running a fight"
    assert title(f1(window.party.table)) == "An evening as MJ"


def test_f1_works_under_a_modal_dialog(window, f1, user):
    def ask(dialog):
        manual = f1(dialog)
        return title(manual), manual.parent() is dialog

    assert user.in_dialog(window.edit_house_rules, ask) == ("Sources and house rules", True)


def test_f1_in_the_manual_shows_its_contents(window, f1):
    assert title(f1(f1(window.quick_line).page)) == "The ls-sheet manual"


def test_every_topic_is_a_real_module_and_a_real_page():
    assert [module for module in TOPICS if not find_spec(f"ls_sheet.ui.{module}")] == []
    assert [page for page in TOPICS.values() if not page_path("fr", page).is_file()] == []


def test_a_link_goes_to_its_heading_and_back_returns(launch, f1, qtbot, user):
    manual = f1(launch(language="fr").welcome)
    manual.resize(900, 400)
    manual.open_page("gear")
    page = manual.page
    click_link(qtbot, page, "les règles")
    assert title(manual) == manual.contents.currentItem().text() == "Lights and Shadows"
    assert page.cursorForPosition(QPoint(20, 10)).block().text() == "Le tableau des difficultés"
    user.press(manual, "Retour")
    assert title(manual) == "Équipement et difficultés"
    assert page.verticalScrollBar().value() > 0


def test_a_picture_fits_the_page_at_any_width(launch, f1, qtbot):
    manual = f1(launch().welcome)
    page = manual.page
    for width in (1000, 700):
        manual.resize(width, 600)
        QApplication.processEvents()
        picture = page.document().resource(
            QTextDocument.ResourceType.ImageResource, QUrl("pictures/sheet.png")
        )
        assert 0.9 * page.viewport().width() < picture.width() <= page.viewport().width()
        assert page.horizontalScrollBar().maximum() == 0


def test_the_search_keeps_the_pages_that_have_the_words(launch, f1, user):
    manual = f1(launch(language="fr").welcome)
    user.type(manual.search, "des pipes")
    assert [each.text() for each in listed(manual)] == ["Le journal"] == [title(manual)]
    user.type(manual.search, "phpbb")
    assert (title(manual), manual.page.textCursor().selectedText()) == ("Jouer par forum", "phpBB")
    user.type(manual.search, "xyzzy")
    assert not listed(manual) and manual.nothing_found.isVisible()
