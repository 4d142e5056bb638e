"""A change of theme or zoom is made in place, and a change of language loses nothing."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QScrollBar, QWidget

from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import Skill
from ls_sheet.ui.dialogs.explorer.dialog import OddsExplorer
from ls_sheet.ui.dialogs.house_rules.dialog import HouseRulesDialog
from ls_sheet.ui.journal.browser import JournalBrowser
from ls_sheet.ui.scenes.setup import SceneSetup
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


def test_the_players_windows_restyled_look_like_ones_started_so(window, launch, user, qtbot, tmp_path):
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
        settle(qtbot)
        return dialog.grab().toImage().pixelColor(1, 1)

    assert user.in_dialog(window.edit_house_rules, darken) == QColor(theme.DARK.window)


def in_french(window, user, qtbot):
    session = window.session
    user.choose(window.view_menu, "Français")
    qtbot.waitUntil(lambda: session.window is not window)
    settle(qtbot)
    return session.window


def test_a_new_language_keeps_the_tabs_and_what_is_half_typed(window, user, qtbot):
    maelle = window.document
    window.tabs.tabBar().moveTab(1, 0)
    window.sheets()[1].pages.setCurrentIndex(1)
    window.start_finding()
    user.type(window.sheet.skills_page.filter, "disc")
    window.sheet.skills_page.skills.select(window.sheet.skills_page.skills.entries[0].key)
    window.quick_line.setText("2d6")
    user.type(window.sheet.header.moral, "-1")
    window = in_french(window, user, qtbot)
    page = window.sheet.skills_page
    assert [(view.document is maelle, view.pages.currentIndex()) for view in window.sheets()] == [
        (True, 0),
        (False, 1),
    ]
    assert page.filter.isVisible() and page.filter.text() == "disc" and window.quick_line.text() == "2d6"
    assert page.skills.current.name == "Discrétion" and maelle.value.moral == 60
    assert (window.focusWidget().text(), window.focusWidget().selectedText()) == ("-1", "")
    user.type(window.focusWidget(), "0", replace=False, enter=True)
    assert maelle.value.moral == 50


def test_a_new_language_stores_a_cell_that_is_being_edited(window, user, qtbot):
    tiles = window.sheet.skills_page.characteristics
    user.type(tiles.edit_cell(tiles.entries[0].key, tiles.section.main), "17")
    assert in_french(window, user, qtbot).document.value.characteristics["Force"] == 17


def test_a_new_language_keeps_every_panel_with_its_result_and_its_real_dice(window, user, qtbot):
    panels, guard = window.roll_panels, window.workspace.characters.documents[0]
    jump = panels.open("jump", roll=True).result_view.roll
    opposed = panels.open("opposed", {"skill": "Vue"}, [guard], roll=True).result_view.roll
    panels.detach()
    user.click(panels.panel.dice_bar.real)
    panels.roll_current()
    user.type(panels.panel.dice_bar.entry, "7", enter=True)
    user.type(panels.panel.dice_bar.entry, "1")
    panels = in_french(window, user, qtbot).roll_panels
    assert (panels.panel.result_view.roll, panels.panel.request().documents[1]) == (opposed, guard)
    assert [each.request().documents[1] for each in panels.floating] == [guard]
    user.type(panels.panel.dice_bar.entry, "2", replace=False, enter=True)
    assert [each.total for each in panels.panel.result_view.roll.throws] == [7, 12]
    assert panels.open("jump").result_view.roll == jump


def test_a_new_language_keeps_the_scenes_and_the_tool_windows(window, user, qtbot):
    run = start_a_chase(window).run
    user.type(window.scenes.set_up("chase", [window.document]).form.controls["gap"].widget, "44")
    window.side_dialogs.show_progress(window.document.name)
    window.explore_odds()
    explorer = window.findChild(OddsExplorer)
    explorer.tabs.setCurrentIndex(1)
    user.type(explorer.dice.dice, "3d8")
    count = len(open_windows())
    window = in_french(window, user, qtbot)
    setup, browser, explorer = map(window.findChild, (SceneSetup, JournalBrowser, OddsExplorer))
    assert len(open_windows()) == count and [each.run for each in window.scenes.panels()] == [run]
    assert setup.form.given()["gap"] == 44 and len(setup.members()) == 1
    assert browser.progress.isVisible() and browser.who.key() == window.document.name
    assert explorer.dice.isVisible() and explorer.dice.dice.text() == "3d8"


def test_a_new_language_keeps_the_mjs_table(start_at_the_bridge, user, qtbot):
    window = start_at_the_bridge()
    window.set_playing(True)
    window.roster.reveal(list(window.workspace.roster.rows)[1:])
    window.show_group_roll()
    window.group.action_box.set_key("jump")
    user.click(window.group.dice_bar.button)
    user.type(window.group.form.controls["modifier"].widget, "4")
    totals, selection = [line[:2] for line in window.results.list.texts()], window.selection()
    window.show_tools(window.roll_page)
    window.side.setCurrentWidget(window.sheet)
    window.sheet.view.pages.setCurrentIndex(3)
    user.click(window.secret_switch)
    user.type(window.damage.amount, "5")
    window = in_french(window, user, qtbot)
    assert window.is_playing and window.selection() == selection and len(selection) == 3
    assert window.sheet.view.notes_page.isVisible() and window.damage.amount.text() == "5"
    assert window.secret_switch.isChecked() and window.screen_button.players_screen.isVisible()
    assert len(open_windows()) == 2
    window.show_group_roll()
    assert [line[:2] for line in window.results.list.texts()] == totals != []
    assert window.group.form.given()["modifier"] == 4


def scroll_halfway(*areas):
    for bar in (each.verticalScrollBar() for each in areas):
        assert bar.maximum() > 3
        bar.setValue(bar.maximum() // 2)
    return positions(*areas)


def positions(*areas):
    return [each.verticalScrollBar().value() for each in areas]


def test_a_new_language_keeps_the_scrolling_and_the_journals_selection(window, user, qtbot):
    def areas(window):
        return window.sheet.area, window.journal_list.view, window.findChild(JournalBrowser).entries.table

    window.resize(1366, 740)
    window.document.edit("", lambda each: replace(each, skills=tuple(Skill(f"S{n}") for n in range(150))))
    window.workspace.journal.add([Narration(text=str(number)) for number in range(60)])
    window.side_dialogs.browse_journal()
    settle(qtbot)
    user.click_cell(window.journal_list.view, window.journal_list.view.model().index(2))
    before, selected = scroll_halfway(*areas(window)), window.journal_list.selected()
    window = in_french(window, user, qtbot)
    qtbot.waitUntil(lambda: positions(*areas(window)) == before)
    assert window.journal_list.selected() == selected != []
    window.sheet.area.verticalScrollBar().triggerAction(QScrollBar.SliderAction.SliderToMinimum)
    window.resize(1366, 700)
    settle(qtbot)
    assert positions(window.sheet.area) == [0]


def test_a_new_language_keeps_an_aim_and_its_modifier(start_at_the_bridge, user, qtbot):
    window = start_at_the_bridge()
    user.choose(window.encounter_menu, "Next to play")
    user.choose(window.encounter_menu, "Attack with a weapon")
    qtbot.keyClick(window.encounter.table, Qt.Key.Key_Down)
    user.type(window.roll_panels.panel.form.controls["modifier"].widget, "2")
    window = in_french(window, user, qtbot)
    assert window.encounter.table.target == "Garde 2.json"
    assert window.roll_panels.panel.form.given()["modifier"] == 2
    qtbot.keyClick(window.encounter.table, Qt.Key.Key_Return)
    assert window.workspace.journal.rolls[0].subject == "Épée → Garde 2"


def test_a_new_language_stores_an_initiative_that_is_being_typed(start_at_the_bridge, user, qtbot):
    window = start_at_the_bridge()
    user.choose(window.encounter_menu, "Next to play")
    window.encounter.table.editor.open(0, 0, "31")
    assert in_french(window, user, qtbot).encounter.table.lines.text(0, 0) == "31"
