"""The first release kept the changes that a file refused as a draft, with no word of which file that was."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.storage.campaign.folder import TEMPLATES, TRASH
from ls_sheet.storage.disk.folders import drafts_folder
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.preferences import load_preferences, path_of_uri
from ls_sheet.storage.rescue import RELEASED_ENDING, Rescue, RescueNote, released_rescues
from ls_sheet.storage.versions.revisions import first_version
from ls_sheet.storage.versions.tracked import TrackedFile


def adopt_released_rescues() -> None:
    """Make each such draft a `Rescue` of its file. One whose file is unknown becomes an ordinary draft."""
    for draft in released_rescues():
        with suppress(UserError, OSError):
            rescued = CHARACTER.read(draft).value
            if original := _original_of(rescued):
                # A lineage shared with nothing: the merge then takes nothing away, and asks where they differ.
                lineage = first_version(rescued, new_id(), 2).lineage
                note = RescueNote(original.as_uri(), CHARACTER.name, rescued.name)
                Rescue(note).keep(CHARACTER.dump(rescued, lineage))
                draft.unlink()
            else:
                draft.rename(draft.with_name(draft.name.replace(RELEASED_ENDING, ".json")))


def _original_of(rescued: Character) -> Path | None:
    """The one file that has its id, or else its name and no id. Among several, none is guessed."""
    sheets = [(path, sheet) for path in dict.fromkeys(_recent_files()) if (sheet := _last_seen_in(path))]
    found = [path for path, sheet in sheets if sheet.id and sheet.id == rescued.id] or [
        path for path, sheet in sheets if not sheet.id and sheet.name == rescued.name
    ]
    return found[0] if len(found) == 1 else None


def _recent_files() -> Iterator[Path]:
    preferences = load_preferences()
    uris = (*preferences.open_sheets, preferences.campaign, *preferences.recent)
    for place in map(path_of_uri, filter(None, uris)):
        if place.is_dir():
            yield from place.glob("*.json")
            yield from (each for each in place.glob("*/*.json") if each.parent.name not in (TEMPLATES, TRASH))
        elif place.parent != drafts_folder():
            yield place


def _last_seen_in(path: Path) -> Character | None:
    try:
        return CHARACTER.read(path).value
    except UserError:
        return TrackedFile(path, CHARACTER).last_known()
