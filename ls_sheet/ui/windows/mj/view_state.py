"""Where the MJ was in a campaign, so that it reopens there."""

import msgspec
from msgspec import Struct

from ls_sheet.app.campaign.filtering import Filter
from ls_sheet.app.notebook.targets import FIRST_PAGE, Target
from ls_sheet.rules.journal.entries import now
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.ui.windows.mj.layout import SCENARIO, CampaignLayout


class CampaignViewState(Struct, frozen=True):
    folder: str = ""
    filter: Filter = Filter()
    sorted_by: str = "name"
    descending: bool = False
    selection: tuple[str, ...] = ()
    current: str = ""
    encounter: str = ""
    lock: str = ""
    playing: bool = False
    tool: int = 0
    masked: bool = False
    group_action: str = ""
    secret_rolls: bool = False
    real_dice_for_players_only: bool = False
    # When this was noted. The Secret switch lasts no longer than its evening.
    time: str = ""
    column_widths: dict[str, float] = {}
    # Whether the scenario was being written, and its open page.
    writing: bool = False
    page: Target = FIRST_PAGE


def current_state(window: CampaignLayout) -> CampaignViewState:
    workspace, group, locks = window.workspace, window.group_holder.built, window.locks_page.built
    return CampaignViewState(
        workspace.folder.as_uri(),
        window.roster.filter,
        *window.roster.table.sorting(),
        tuple(window.selection()[:MAX_SHEETS]),
        window.current_link(),
        workspace.fight.encounter.id if workspace.fight.encounter else "",
        locks.picker.key() if locks else window.first_lock,
        # Not if play is in view only to make room for a private roll.
        not workspace.secrecy.preparing,
        window.tools.currentIndex(),
        workspace.secrecy.masked,
        group.action.id if group else window.first_group_action,
        workspace.secrecy.rolling,
        workspace.roller.players_only,
        now(),
        window.roster.table.widths,
        window.moments.currentIndex() == SCENARIO,
        Target(*window.scenario.page.place),
    )


def state_text(state: CampaignViewState) -> str:
    return msgspec.json.encode(state).decode()


def read_state(text: str, folder: str) -> CampaignViewState | None:
    """`None` for another campaign's state, or one that cannot be read."""
    try:
        state = msgspec.json.decode(text, type=CampaignViewState)
    except msgspec.DecodeError:
        return None
    return state if state.folder == folder else None


def restore_panels(window: CampaignLayout, state: CampaignViewState) -> None:
    """What needs no roster, and so can be done before the window shows."""
    window.workspace.secrecy.set_masked(state.masked)
    window.first_group_action, window.first_lock = state.group_action, state.lock
    window.workspace.secrecy.set_rolling(
        state.secret_rolls and window.workspace.stage.evening.holds(state.time)
    )
    if state.encounter != current_state(window).encounter:
        window.workspace.fight.choose(state.encounter)
    window.workspace.roller.set_players_only(state.real_dice_for_players_only)
    window.scenario.open(state.page)
    window.set_playing(state.playing)
    if state.writing:
        window.show_page()
    window.tools.setCurrentIndex(state.tool)
    window.roster.table.sort_by(state.sorted_by, state.descending)
    window.roster.table.set_widths(state.column_widths)


def restore_selection(window: CampaignLayout, state: CampaignViewState) -> None:
    window.roster.set_filter(state.filter)
    window.roster.table.select(state.selection, state.current)
    window.visit(state.current)
