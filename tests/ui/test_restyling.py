"""A change of theme or zoom is made in place, and a change of language loses nothing."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.ui.rules_editor.dialog import HouseRulesDialog
from ls_sheet.ui.widgets import theme
from tests.fighters import write_bridge


@pytest.fixture(autouse=True)
def steady_cursor(qapp):
    blink = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield
    qapp.setCursorFlashTime(blink)


def settle(qtbot):
    """Layouts answer one another over a few turns of the event loop."""
    for _ in range(6):
        qtbot.wait(1)


def open_windows():
    return sorted(
        (each for each in QApplication.topLevelWidgets() if each.isVisible()), key=QWidget.windowTitle
    )


def looks(qtbot):
    """For each open window at a fixed size: its picture, and the bounds of its controls, hidden ones too."""
    found = {}
    for window in open_windows():
        window.resize(1500, 1000)
        window.activateWindow()
        settle(qtbot)
        if focused := window.focusWidget():
            focused.clearFocus()
        settle(qtbot)
        bounds = {
            (each.accessibleName(), each.minimumWidth(), each.maximumWidth())
            for each in window.findChildren(QWidget)
            if each.accessibleName() and each.window() is window
        }
        found[window.windowTitle()] = (bounds, window.grab().toImage())
    return found


def assert_restyles_like_a_new_start(start, user, qtbot, tmp_path):
    window = start()
    before = looks(qtbot)
    for command in ("Dark theme", "Larger text", "Larger text"):
        user.choose(window.view_menu, command)
    restyled = looks(qtbot)
    assert window.session.window is window
    assert window.close()
    start()
    started = looks(qtbot)
    assert list(restyled) == list(started) and len(started) > 1
    for title, (bounds, picture) in started.items():
        assert picture != before[title][1]
        assert restyled[title][0] == bounds
        if restyled[title][1] != picture:
            picture.save(str(tmp_path / "started.png"))
            restyled[title][1].save(str(tmp_path / "restyled.png"))
            pytest.fail(f"{title} differs: see the two pictures in {tmp_path}")


def start_a_chase(window):
    members = [member_of(each.value) for each in window.workspace.characters.documents]
    window.scenes.show_run(window.workspace.scenes.start(SCENES["chase"], members, {"gap": 30}))
    (panel,) = window.scenes.panels()
    panel.dice_bar.button.click()
    return panel


def test_the_players_windows_restyled_look_like_ones_started_so(window, launch, user, qtbot, tmp_path):
    user.type(window.quick_line, "discr", enter=True)
    start_a_chase(window)
    assert window.close()

    def start():
        window = launch()
        window.roll_panels.open("search")
        window.banners.post("test", "A message")
        window.browse_journal()
        window.explore_odds()
        user.choose(window.help_menu, "Guide")
        HouseRulesDialog(window.workspace, window).show()
        return window

    assert_restyles_like_a_new_start(start, user, qtbot, tmp_path)


@pytest.fixture
def start_at_the_bridge(launch, qtbot, tmp_path):
    folder = tmp_path / "campagne"
    folder.mkdir()
    links = write_bridge(folder)

    def start():
        window = launch(folder)
        qtbot.waitUntil(lambda: window.workspace.roster.is_loaded)
        if not window.workspace.fight.encounter:
            window.workspace.fight.create("Le pont", links)
        window.roster.reveal(links[:1])
        window.screen_button.setChecked(True)
        return window

    return start


@pytest.mark.parametrize("playing", [False, True])
def test_the_mjs_windows_restyled_look_like_ones_started_so(
    start_at_the_bridge, playing, user, qtbot, tmp_path
):
    def start():
        window = start_at_the_bridge()
        window.set_playing(playing)
        return window

    assert start().close()
    assert_restyles_like_a_new_start(start, user, qtbot, tmp_path)


def test_quick_presses_all_count_and_typing_goes_on(window, user, qtbot):
    points, moral = QApplication.font().pointSizeF(), window.sheet.header.moral
    user.type(moral, "4")
    for _ in range(3):
        qtbot.keyClick(moral, Qt.Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
        QApplication.processEvents()
    assert window.quick_line.font().pointSizeF() == pytest.approx(points * 1.3)
    user.type(QApplication.focusWidget(), "2", replace=False, enter=True)
    assert window.document.value.moral == 42


def test_a_dialog_that_is_open_follows_the_systems_theme(window, user, qtbot, monkeypatch):
    def darken(dialog):
        monkeypatch.setattr("ls_sheet.ui.launch.session.theme_named", lambda _: theme.DARK)
        QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        settle(qtbot)
        return dialog.grab().toImage().pixelColor(1, 1)

    assert user.in_dialog(window.edit_house_rules, darken) == QColor(theme.DARK.window)
