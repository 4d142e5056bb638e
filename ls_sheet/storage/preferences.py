"""What the window remembers from one start to the next."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, ClassVar, Literal
from urllib.parse import unquote_to_bytes

from msgspec import Meta
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import Record
from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.storage.json.formats import Format, TooNew
from ls_sheet.storage.versions.closed_files import merge_conflict_copies

MIN_ZOOM = 70
MAX_ZOOM = 200
MAX_RECENT = 10


class Preferences(Record, frozen=True):
    language: Literal["system", "fr", "en"] = "system"
    theme: Literal["system", "light", "dark"] = "system"
    zoom: Annotated[int, Meta(ge=MIN_ZOOM, le=MAX_ZOOM)] = 100
    real_dice: bool = False
    # How rolls were last copied.
    copy_markup: Literal["text", "markdown", "bbcode"] = "text"
    copy_brief: bool = False
    # Paths are file URIs: reading tidies accents in text, which would change a path.
    recent: tuple[str, ...] = ()
    open_sheets: tuple[str, ...] = ()
    current_sheet: str = ""
    # The campaign that was open at the last close, if any.
    campaign: str = ""
    # Qt's own saved geometry and splitter states, in base64, by widget.
    layout: dict[str, str] = {}

    lenient_keys: ClassVar = (
        *("language", "theme", "zoom", "real_dice", "copy_markup", "copy_brief"),
        *("recent", "open_sheets", "current_sheet", "campaign", "layout"),
    )


PREFERENCES = Format("ls-sheet/preferences", Preferences)
_FILE = "preferences.json"


def path_of_uri(uri: str) -> Path:
    """The reverse of `Path.as_uri`, without the start-up cost of `urllib.request`."""
    text = os.fsdecode(
        unquote_to_bytes(uri.removeprefix("file:").removeprefix("//" if uri.startswith("file:///") else ""))
    )
    return Path(text[1:] if os.name == "nt" and text[2:3] == ":" else text)


def with_rename(preferences: Preferences, old: Path, new: Path) -> Preferences:
    """Recent files follow what was renamed, which may be a folder above `old` that holds others of them."""
    while old.name and old.name == new.name and not os.path.lexists(old.parent):
        old, new = old.parent, new.parent

    def followed(uri: str) -> str:
        path = path_of_uri(uri)
        return (new / path.relative_to(old)).absolute().as_uri() if path.is_relative_to(old) else uri

    return replace(preferences, recent=tuple(dict.fromkeys(map(followed, preferences.recent))))


def load_preferences() -> Preferences:
    """Preferences are a convenience: a missing or damaged file means the defaults."""
    merge_conflict_copies(data_folder() / _FILE, PREFERENCES)
    try:
        return PREFERENCES.read(data_folder() / _FILE).value
    except UserError:
        return Preferences()


def save_preferences(preferences: Preferences) -> None:
    path = data_folder() / _FILE
    try:
        PREFERENCES.read(path)
    except TooNew:
        return
    except UserError:
        pass
    with suppress(UserError, OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        PREFERENCES.write(path, preferences)
