"""What the roll panel keeps in view, and how it tells an earlier result from a new one."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QScrollBar

from ls_sheet.rules.sheet.character import SavedRoll, Skill
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from tests.ui.settling import settle


def is_whole(widget):
    return widget.isVisible() and widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize(
    ("action", "given", "faces"),
    [
        ("test", {"skill": "Discrétion"}, (1, 2)),
        ("attack", {}, (1, 2, 3)),
        ("craft", {"material": ("Bois",), "object": ("Bijoux",)}, (12,)),
        ("opposed", {}, (12, 3)),
    ],
)
def test_a_laptop_shows_the_modifier_the_button_and_the_result_at_once(launch, user, action, given, faces):
    window = launch()
    window.resize(1366, 705)
    window.open_example()
    panel = window.roll_panels.open(action, given)
    settle()
    place = panel.dice_bar.button.mapTo(window, QPoint())
    user.roll_real(panel.dice_bar, *faces)
    settle()
    parts = (panel.form.controls["modifier"].widget, panel.dice_bar.button, panel.result_view)
    assert [is_whole(each) for each in parts] == [True] * 3
    assert panel.dice_bar.button.mapTo(window, QPoint()) == place


def test_an_earlier_result_never_looks_new(window, user):
    panel = window.roll_panels.open("fright")
    user.roll_real(panel.dice_bar, 99)
    result = panel.result_view
    assert result.verdict.isVisible()
    window.roll_panels.open("search")
    window.roll_panels.open("fright")
    assert not result.verdict.isVisible() and not result.dice.isVisible()
    assert result.caption.text().startswith("Earlier roll")
    user.roll_real(panel.dice_bar, 99)
    assert result.verdict.isVisible()
    user.click(panel.dice_bar.button)
    assert panel.dice_bar.is_asking and not result.verdict.isVisible()


def test_one_die_has_no_histogram(window):
    chart = window.roll_panels.open("dice", {"expr": "2d6"}).preview.totals
    tall = chart.height()
    window.roll_panels.open("dice", {"expr": "1d20+3"})
    assert chart.height() < tall / 3 and chart.accessibleDescription().startswith("4 – 23")


def test_a_player_cannot_call_a_lock_inviolable(window):
    assert set(window.roll_panels.open("lockpick").form.controls) == {"target", "modifier"}


def test_rolling_an_object_keeps_the_material_that_was_picked(window):
    rolls, panels = window.workspace.journal, window.roll_panels
    panels.preview("craft", {"material": ("Bois",)})
    panels.preview("craft", {"object": ("Bijoux",)})
    panels.open_row("craft", {"object": ("Bijoux",)})
    assert rolls.rolls[0].subject == "Bijoux, Bois"
    panels.open_row("craft", {"material": "Métal"})
    assert rolls.rolls[0].subject == "Métal"


@pytest.mark.parametrize(
    ("action", "given", "faces"),
    [("power", {"power": "Soin"}, (5, 4)), ("attack", {}, (1, 2, 3)), ("test", {"skill": "Vue"}, (1, 2))],
)
def test_the_whole_legend_stays_in_view_under_a_result(window, user, action, given, faces):
    window.open_example()
    healing = SavedRoll("Soin", action="test", inputs={"skill": "Vue"}, cost="fatigue +1", effect="hp +1d6")
    window.document.edit("", lambda sheet: replace(sheet, saved_rolls=(healing,)))
    panel = window.roll_panels.open(action, given)
    user.roll_real(panel.dice_bar, *faces)
    settle()
    assert is_whole(panel.result_view) and is_whole(panel.preview.bar)


@pytest.mark.parametrize("height", [600, 650, 740])
def test_nothing_on_the_sheet_moves_when_a_blow_s_card_comes(window, user, height):
    window.resize(1366, height)
    window.open_example()
    more = tuple(Skill(f"Art {n}", 5) for n in range((height - 560) // 12))
    window.document.edit("", lambda sheet: replace(sheet, skills=sheet.skills + more))
    panel, sheet = window.roll_panels.open("attack"), window.sheet

    def places():
        settle()
        parts = (sheet.header.status, sheet.actions_line, *sheet.findChildren(EntryList))
        return [(each.isVisible(), each.mapTo(window, QPoint()), each.size()) for each in parts]

    before = places()
    user.roll_real(panel.dice_bar, 1, 2, 3)
    assert places() == before and is_whole(window.blow)
    window.close_tab(0)
    window.tabs.setCurrentIndex(0)
    settle()
    assert is_whole(window.blow)


@pytest.mark.parametrize("action", ["attack", "opposed", "craft"])
def test_a_short_panel_has_one_scroll_bar_and_its_button_stays_put(window, action):
    window.resize(1020, 520)
    window.open_example()
    panel = window.roll_panels.open(action, {"material": ("Bois",)} if action == "craft" else {})
    settle()
    place = panel.dice_bar.button.mapTo(window, QPoint())
    panel.roll()
    settle()
    assert sum(each.isVisible() for each in panel.findChildren(QScrollBar)) == 1
    assert panel.dice_bar.button.mapTo(window, QPoint()) == place
