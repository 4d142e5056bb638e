"""Readable anywhere, in both languages, and with no mouse."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAccessible, QAction, QColor, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.ui.dialogs.explorer.dialog import OddsExplorer
from ls_sheet.ui.dialogs.files.versions import HistoryDialog
from ls_sheet.ui.dialogs.house_rules.dialog import HouseRulesDialog
from ls_sheet.ui.journal.model import JournalModel
from ls_sheet.ui.widgets import theme
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.tab_order import tab_stops
from tests.fighters import write_bridge
from tests.ui.settling import settle

CONTROLS = (
    QAbstractButton,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTextEdit,
    QAbstractItemView,
    QTabBar,
)


def open_everything(window):
    """Builds every view of the player's window."""
    assert window.sheet.actions_page and window.sheet.gear_page and window.sheet.notes_page
    window.difficulty.steps_button.click()
    for action in ACTIONS:
        window.roll_panels.open(action, roll=True)
    for scene in SCENES:
        window.start_scene(scene)
    stage, members = (
        window.workspace.scenes,
        [member_of(each.value) for each in window.workspace.characters.documents],
    )
    window.scenes.show_run(stage.start(SCENES["chase"], members, {"gap": 5, "water": True}))
    window.scenes.panels()[0].correct_button.click()
    window.side_dialogs.browse_journal()
    window.explore_odds()
    HouseRulesDialog(window.workspace, window)
    HistoryDialog(window, window.document.file, window.workspace.secrecy)
    QApplication.processEvents()


def controls(window):
    """Less the parts that Qt makes inside its own controls."""

    def is_inner(widget):
        while widget := widget.parentWidget():
            if isinstance(widget, (*CONTROLS, QHeaderView)):
                return True
        return False

    return [
        each
        for each in window.findChildren(QWidget)
        if isinstance(each, CONTROLS) and not is_inner(each) and not each.objectName().startswith("qt_")
    ]


def restyled(window, user, qtbot, command):
    session = window.session
    user.choose(window.view_menu, command)
    qtbot.waitUntil(lambda: session.window is not window)
    return session.window


def test_every_control_has_an_accessible_name(window):
    open_everything(window)
    found = controls(window)
    assert len(found) > 300
    unnamed = [
        each
        for each in found
        if not each.accessibleName()
        and not (
            isinstance(each, QAbstractButton)
            and QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        )
    ]
    assert [(type(each).__name__, type(each.window()).__name__) for each in unnamed] == []


def test_no_label_obeys_markup(window):
    open_everything(window)
    assert [
        each.text() for each in window.findChildren(QLabel) if each.textFormat() == Qt.TextFormat.AutoText
    ] == []


def test_scrolling_changes_no_value_that_lacks_the_focus(window):
    open_everything(window)
    scrollable = [
        each for each in controls(window) if isinstance(each, NumberField | QComboBox) and not each.hasFocus()
    ]

    def values():
        return [each.currentIndex() if isinstance(each, QComboBox) else each.value() for each in scrollable]

    before = values()
    for each in scrollable:
        assert each.focusPolicy() != Qt.FocusPolicy.WheelFocus
        for turn in (-120, -120, 120):
            arguments = (
                Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
                False,
            )
            QApplication.sendEvent(
                each, QWheelEvent(QPointF(3, 3), QPointF(3, 3), QPoint(), QPoint(0, turn), *arguments)
            )
    assert len(before) > 80 and values() == before


def test_tab_goes_through_the_window_in_reading_order(window, user, qtbot):
    user.choose(window.sheet.header.states.add_button.menu(), "Winded")
    panel = window.roll_panels.open("jump", roll=True)
    header = window.sheet.header
    settle()
    header.portrait.setFocus()
    visited = []
    while QApplication.focusWidget() not in visited:
        visited.append(QApplication.focusWidget())
        qtbot.keyClick(visited[-1], Qt.Key.Key_Tab)
    landmarks = [
        header.name,
        header.states.chips[0],
        header.moral,
        window.sheet.skills_page.characteristics,
        window.sheet.skills_page.skills,
        window.sheet.actions_line.chips["search"],
        window.quick_line,
        window.difficulty.table,
        panel.form.controls["modifier"].widget,
        panel.dice_bar.button,
        window.journal_list.view,
    ]
    assert [each for each in visited if each in landmarks] == landmarks
    stops = [each.accessibleName() for each in tab_stops(window) if each.isEnabled()]
    assert [each.accessibleName() for each in visited] == stops[1:] + stops[:1]


