import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.states import new_state, with_states
from ls_sheet.ui.sheet.action_chips import ActionChips
from tests.ui.settling import settle


@pytest.mark.parametrize("width", [1366, 683])
def test_states_never_push_the_sheet_down(window, user, width):
    window.resize(width, 705)
    settle()
    header = window.sheet.header
    height, kinds = (
        header.height(),
        ("off_balance", "winded", "paralysed", "knocked_down", "dazed", "engaged"),
    )
    for kind in kinds:
        window.document.edit("", lambda sheet, kind=kind: with_states(sheet, [new_state(kind)], []))
        settle()
        assert header.height() == height
    hidden = next(chip for chip in header.states.chips if chip.isHidden())
    user.choose(header.states.line.more.menu(), hidden.accessibleName())
    assert len(window.document.value.states) == len(kinds) - 1


@pytest.mark.parametrize(("game", "has_menu"), [("lights_and_shadows", False), ("other_actions", True)])
def test_only_a_game_of_many_actions_has_a_button_for_them_all(window, game, has_menu):
    window.document.edit("", lambda sheet: replace(sheet, game=game))
    settle()
    assert window.sheet.findChild(ActionChips).more.isVisible() == has_menu
