"""Which character of a campaign an imported one stands for, even if it was renamed since its import."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from ls_sheet.rules.sheet.character import new_id
from ls_sheet.text import fold

_MARK_LENGTH = 10


class Known(NamedTuple):
    """A character of the campaign that an import may update."""

    link: str
    name: str
    id: str = ""


def imported_id(name: str) -> str:
    """A new id that starts with a mark of this name. A renamed character keeps its id, and a copy gets another."""
    return _mark(name) + new_id()[_MARK_LENGTH:]


def counterparts(names: Sequence[str], known: Iterable[Known]) -> list[Known | None]:
    """For each name, the character who has it, or else one who was imported under it. Each serves once."""
    by_name: dict[str, list[Known]] = {}
    by_mark: dict[str, list[Known]] = {}
    ordered = sorted(known, key=lambda each: (len(each.link), each.link), reverse=True)
    for each in ordered:
        by_name.setdefault(fold(each.name), []).append(each)
    found = [same.pop() if (same := by_name.get(fold(name))) else None for name in names]
    taken = set(found)
    for each in ordered:
        if each not in taken:
            by_mark.setdefault(each.id[:_MARK_LENGTH], []).append(each)
    return [
        namesake or (renamed.pop() if (renamed := by_mark.get(_mark(name))) else None)
        for name, namesake in zip(names, found, strict=True)
    ]


def _mark(name: str) -> str:
    return blake2b(fold(name).encode(errors="replace"), digest_size=_MARK_LENGTH // 2).hexdigest()
