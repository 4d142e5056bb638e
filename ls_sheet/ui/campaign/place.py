"""Where the MJ was in a campaign, so that it reopens there."""

from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from PySide6.QtCore import Qt

from ls_sheet.rules.declaration import MAX_SHEETS
from ls_sheet.ui.campaign.columns import COLUMN_AT, COLUMNS
from ls_sheet.ui.campaign.roster_model import Filter

if TYPE_CHECKING:
    from ls_sheet.ui.campaign.window import CampaignWindow


class Place(Struct, frozen=True):
    folder: str = ""
    filter: Filter = Filter()
    sorted_by: str = "name"
    descending: bool = False
    selection: tuple[str, ...] = ()
    current: str = ""
    encounter: str = ""
    lock: str = ""
    tabs: tuple[int, int] = (0, 0)
    masked: bool = False
    group_action: str = ""
    group_secret: bool = False


def place_of(window: "CampaignWindow") -> Place:
    workspace, header = window.workspace, window.roster.table.horizontalHeader()
    return Place(
        workspace.folder.as_uri(),
        window.roster.filter,
        COLUMNS[header.sortIndicatorSection()].key,
        header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        tuple(window.selection()[:MAX_SHEETS]),
        window.current_link(),
        workspace.encounter.id if workspace.encounter else "",
        window.locks.picker.key(),
        (window.tools.currentIndex(), window.records.currentIndex()),
        workspace.masked,
        window.group.action.id,
        window.group.secret.isChecked(),
    )


def place_text(place: Place) -> str:
    return msgspec.json.encode(place).decode()


def read_place(text: str, folder: str) -> Place | None:
    """`None` for another campaign's place, or one that cannot be read."""
    try:
        place = msgspec.json.decode(text, type=Place)
    except msgspec.DecodeError:
        return None
    return place if place.folder == folder else None


def restore_panels(window: "CampaignWindow", place: Place) -> None:
    """What needs no roster, and so can be done before the window shows."""
    window.workspace.set_masked(place.masked)
    window.group.action_box.set_key(place.group_action)
    window.group.secret.setChecked(place.group_secret)
    window.locks.picker.set_key(place.lock)
    window.workspace.choose_encounter(place.encounter)
    window.tools.setCurrentIndex(place.tabs[0])
    window.records.setCurrentIndex(place.tabs[1])
    order = Qt.SortOrder.DescendingOrder if place.descending else Qt.SortOrder.AscendingOrder
    window.roster.table.sortByColumn(COLUMN_AT.get(place.sorted_by, 0), order)


def restore_selection(window: "CampaignWindow", place: Place) -> None:
    window.roster.set_filter(place.filter)
    window.roster.table.select(place.selection, place.current)
    window.visit(place.current)
