import pytest

from ls_sheet.rules.sheet.edits import with_criterion_moved


def wounds(window):
    return window.document.value.difficulty.health.value


def wound(window):
    window.document.edit("Wound", lambda sheet: with_criterion_moved(sheet, "health", 6))


@pytest.fixture
def undo(window):
    return next(each for each in window.edit_menu.actions() if each.text().startswith("Undo")).trigger


def test_it_says_what_it_undid_and_offers_to_withdraw_the_roll_instead(window, user, undo):
    before = wounds(window)
    wound(window)
    window.roll_panels.open_row("test", {"skill": "Vue"})
    undo()
    assert window.banners.texts() == ["Undone: “Wound”. The last roll still stands."]
    assert wounds(window) == before
    user.press(window.banners, "Withdraw the roll instead")
    assert (wounds(window), window.workspace.journal.rolls[0].withdrawn) == (before + 6, True)
    assert not window.banners.texts() and not window.roll_panels.panel.result_view.isVisible()


def test_with_nothing_to_undo_it_still_offers_to_withdraw(window, user, undo):
    window.roll_panels.open_row("test", {"skill": "Vue"})
    undo()
    user.press(window.banners, "Withdraw the roll")
    assert window.workspace.journal.rolls[0].withdrawn


def test_an_edit_after_the_roll_is_undone_without_a_word(window, undo):
    window.roll_panels.open_row("test", {"skill": "Vue"})
    wound(window)
    undo()
    assert not window.banners.texts()
