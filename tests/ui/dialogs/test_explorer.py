import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QApplication, QToolTip

from ls_sheet.rules.sheet.character import Criterion, Difficulty, State
from ls_sheet.ui.dialogs.explorer.dialog import OddsExplorer
from ls_sheet.wording.numbers import percent


def told(chart):
    return " ".join(chart.accessibleDescription().split())


@pytest.fixture
def explorer(window, user):
    window.roll_panels.open("test", {"skill": "Marchandage"})
    user.choose(window.roll_menu, "Odds explorer…")
    return window.findChild(OddsExplorer)


def test_it_opens_on_the_panels_skill_and_the_sheets_row(explorer):
    page = explorer.skills
    assert not explorer.isModal()
    assert (page.skill.currentText(), page.score.value(), page.row.currentText()) == (
        "Marchandage",
        14,
        "x2 · 1D20 sf.19+",
    )
    assert "Modifier 0, x1 70 %, x2 70 %" in told(page.success)


def test_the_charts_agree_with_the_odds_command(explorer, user, cli):
    page = explorer.skills
    user.pick(page.skill, "Discrétion")
    user.type(page.modifier, "-4")
    odds = cli("odds", "test", "maelle.json", "skill=Discrétion", "modifier=-4", "--json").json["odds"]
    for outcome, chance in odds.items():
        drawn = sum(bar.chance for bar in page.totals.bars if bar.outcome == outcome)
        assert drawn == pytest.approx(chance, abs=0.01)
    assert f"x2\u2002{percent(odds['fumble'])}" in page.fumble.tip(-4)
    assert "Fumble (24+)" in told(page.totals)


def test_a_click_on_a_curve_sets_the_modifier(explorer, qtbot):
    chart = explorer.skills.success
    chart.grab()
    qtbot.mouseClick(chart, Qt.MouseButton.LeftButton, pos=QPoint(round(chart.x_of(-3)), chart.height() // 2))
    assert explorer.skills.modifier.value() == -3
    assert "≤ 11." in explorer.skills.note.text()


def test_pointing_at_a_bar_gives_its_figures(explorer):
    chart = explorer.skills.totals
    chart.grab()
    point = QPoint(round(chart.x_of(7)), chart.height() // 2)
    QApplication.sendEvent(chart, QHelpEvent(QEvent.Type.ToolTip, point, chart.mapToGlobal(point)))
    assert "Total 7\n5\u00a0% Success" in QToolTip.text()
    QToolTip.hideText()


def test_crafting_has_no_fumble_chart(explorer, user):
    user.pick(explorer.skills.skill, "Bijoux/Colliers/Rivière")
    assert explorer.skills.score.value() == 13
    assert not explorer.skills.fumble.isVisible()
    assert "Critical" not in told(explorer.skills.totals)


def test_it_follows_the_sheet_and_the_house_rules(explorer, window):
    page = explorer.skills
    window.document.edit("Wound", lambda sheet: replace(sheet, difficulty=Difficulty(Criterion(45))))
    assert page.row.currentText() == "x5 · 1D20 sf.4+"
    window.workspace.set_rules(replace(window.workspace.rules, difficulty_limits=(18, 13)))
    assert page.row.currentText() == "x2 · 1D20 sf.13+"
    assert "x3" not in told(page.success)


@pytest.mark.parametrize("score", ["-9999", "0", "9999"])
def test_any_bare_score_is_drawn_without_a_sheet(window, user, score):
    explorer = OddsExplorer(window.workspace, None, window)
    explorer.show()
    user.type(explorer.skills.score, f"={score}")
    explorer.grab()
    assert f"≤ {score.replace('-', '−')}." in explorer.skills.note.text()


def test_free_dice_against_a_total(explorer, user, qtbot):
    page = explorer.dice
    explorer.tabs.setCurrentIndex(1)
    user.type(page.dice, "2d6+1")
    user.type(page.target, "11")
    qtbot.waitUntil(lambda: "Success (11+) 16.7 %" in told(page.totals))
    assert "Total 11, 16.7 %" in told(page.reaching)
    assert page.note.text() == "The mean total is 8."


@pytest.mark.parametrize(("dice", "lowest"), [("5", 5), ("1d1000", 1), ("1d4-1000000", -999999)])
def test_odd_dice_are_drawn(explorer, user, qtbot, dice, lowest):
    explorer.tabs.setCurrentIndex(1)
    explorer.dice.dice.setText(dice)
    qtbot.waitUntil(lambda: [bar.lowest for bar in explorer.dice.totals.bars[:1]] == [lowest])
    explorer.grab()
    assert f"{abs(lowest)}, 100 %" in told(explorer.dice.reaching)


def test_bad_dice_show_their_reason_instead_of_stale_charts(explorer, user, qtbot):
    explorer.tabs.setCurrentIndex(1)
    user.type(explorer.dice.dice, "2d6+")
    qtbot.waitUntil(lambda: "character 5" in explorer.dice.problem.text())
    assert not explorer.dice.totals.isVisible()


def test_the_mask_takes_a_secret_state_out_of_the_score_at_once(window, explorer):
    cursed = (State("custom", value=-4, name="Maudite", secret=True),)
    window.document.edit("", lambda sheet: replace(sheet, states=cursed))
    assert explorer.skills.score.value() == 10
    window.workspace.secrecy.set_masked(True)
    assert explorer.skills.score.value() == 14
