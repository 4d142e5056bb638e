"""Deleted characters wait in the campaign's trash: one dated folder for each deletion."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import TRASH, link_of, move_all, path_of, relative_path, taken_names
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import free_file_name
from ls_sheet.text import fold

_STAMP = "%Y-%m-%d %H.%M.%S.%f"


class Discarded(Struct, frozen=True):
    """A file in the trash. `link` is where the file was, and `path` where it is now."""

    link: str
    path: Path
    time: datetime | None


def discard(folder: Path, links: Iterable[str]) -> list[Discarded]:
    """Move these files to the trash, all or none. One that is already gone is skipped."""
    now = datetime.now()
    batch = folder / TRASH / now.strftime(_STAMP)
    items = [Discarded(link, path_of(batch, link), now) for link in links if path_of(folder, link).exists()]
    with about_file(folder / TRASH):
        for parent in {item.path.parent for item in items}:
            parent.mkdir(parents=True, exist_ok=True)
        move_all([(path_of(folder, item.link), item.path) for item in items])
    return items


def discarded(folder: Path) -> list[Discarded]:
    """Latest deletion first."""
    items: list[Discarded] = []
    with suppress(OSError):
        for batch in sorted((folder / TRASH).iterdir(), reverse=True):
            files = sorted(path for path in batch.rglob("*") if path.suffix.lower() == ".json")
            time = _time_of(batch)
            items += (Discarded(link_of(path.relative_to(batch).as_posix()), path, time) for path in files)
    return items


def reserved_links(folder: Path, campaign: Campaign) -> set[str]:
    """A newcomer must not inherit the notes, encounters or history of a character that is gone."""
    return campaign.links() | {item.link for item in discarded(folder)}


def recover(folder: Path, items: Sequence[Discarded]) -> list[str]:
    """Put files back where they were, or under a free name if another took the place. Gives their links."""
    links = []
    taken: dict[str, set[str]] = {}
    with about_file(folder / TRASH):
        for item in items:
            inside, slash, name = relative_path(item.link).rpartition("/")
            if inside not in taken:
                (folder / inside).mkdir(exist_ok=True)
                taken[inside] = taken_names(folder, inside)
            # Two names that fold alike may have stood side by side, so only a real clash renames.
            if path_of(folder, item.link).exists() or item.link in links:
                name = free_file_name(item.path.stem, taken[inside])
            taken[inside].add(fold(name))
            links.append(link_of(inside + slash + name))
        move_all([(item.path, path_of(folder, link)) for item, link in zip(items, links, strict=True)])
    for parent in {item.path.parent for item in items}:
        _remove_if_empty(parent, folder)
    return links


def _remove_if_empty(emptied: Path, folder: Path) -> None:
    with suppress(OSError):
        while emptied != folder:
            emptied.rmdir()
            emptied = emptied.parent


def _time_of(batch: Path) -> datetime | None:
    try:
        return datetime.strptime(batch.name, _STAMP)
    except ValueError:
        return None
