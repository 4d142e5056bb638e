"""Every JSON format that a user's file may have, for code that is handed a file of any kind."""

from typing import Any

from ls_sheet.storage.campaign.folder import CAMPAIGN
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES, Format
from ls_sheet.storage.library import ENTRY
from ls_sheet.storage.preferences import PREFERENCES

_FORMATS: tuple[Format[Any], ...] = (CHARACTER, RULES, SCENES, CAMPAIGN, ENTRY, PREFERENCES)


def format_named(name: str) -> Format[Any] | None:
    return next((each for each in _FORMATS if each.name == name), None)
