"""What a new player sees of the window: only what this moment needs, and nothing that jumps."""

from functools import partial

import pytest
from PySide6.QtCore import QPoint

from tests.ui.settling import settle


def side(window):
    settle()
    parts = (window.difficulty, window.roll_panels, window.journal_list, window.columns.tabs)
    return [each.isVisible() for each in parts]


@pytest.mark.parametrize(("game", "has_table"), [("Lights and Shadows", True), ("Autres actions", False)])
def test_no_game_s_dice_show_before_the_game_is_chosen(window, user, game, has_table):
    window.resize(1366, 740)
    window.new_sheet()
    assert not any(side(window))
    window.tabs.step(-1)
    assert any(side(window))
    window.tabs.step(1)
    assert not any(side(window))
    user.press(window.sheet, game)
    assert side(window) == [has_table, True, True, False]


def test_dice_can_be_rolled_before_the_game_is_chosen(window, user):
    window.new_sheet()
    user.type(window.quick_line, "2d6", enter=True)
    assert window.roll_panels.panel.result_view.isVisible()


@pytest.mark.parametrize("size", [(1366, 740), (1020, 520)])
def test_a_message_moves_no_button(window, size):
    window.resize(*size)

    def places():
        settle()
        parts = (window.sheet.actions_line, window.quick_line, window.journal_list)
        return [(each.mapTo(window, QPoint()), each.size()) for each in parts]

    before = places()
    window.banners.notify("Done.")
    assert places() == before and window.banners.isVisible()


def test_a_message_stays_in_view_in_a_narrow_window_and_with_no_sheet(window):
    window.resize(1366, 740)
    window.banners.post("key", "Look.")
    resizes = [partial(window.resize, width, 740) for width in (700, 1366)]
    for change in (*resizes, *[partial(window.close_tab, 0)] * len(window.sheets())):
        change()
        settle()
        assert window.banners.visibleRegion().boundingRect() == window.banners.rect()
    assert window.welcome


def test_a_copy_says_that_it_is_done(window, user):
    user.choose(window.file_menu, "Copy as BBCode (forums)")
    assert window.banners.texts() == ["Copied. Paste it into your message."]


@pytest.mark.parametrize("game", ["lights_and_shadows", "other_actions"])
def test_the_quick_line_s_examples_work_in_the_sheet_s_game(window, user, game):
    window.open_example(game)
    *examples, _ = window.quick_line.placeholderText().partition(": ")[2].split(", ")
    for example in examples:
        user.type(window.quick_line, example, enter=True)
    assert len(window.workspace.journal.rolls) == 2 and window.banners.texts() == []


def test_the_games_are_offered_as_one_choice_of_three(window):
    menu = window.sheet.header.more.menu()
    menu.aboutToShow.emit()
    choices = [each for each in menu.actions() if each.isCheckable()]
    assert [each.actionGroup().isExclusive() for each in choices] == [True] * 3
