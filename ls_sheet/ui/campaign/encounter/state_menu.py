"""The menu that puts a state on a selection, a side or everyone, or takes it off."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.sheet.character import Character, StateKind
from ls_sheet.rules.sheet.states import new_state, state_key
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.wording.language import say, tr, trn
from ls_sheet.wording.states import state_effect, state_label

_OF_ANY_FIGHT: tuple[StateKind, ...] = ("knocked_down", "dazed", "paralysed", "fleeing")
_OF_OTHER_ACTIONS: tuple[StateKind, ...] = ("engaged", "winded", "immune")
_DURATIONS = (1, 2, 3, 5, 10)


def fill_state_menu(menu: QMenu, workspace: CampaignWorkspace, selection: Sequence[str]) -> None:
    """The selection's states come first, and each side has a submenu. A tick means that they all have it."""
    fighters = workspace.fight.fighters()
    sheets = [workspace.secrecy.shown_sheet(each.sheet) for each in fighters]
    if selection:
        _fill(menu, workspace, selection, sheets)
        menu.addSeparator()
    # Those who are set aside are somewhere else.
    there = [each for each in fighters if each.absence != "aside"]
    groups = {
        say(label): [each.link for each in there if each.participant.side == side]
        for side, label in SIDES.items()
    }
    for title, links in (groups | {tr("Everyone"): [each.link for each in there]}).items():
        if links:
            _fill(menu.addMenu(title), workspace, links, sheets)


def _fill(
    menu: QMenu, workspace: CampaignWorkspace, links: Sequence[str], table: Sequence[Character]
) -> None:
    sheets = [workspace.secrecy.shown_sheet(each.value) for each in workspace.characters.get_all(links)]
    kinds = _OF_ANY_FIGHT + _OF_OTHER_ACTIONS * any(each.rulebook.has_moral for each in sheets)
    # A table's own state that someone has is offered again, so that it is typed once.
    known = [state for each in table for state in each.states if state.kind == "custom" and not state.secret]
    present = [state for each in sheets for state in each.states]
    offered = {state_key(state): state for state in (*known, *map(new_state, kinds), *present)}
    menu.addAction(tr("A state of your own…"), partial(_ask, menu, workspace, links))
    for key, state in offered.items():
        holders = sum(state_key(each) == key for each in present)
        text = literal(shorten(state_label(state)))
        give = partial(workspace.fight.give_state, links, replace(state, id="", secret=False, counting=False))
        end = partial(workspace.fight.end_state, links, state)
        all_have_it = holders == len(sheets)
        add_choice(menu, text, end if all_have_it else give, checked=all_have_it, tip=state_effect(state))
        if 0 < holders < len(sheets):
            menu.addAction(literal(tr("Remove {name}", name=shorten(state_label(state)))), end)
    _fill_timed(menu.addMenu(tr("For a few rounds")), workspace, links)


def _fill_timed(menu: QMenu, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    """The game leaves it to the MJ to say when these states end."""
    for state in map(new_state, _OF_ANY_FIGHT):
        durations = menu.addMenu(state_label(state))
        for rounds in _DURATIONS:
            give = partial(workspace.fight.give_state, links, replace(state, turns=rounds))
            durations.addAction(trn("{count} round", "{count} rounds", rounds), give)


def _ask(menu: QMenu, workspace: CampaignWorkspace, links: Sequence[str]) -> None:
    from ls_sheet.ui.campaign.encounter.state_dialog import GroupStateDialog

    GroupStateDialog(QApplication.activeWindow() or menu, workspace, links).open()
