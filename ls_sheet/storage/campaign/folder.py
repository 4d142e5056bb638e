"""Where things are in a campaign's folder, and how new character files get there."""

import os
import shutil
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar
from urllib.parse import quote, unquote_to_bytes

from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk.atomic import sync_folder, temporary_path, write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import free_file_name, safe_stem
from ls_sheet.storage.journal.lines import JOURNAL_FILE
from ls_sheet.storage.json.formats import CHARACTER, Format
from ls_sheet.storage.remote.folder import shared_folder
from ls_sheet.text import compose, fold

if TYPE_CHECKING:
    from ls_sheet.rules.library.entries import LibraryEntry

Named = TypeVar("Named", Character, "LibraryEntry")
CAMPAIGN = Format("ls-sheet/campaign", Campaign, 2)
CAMPAIGN_FILE = "campaign.json"
# The only part that is meant for sharing: nothing secret is ever written there.
PLAYERS = "players"
TEMPLATES = "templates"
TRASH = "trash"
OWN_NAMES = frozenset((CAMPAIGN_FILE, "rules.json", "scenes.json", TEMPLATES, TRASH))
_QUOTED = "?"

# Told how many files are done. It may raise to call the whole job off.
Progress = Callable[[int], None]


def link_of(relative: str) -> str:
    """A file's link is its path in the campaign, percent-encoded if reading it as text would change it."""
    if relative.isprintable() and compose(relative) == relative and not relative.startswith(_QUOTED):
        return relative
    return _QUOTED + quote(os.fsencode(relative))


def relative_path(link: str) -> str:
    return os.fsdecode(unquote_to_bytes(link[1:])) if link.startswith(_QUOTED) else link


def path_of(folder: Path, link: str) -> Path:
    return folder / relative_path(link)


def is_shared(link: str) -> bool:
    return relative_path(link).lower().startswith(f"{PLAYERS}/")


def is_someone_elses_table(folder: Path) -> bool:
    """A folder that an MJ shares, which is to be joined and not run as a campaign."""
    return bool(shared_folder(folder)) and not (folder / CAMPAIGN_FILE).exists()


def refuse_players_folder(folder: Path) -> None:
    """Opened as a campaign, it would be given the MJ's notes and secret rolls."""
    marks = (folder.parent / name for name in (CAMPAIGN_FILE, JOURNAL_FILE))
    if is_someone_elses_table(folder) or (folder.name.lower() == PLAYERS and any(map(os.path.exists, marks))):
        problem = msg("This folder is shared with the players. Open the campaign's folder, just above it.")
        raise UserError(located(str(folder), problem))


def taken_names(folder: Path, inside: str, reserved: Iterable[str] = ()) -> set[str]:
    """The folded names that a new file in the subfolder `inside` must avoid, those of `reserved` links too."""
    taken = set(OWN_NAMES)
    with suppress(FileNotFoundError):
        names = os.listdir(folder / inside)  # noqa: PTH208 (no Path for each of thousands)
        # Folded in one call, which is several times faster. No file name holds a NUL.
        taken.update(fold("\0".join(names)).split("\0"))
    places = (relative_path(link).rpartition("/") for link in reserved)
    return taken | {fold(name) for parent, _, name in places if parent == inside}


def add_characters(
    folder: Path,
    characters: Sequence[Character],
    inside: str = "",
    reserved: Iterable[str] = (),
    progress: Progress | None = None,
) -> list[str]:
    return add_records(folder, CHARACTER, characters, inside, reserved, progress)


def add_records(
    folder: Path,
    format: Format[Named],
    records: Sequence[Named],
    inside: str,
    reserved: Iterable[str],
    progress: Progress | None,
) -> list[str]:
    """Give each a new file, and return their links. All are added or none, and nothing is replaced."""
    target = folder / inside
    with about_file(target):
        # A campaign whose drive is gone must fail here rather than be made again elsewhere.
        target.mkdir(exist_ok=True)
        # Written where they will stay, so that they take that folder's permissions.
        staged = [temporary_path(target) for _ in records]
        try:
            for done, (path, record) in enumerate(zip(staged, records, strict=True), 1):
                write_atomically(path, format.dump(record))
                if progress:
                    progress(done)
            names = _free_names([each.name for each in records], taken_names(folder, inside, reserved))
            move_all([(path, target / name) for path, name in zip(staged, names, strict=True)])
        finally:
            for path in staged:
                with suppress(OSError):
                    path.unlink()
    return [link_of(f"{inside}/{name}" if inside else name) for name in names]


def _free_names(titles: Sequence[str], taken: set[str]) -> list[str]:
    names = []
    namesakes = Counter[str]()
    for title in titles:
        stem = fold(safe_stem(title))
        namesakes[stem] += 1
        name = free_file_name(title, taken, first=namesakes[stem])
        try:
            os.fsencode(name)
        except UnicodeEncodeError:
            # Under an ASCII locale, the system cannot spell accents.
            name = free_file_name(fold(title).encode("ascii", "ignore").decode(), taken)
        taken.add(fold(name))
        names.append(name)
    return names


def move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Move every file to a free name, or put back those already moved. Raises `OSError`."""
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            if os.path.lexists(target):
                raise FileExistsError(f"{target.name} exists")
            _move(source, target)
            done.append((source, target))
        for parent in {path.parent for move in moves for path in move}:
            sync_folder(parent)
    except BaseException:
        for source, target in reversed(done):
            with suppress(OSError):
                _move(target, source)
        raise


def _move(source: Path, target: Path) -> None:
    try:
        # The players' folder may be a link to another drive, where a rename cannot reach.
        shutil.move(source, target)
    except BaseException:
        # It copies what it cannot rename, then finds that Windows won't delete an open file either.
        with suppress(OSError):
            if source.exists():
                target.unlink()
        raise


def move_into(
    folder: Path, links: Iterable[str], inside: str, reserved: Iterable[str] = ()
) -> dict[str, str]:
    """Move character files to the subfolder `inside`. Gives the new link of each."""
    moves = {}
    with about_file(folder / inside):
        (folder / inside).mkdir(exist_ok=True)
        taken = taken_names(folder, inside, reserved)
        for link in links:
            name = free_file_name(path_of(folder, link).stem, taken)
            taken.add(fold(name))
            moves[link] = link_of(f"{inside}/{name}" if inside else name)
        move_all([(path_of(folder, old), path_of(folder, new)) for old, new in moves.items()])
    for link in filter(is_shared, moves.values()):
        _take_folder_permissions(path_of(folder, link))
    return moves


def _take_folder_permissions(path: Path) -> None:
    """A moved file keeps the permissions of where it was, so a fresh copy takes its place."""
    copy = temporary_path(path.parent)
    with suppress(OSError):
        if not path.is_symlink():
            status = path.stat()
            write_atomically(copy, path.read_bytes())
            # A renamed file is recognised by its date and size.
            os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))
            copy.replace(path)
    with suppress(OSError):
        copy.unlink()
