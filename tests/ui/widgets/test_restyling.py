"""A change of theme or zoom is made in place, and a change of language reopens the same sheets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.app.campaign.forecasts import Forecasts
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.dialogs.house_rules.dialog import HouseRulesDialog
from ls_sheet.ui.launch.crash import CrashReporter
from ls_sheet.ui.widgets import theme
from tests.fighters import write_bridge
from tests.ui.settling import settle


@pytest.fixture(autouse=True)
def steady_cursor(qapp):
    blink = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield
    qapp.setCursorFlashTime(blink)


def open_windows():
    return sorted(
        (each for each in QApplication.topLevelWidgets() if each.isVisible()), key=QWidget.windowTitle
    )


def looks():
    """For each open window at a fixed size: its picture, and the bounds of its controls, hidden ones too."""
    found = {}
    for window in open_windows():
        window.resize(1500, 1000)
        window.activateWindow()
        settle()
        for forecasts in window.findChildren(Forecasts):
            while forecasts.advance():
                pass
        if focused := window.focusWidget():
            focused.clearFocus()
        settle()
        bounds = {
            (each.accessibleName(), each.minimumWidth(), each.maximumWidth())
            for each in window.findChildren(QWidget)
            if each.accessibleName() and each.window() is window
        }
        found[window.windowTitle()] = (bounds, window.grab().toImage())
    return found


def assert_restyles_like_a_new_start(start, user, tmp_path):
    window = start()
    before = looks()
    # A theme replaces the style sheet and a zoom does not, so the last step is a zoom alone.
    for command in ("Larger text", "Dark theme", "Larger text"):
        user.choose(window.view_menu, command)
        settle()
    restyled = looks()
    assert window.session.window is window
    assert window.close()
    start()
    started = looks()
    assert list(restyled) == list(started) and len(started) > 1
    for title, (bounds, picture) in started.items():
        assert picture != before[title][1]
        # With smaller text, the sheets may have built pages that are now out of sight.
        assert bounds <= restyled[title][0]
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


def test_the_players_windows_restyled_look_like_ones_started_so(window, launch, user, tmp_path):
    user.type(window.quick_line, "discr", enter=True)
    start_a_chase(window)
    assert window.close()

    def start():
        window = launch()
        window.roll_panels.open("search")
        window.banners.post("test", "A message")
        window.side_dialogs.browse_journal()
        window.explore_odds()
        user.choose(window.help_menu, "Manual")
        HouseRulesDialog(window.workspace, window).show()
        return window

    assert_restyles_like_a_new_start(start, user, tmp_path)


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
def test_the_mjs_windows_restyled_look_like_ones_started_so(start_at_the_bridge, playing, user, tmp_path):
    def start():
        window = start_at_the_bridge()
        window.set_playing(playing)
        return window

    assert start().close()
    assert_restyles_like_a_new_start(start, user, tmp_path)


def test_quick_presses_all_count_and_typing_goes_on(window, user, qtbot):
    points, moral = QApplication.font().pointSizeF(), window.sheet.header.moral
    user.type(moral, "4")
    for _ in range(3):
        qtbot.keyClick(moral, Qt.Key.Key_Equal, Qt.KeyboardModifier.ControlModifier)
        QApplication.processEvents()
    assert window.quick_line.font().pointSizeF() == pytest.approx(points * 1.3)
    user.type(QApplication.focusWidget(), "2", replace=False, enter=True)
    assert window.document.value.moral == 42


def test_a_window_that_large_text_pushed_off_the_screen_comes_back(window, qtbot):
    room = window.screen().availableSize()
    window.resize(room)
    window.session.restyle(zoom=200)
    qtbot.waitUntil(lambda: window.width() > room.width())
    window.session.restyle(zoom=100)
    qtbot.waitUntil(lambda: window.width() <= room.width())


def test_a_dialog_that_is_open_follows_the_systems_theme(window, user, qtbot, monkeypatch):
    def darken(dialog):
        monkeypatch.setattr("ls_sheet.ui.launch.session.theme_named", lambda _: theme.DARK)
        QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Dark)
        settle()
        return dialog.grab().toImage().pixelColor(1, 1)

    assert user.in_dialog(window.edit_house_rules, darken) == QColor(theme.DARK.window)


def in_french(window, user, qtbot):
    session = window.session
    user.choose(window.view_menu, "Français")
    qtbot.waitUntil(lambda: session.window is not window)
    settle()
    return session.window


def test_a_new_language_saves_and_keeps_the_tabs_and_the_layout(window, user, qtbot):
    maelle, guard = window.document, window.sheets()[0].document
    window.tabs.tabBar().moveTab(1, 0)
    window.resize(760, 700)
    run = start_a_chase(window).run
    user.type(window.sheet.header.moral, "41")
    size = window.size()
    window = in_french(window, user, qtbot)
    assert [view.document for view in window.sheets()] == [maelle, guard] and window.document is maelle
    assert CHARACTER.read(maelle.path).value.moral == 41 and window.size() == size
    qtbot.waitUntil(lambda: [each.run for each in window.scenes.panels()] == [run])


def test_a_new_language_stores_a_cell_that_is_being_edited(window, user, qtbot):
    tiles = window.sheet.skills_page.characteristics
    user.type(tiles.edit_cell(tiles.entries[0].key, tiles.section.main), "17")
    assert in_french(window, user, qtbot).document.value.characteristics["Force"] == 17


def test_a_new_language_keeps_the_mjs_place_mask_and_secret_switch(start_at_the_bridge, user, qtbot):
    window = start_at_the_bridge()
    window.set_playing(True)
    window.roster.reveal(list(window.workspace.roster.rows)[1:])
    selection = window.selection()
    user.click(window.secret_switch)
    user.click(window.mask_button)
    window = in_french(window, user, qtbot)
    assert window.is_playing and window.selection() == selection and len(selection) == 3
    assert window.secret_switch.isChecked() and window.mask_button.isChecked()


def test_a_new_language_stores_an_initiative_that_is_being_typed(start_at_the_bridge, user, qtbot):
    window = start_at_the_bridge()
    user.choose(window.edit_menu, "Next turn")
    user.type(window.encounter.table.edit_cell(0, 0), "31")
    assert in_french(window, user, qtbot).encounter.table.lines.text(0, 0) == "31"


def test_windows_without_a_parent_are_styled_and_follow_the_theme(start_at_the_bridge, user):
    window = start_at_the_bridge()
    user.type(window.quick_line, "2d6")
    suggestions = QApplication.activePopupWidget()
    crash = CrashReporter(window.session)
    crash(ValueError, ValueError(), None)
    lone = [each for each in (suggestions, *open_windows()) if not each.parent()]
    assert {"PlayersScreen", "QMessageBox", "QListView"} <= {type(each).__name__ for each in lone}
    window.session.restyle(theme="dark")
    settle()
    assert all(theme.DARK.card in each.styleSheet() for each in lone)
    crash.box.close()


def test_selected_text_shows_in_a_cell_though_its_list_paints_no_selection(window):
    tiles = window.sheet.skills_page.characteristics
    editor = tiles.edit_cell(tiles.entries[0].key, tiles.section.main)
    assert editor.palette().highlight().color() == QColor(theme.LIGHT.selection)
