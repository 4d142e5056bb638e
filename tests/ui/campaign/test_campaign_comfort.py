"""The MJ's window with no mouse, on a small screen, and with players looking on."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QAction, QHelpEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QToolTip

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.sources.choices import Choices
from ls_sheet.importing.sources.opening import open_file
from ls_sheet.rules.actions import COMMON_ACTIONS
from ls_sheet.storage.versions.history import History
from ls_sheet.ui.campaign.dialogs import TrashDialog
from ls_sheet.ui.campaign.new_npcs import NewNpcsDialog
from ls_sheet.ui.dialogs.importing.preview import Destination, ImportPreview
from ls_sheet.ui.journal.browser import JournalBrowser
from ls_sheet.ui.widgets.number_fields import NumberField
from tests.ui.shell.test_comfort import controls

MAELLE = "Maëlle d'Orvède"
GUARDS = ("Garde 1", "Garde 2", "Garde 10")
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def views(mj, data):
    """Gives the window again for each group action, with every other view built."""
    window, table = mj.window, data / "tables" / "pnj.csv"
    mj.select(*GUARDS, MAELLE)
    mj.answer(lambda: mj.command("New encounter…"), "<b>Pont</b>")
    mj.answer(lambda: mj.command("New lock…"), "<b>Coffre</b>")
    NewNpcsDialog(window, mj.workspace, window.document.value)
    TrashDialog(window, mj.workspace)
    source = open_file(table)
    ImportPreview(window, source, (Choices({}), read_characters(source)), table, Destination("both"))
    window.show_group_roll()

    def each_action():
        for action in COMMON_ACTIONS:
            window.group.action_box.set_key(action)
            yield window

    return each_action()


def activate(mj, window):
    window.activateWindow()
    mj.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)


def test_every_control_has_an_accessible_name_and_no_label_obeys_markup(views):
    def name(control):
        own = QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name)
        return control.accessibleName() or (isinstance(control, QAbstractButton) and own)

    for window in views:
        found = controls(window)
        assert len(found) > 100 and [each for each in found if not name(each)] == []
        labels = window.findChildren(QLabel)
        assert [each.text() for each in labels if each.textFormat() == Qt.TextFormat.AutoText] == []


def test_scrolling_changes_no_value_that_lacks_the_focus(views):
    def values(fields):
        return [each.currentIndex() if isinstance(each, QComboBox) else each.value() for each in fields]

    how = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False)
    for window in views:
        kinds = NumberField | QComboBox
        fields = [each for each in controls(window) if isinstance(each, kinds) and not each.hasFocus()]
        before = values(fields)
        for each in fields:
            assert each.focusPolicy() != Qt.FocusPolicy.WheelFocus
            for turn in (-120, -120, 120):
                point = QPointF(3, 3)
                QApplication.sendEvent(each, QWheelEvent(point, point, QPoint(), QPoint(0, turn), *how))
        assert len(before) > 15 and values(fields) == before


def test_no_shortcut_is_taken_twice(mj):
    actions = mj.window.menuBar().findChildren(QAction)
    keys = [key.toString() for action in actions for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20


def test_tab_goes_through_the_window_in_reading_order(mj, qtbot):
    window = mj.window
    mj.select(*GUARDS)
    mj.answer(lambda: mj.command("New encounter…"), "Pont")
    group = mj.group("Test")
    activate(mj, window)
    mj.roster.search.setFocus()
    visited = []
    while QApplication.focusWidget() not in visited:
        visited.append(QApplication.focusWidget())
        qtbot.keyClick(visited[-1], Qt.Key.Key_Tab)
    landmarks = [
        *(mj.roster.search, mj.roster.new_button, mj.table, mj.roster.bar.amount),
        *(group.action_box, group.dice_bar.button),
        *(window.encounter.table, window.encounter.page.text, window.moments, window.quick_line),
    ]
    assert [each for each in visited if each in landmarks] == landmarks


def test_enter_after_the_points_wounds_and_goes_back_to_the_roster(mj, user, qtbot):
    mj.select("Garde 2", "Garde 10")
    activate(mj, mj.window)
    qtbot.keyClick(mj.table, Qt.Key.Key_B, CTRL)
    user.type(QApplication.focusWidget(), "7", enter=True)
    assert mj.column("health") == ["21", "7", "7", "4"]
    assert mj.table.hasFocus()


def test_the_keyboard_sorts_by_the_current_column_both_ways(mj, qtbot):
    mj.select("Garde 2", key="moral")
    activate(mj, mj.window)
    for expected in (["20", "50", "50", "60"], ["60", "50", "50", "20"]):
        qtbot.keyClick(mj.table, Qt.Key.Key_O, CTRL | Qt.KeyboardModifier.ShiftModifier)
        assert mj.column("moral") == expected


def test_the_quick_line_finds_the_commands_on_the_selection(mj, user):
    mj.select("Garde 1")
    user.type(mj.window.quick_line, "clear wounds", enter=True)
    assert mj.column("health")[0] == "0"


def test_a_message_moves_no_row_and_undo_selects_who_comes_back(mj, qtbot):
    mj.select("Garde 2")
    top = mj.table.mapTo(mj.window, QPoint())
    qtbot.keyClick(mj.table, Qt.Key.Key_Delete)
    qtbot.waitUntil(lambda: mj.window.banners.height() > 0 and mj.window.banners.isVisible())
    QApplication.processEvents()
    assert mj.table.mapTo(mj.window, QPoint()) == top
    mj.undo()
    assert mj.selected() == ["Garde 2"] and mj.window.document.value.name == "Garde 2"
    assert mj.window.banners.texts() == ["1 character is back."]


def test_the_order_of_play_scrolls_to_whoever_plays(mj, qtbot):
    mj.new_npcs("Rat", count=40)
    mj.answer(lambda: mj.command("New encounter…"), "Cave")
    view = mj.window.encounter.table
    qtbot.waitUntil(lambda: view.model().rowCount() == 40 and view.verticalScrollBar().maximum() > 0)
    mj.workspace.fight.edit("", lambda each: replace(each, acting="Rat 39.json"))
    mj.command("Next turn")
    assert view.viewport().rect().contains(view.visualRect(view.model().index(39, 1)))


def test_the_search_keeps_its_room_on_a_laptop_at_150_percent(empty, launch):
    window = launch(empty.folder, language="fr")
    window.resize(911, 512)
    for _ in range(3):
        QApplication.processEvents()
    assert window.width() == 911
    assert window.roster.search.width() > window.roster.tags.width()


def test_f9_masks_from_another_window(mj, qtbot):
    mj.window.side_dialogs.browse_journal()
    browser = mj.window.findChild(JournalBrowser)
    activate(mj, browser)
    qtbot.keyClick(browser, Qt.Key.Key_F9)
    assert mj.workspace.secrecy.masked


def test_under_the_mask_a_target_cannot_be_half_typed(mj, user):
    mj.select(*GUARDS)
    mj.command("Mask the secrets")
    panel = mj.group("Crash or blast")
    field = panel.form.controls["target"].widget
    assert not field.isVisible() and "F9" in panel.note.text()
    user.click(panel.form.secret_target)
    assert field.isVisible()
    mj.answer(lambda: mj.command("New lock…"), "Coffre")
    assert mj.window.locks.masked_note.isVisible()


def test_a_results_tooltip_explains_its_line_and_keeps_a_masked_target(mj, user):
    def tip():
        view = mj.window.results.list
        point = view.visualRect(view.model().index(1, 0)).center()
        event = QHelpEvent(QEvent.Type.ToolTip, point, view.viewport().mapToGlobal(point))
        QApplication.sendEvent(view.viewport(), event)
        return QToolTip.text()

    mj.select(*GUARDS)
    mj.show(*GUARDS)
    user.click(mj.group("Crash or blast", target=4321).dice_bar.button)
    assert "4321" in tip()
    mj.command("Mask the secrets")
    assert "D20" in tip() and "4321" not in tip()
    QToolTip.hideText()


def test_group_rolls_stay_secret_after_a_restart(mj, user):
    mj.select(*GUARDS)
    mj.group("Strength")
    user.click(mj.window.secret_switch)
    panel = mj.restart().window.group
    assert (panel.action.id, mj.window.secret_switch.isChecked()) == ("strength", True)


def test_the_groups_opponent_is_followed_when_renamed_moved_or_deleted(mj, user):
    mj.select(*GUARDS)
    panel = mj.group("Opposition")
    user.pick(panel.form.company.adder, MAELLE)
    mj.edit(MAELLE, "name", "Zoé")
    mj.command("Take out of the players' folder")
    assert panel.form.company.chosen() == [("maelle.json", "Zoé")]
    mj.on_selection("Delete the selection")
    assert panel.form.company.chosen() == []


def test_a_large_group_is_opened_in_batches_and_cannot_roll_before_that(mj, user, qtbot, monkeypatch):
    monkeypatch.setattr("ls_sheet.app.campaign.documents._OPENED_AT_ONCE", 1)
    panel = mj.group("Strength")
    user.click(panel.pooled)
    mj.table.selectAll()
    assert not panel.dice_bar.button.isEnabled() and len(mj.workspace.characters.documents) < 4
    qtbot.waitUntil(lambda: panel.who.text() == "4 characters")
    user.type(panel.form.controls["target"].widget, "15", enter=True)
    assert len(mj.window.results.list.texts()) == 4
    qtbot.waitUntil(lambda: all(History(each.path).versions() for each in mj.workspace.characters.documents))


def test_the_lock_that_comes_back_after_a_restart_shows_its_own_target(mj, user):
    for name, target in (("Porte", 12), ("Coffre", 19)):
        mj.answer(partial(mj.command, "New lock…"), name)
        user.type(mj.window.locks.target, str(target), enter=True)
    locks = mj.restart().window.locks
    assert (locks.picker.currentText(), locks.target.number()) == ("Coffre", 19)
