"""Coming to a table: the sheets that wait there, and bringing one's own."""

from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.messages import UserError
from ls_sheet.rules.remote.calls import MAX_PLAYERS
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.campaign.folder import taken_names
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import free_file_name
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import TABLE
from ls_sheet.storage.remote.pages import claimed
from ls_sheet.storage.versions.conflict_copies import original_names


class Place(Struct, frozen=True):
    """A sheet in a table's folder. `player` is empty for a sheet that nobody has played at this table."""

    path: Path
    name: str
    player: str


def places(folder: Path) -> list[Place]:
    """The unclaimed first. A link could lead out of the folder, and is left out."""
    players, found = claimed(folder / TABLE), []
    paths = sorted(each for each in folder.glob("*.json") if not each.is_symlink())
    for path in paths[: 2 * MAX_PLAYERS]:
        with suppress(UserError):
            if not any(path.with_name(name) in paths for name in original_names(path.name)):
                sheet = with_ids(CHARACTER.read(path).value)
                found.append(Place(path, sheet.name, players.get(sheet.id, "")))
    return sorted(found, key=lambda place: bool(place.player))


def bring(characters: OpenDocuments, document: SheetDocument, folder: Path) -> None:
    """The sheet goes on in a new file at the table. Its old file stays as it is. Raises `UserError`."""
    document.file.flush()
    with about_file(folder):
        name = free_file_name(document.name, taken_names(folder, ""))
    characters.save_as(document, folder / name, is_move=True)