def test_no_shortcut_is_taken_twice_or_needs_altgr_on_azerty(window):
    keys = [key.toString() for action in window.menuBar().findChildren(QAction) for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 20
    assert [key for key in keys if key[-1] in "#{[|`\\^@]}~"] == []


def _luminance(name):
    channels = QColor(name).getRgbF()[:3]
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_contrast_is_at_least_4_5(colours):
    fills = ("accent", "great", "good", "neutral", "bad", "awful")
    grounds = ("window", "card", "field", "tint", "selection", "warning")
    pairs = [(ink, ground) for ink in ("text", "muted", *fills) for ground in grounds] + [
        ("on_fill", each) for each in fills
    ]

    def contrast(pair):
        darker, lighter = sorted(_luminance(getattr(colours, name)) for name in pair)
        return (lighter + 0.05) / (darker + 0.05)

    assert [pair for pair in pairs if contrast(pair) < 4.5] == []


def test_theme_and_zoom_are_chosen_and_remembered(window, user, qtbot, launch):
    points = QApplication.font().pointSizeF()
    user.choose(window.view_menu, "Dark theme")
    user.choose(window.view_menu, "Larger text")
    window.close()
    window = launch()
    assert window.palette().window().color() == QColor(theme.DARK.window)
    assert QApplication.font().pointSizeF() == pytest.approx(points * 1.1)


def test_switching_language_keeps_the_work_and_translates_qt_too(window, user, qtbot):
    user.type(window.sheet.header.moral, "7", enter=True)
    user.type(window.quick_line, "fouille", enter=True)
    window = restyled(window, user, qtbot, "Français")
    assert window.difficulty.table.accessibleName() == "Tableau des difficultés"
    assert "Fouille" in JournalModel(window.workspace, window).index(0, 0).data()
    box = QMessageBox(QMessageBox.Icon.NoIcon, "", "", QMessageBox.StandardButton.Cancel)
    assert "Annuler" in box.buttons()[0].text()
    window.workspace.undo_stack.undo()
    assert window.sheet.header.moral.value() == 60


def test_enter_presses_the_button_in_focus(launch, qtbot):
    window = launch()
    qtbot.keyClick(window.welcome.new, Qt.Key.Key_Return)
    assert window.document.value.name == "New character"


def test_a_text_field_leaves_the_windows_shortcuts_alone(window, qtbot):
    window.roll_panels.open("test", {"skill": "Ouïe"})
    window.quick_line.setFocus()
    qtbot.keyClick(window.quick_line, Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert window.findChild(OddsExplorer).skills.skill.key() == "Ouïe"


def test_qts_own_file_dialog_is_all_french(launch, user):
    window = launch(language="fr")
    labels = user.in_dialog(
        window.choose_sheets, lambda box: [each.text() for each in box.findChildren(QLabel)]
    )
    assert {"&Dossier\u00a0:", "&Type de fichier\u00a0:"} <= set(labels)


def test_the_window_follows_the_systems_language(launch, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert launch().welcome.new.text() == "Créer mon personnage"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_players_view_fits_half_a_laptop_screen(launch, copy_of, language):
    window = launch(copy_of("maelle"), language=language)
    window.resize(683, 720)
    window.sheet.pages.setCurrentIndex(1)
    for action in ACTIONS:
        window.roll_panels.open(action, roll=True)
        QApplication.processEvents()
        QApplication.processEvents()
        assert window.size().toTuple() == (683, 720)
        assert window.roll_panels.panel.findChild(QWidget, "qt_scrollarea_hcontainer").isHidden()
    table, values = window.difficulty.table, window.difficulty.values["health"].parentWidget()
    assert table.geometry().bottom() < values.geometry().top()
    assert window.difficulty.isVisible() and not window.journal_list.isVisible()
    window.columns.tabs.setCurrentIndex(2)
    assert window.journal_list.isVisible()
    window.resize(1366, 720)
    QApplication.processEvents()
    assert window.journal_list.isVisible() and window.roll_panels.isVisible()


@pytest.mark.parametrize("zoom", [100, 110])
def test_the_mjs_window_fits_a_laptop_at_150_percent_in_french(launch, qtbot, tmp_path, zoom):
    links = write_bridge(tmp_path)
    window = launch(tmp_path, language="fr")
    qtbot.waitUntil(lambda: window.workspace.roster.is_loaded)
    window.session.restyle(zoom=zoom)
    window.workspace.fight.create("Le pont", links)
    window.roster.reveal(links[:1])
    for playing in (False, True):
        window.set_playing(playing)
        settle()
        window.resize(910, 470)
        settle()
        assert window.size().toTuple() == (910, 470)


def test_a_wound_and_the_line_that_tab_reaches_are_announced(window, user, qtbot, monkeypatch):
    heard = []
    for module in ("basics", "number_fields"):
        monkeypatch.setattr(f"ls_sheet.ui.widgets.{module}.announce", lambda _, text: heard.append(text))
    user.type(window.difficulty.values["health"], "+3", enter=True)
    window.sheet.skills_page.skills.setFocus(Qt.FocusReason.TabFocusReason)
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Space)
    line = "Marchandage, 14, 70\u00a0%"
    assert heard == ["Santé: 4 → 7", line, f"{line}, ticked"]
