"""Both windows fit a laptop's screen with the fonts and sizes that desktops come with."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QFont, QFontDatabase

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.ui.journal.browser import JournalBrowser
from ls_sheet.ui.widgets import theme
from tests.fighters import write_bridge
from tests.ui.settling import settle

# A screen of 1366x768, less a panel and a title bar: half of it, and all of it at 150 %.
HALF, AT_150 = (683, 705), (910, 445)


@pytest.fixture(params=[("DejaVu Sans", 11), ("DejaVu Sans", 12), ("Noto Sans", 11)], ids=str)
def system_font(request, qapp):
    family, points = request.param
    if family not in QFontDatabase.families():
        pytest.skip(f"{family} is not installed")
    usual = theme._system_font or qapp.font()
    theme._system_font = QFont(family, points)
    yield
    theme._system_font = usual
    theme.apply_theme(qapp, theme.LIGHT)


def assert_fits(window, qtbot, size, *parts):
    window.resize(*size)
    settle()
    assert window.size().toTuple() == size
    for part in parts:
        assert part.visibleRegion().boundingRect() == QRect(0, 0, *part.size().toTuple()), part


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_players_window_fits(system_font, launch, qtbot, language):
    window = launch(language=language)
    window.open_example()
    assert_fits(window, qtbot, HALF, window.sheet, window.difficulty, window.roll_panels)
    qtbot.waitUntil(lambda: window.sheet.area.widget().width() <= window.sheet.area.viewport().width())
    assert window.difficulty.width() >= window.difficulty.minimumSizeHint().width()
    window.banners.notify("A message")
    assert_fits(window, qtbot, AT_150, window.sheet, window.roll_panels, window.quick_line)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_mjs_window_fits_with_every_chip_on(system_font, launch, qtbot, tmp_path, language):
    links = write_bridge(tmp_path)
    window = launch(tmp_path, language=language)
    workspace = window.workspace
    workspace.roster.finish_loading()
    workspace.fight.create("Le pont", links)
    window.roster.reveal(links[:1])
    workspace.sharing.share()
    workspace.secrecy.set_masked(True)
    workspace.secrecy.set_rolling(True)
    window.rules_chip.show()
    window.scenes_chip.show()
    window.banners.notify("A message")
    assert_fits(window, qtbot, AT_150, window.roster, window.sheet, window.table.ask_button)
    window.set_playing(True)
    assert_fits(window, qtbot, AT_150, window.encounter, window.fighter)
    with workspace.secrecy.switched_off():
        blow = Request(ACTIONS["attack"], tuple(workspace.characters.get_all(links[:2])), {"weapon": "Épée"})
        workspace.roller.roll([blow], [9, 8])
    assert_fits(window, qtbot, AT_150, window.encounter, window.fighter.attack_button, window.blow)
    assert window.encounter.table.verticalScrollBar().maximum() == 0
    window.tools.setCurrentWidget(window.journal_list)
    assert_fits(window, qtbot, AT_150, window.encounter, window.journal_list)
    assert_fits(window, qtbot, (1366, 705), window.party, window.blow, window.journal_list)
    assert window.side.currentWidget() is window.journal_list and window.tools.count() == 4
    workspace.secrecy.set_rolling(False)
    requests, players = workspace.sharing.host.requests, workspace.characters.get_all(links[:2])
    for _ in range(3):
        asked = requests.draft(
            ACTIONS["test"], players, {"skill": "Vue"}, context="", rival=None, secret_target=False
        )
        requests.ask(*asked, None)
    assert len(window.table.lines) == 3
    window.resize(*AT_150)
    settle()
    assert_fits(window, qtbot, AT_150, window.table, window.blow)
    window.roll_panels.open("test", roll=True)
    window.side_dialogs.browse_journal()
    browser = window.findChild(JournalBrowser)
    assert_fits(browser, qtbot, AT_150, browser.outcome, browser.entries.table, browser.entries.comment)
