"""Which entry of one version of a list is which entry of another."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from msgspec import Struct

from ls_sheet.records import Record
from ls_sheet.text import fold

_NAMING_FIELDS = ("link", "kind", "name", "label")


class EntryKey(Struct, frozen=True):
    """Points to an entry of a list. `occurrence` counts the earlier entries of the same name."""

    id: str
    name: str
    occurrence: int = 0


def id_of(entry: Any) -> str:
    found = entry.get("id") if isinstance(entry, dict) else getattr(entry, "id", None)
    return "" if found is None else str(found)


def name_of(entry: Any) -> str | None:
    """A tag is its own name. `None` for a value with no name, such as a number or a scene's round."""
    if isinstance(entry, str):
        return entry
    if isinstance(entry, dict):
        return fold(str(entry["name"])) if "name" in entry else None
    if not isinstance(entry, Record):
        return None
    parts = [getattr(entry, field) or "" for field in _NAMING_FIELDS if field in entry.__struct_fields__]
    # A link is a file's name, in which case and accents count.
    return "/".join(parts if hasattr(entry, "link") else map(fold, parts)) if parts else None


def have_keys(*lists: Sequence[Any]) -> bool:
    """Whether every entry can be told by an id or a name. Otherwise only its place tells it."""
    return all(id_of(entry) or name_of(entry) is not None for entries in lists for entry in entries)


def entry_keys(entries: Sequence[Any]) -> list[EntryKey]:
    earlier: Counter[str] = Counter()
    found = []
    for entry in entries:
        name = name_of(entry) or ""
        found.append(EntryKey(id_of(entry), name, earlier[name]))
        earlier[name] += 1
    return found


def position_of(entries: Sequence[Any], wanted: EntryKey) -> int | None:
    by_id = [index for index, entry in enumerate(entries) if wanted.id and id_of(entry) == wanted.id]
    if len(by_id) == 1:
        return by_id[0]
    listed = entry_keys(entries)
    if wanted in listed:
        return listed.index(wanted)
    by_name = [
        index
        for index, each in enumerate(listed)
        if (each.name, each.occurrence) == (wanted.name, wanted.occurrence) and _goes_by_name(entries[index])
    ]
    return next(iter(by_id + by_name), None)


def pair_entries(first: Sequence[Any], second: Sequence[Any]) -> dict[int, int]:
    """Positions in `first` → positions in `second`, matched by id, or else by name."""
    pairs: dict[int, int] = {}
    left, right = dict(enumerate(first)), dict(enumerate(second))

    def match(key_of: Callable[[Any], Hashable]) -> None:
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for index, entry in right.items():
            if (key := key_of(entry)) is not None:
                waiting[key].append(index)
        for index, entry in list(left.items()):
            if candidates := waiting.get(key_of(entry)):
                pairs[index] = candidates.popleft()
                del left[index], right[pairs[index]]

    # Untouched entries go first, so that deleting one of two namesakes doesn't read as a change to it.
    for key_of in (id, _id_and_name, lambda entry: id_of(entry) or None, repr, _name_if_it_tells):
        if left and right:
            match(key_of)
    return pairs


def _id_and_name(entry: Any) -> Hashable:
    return (id_of(entry), name_of(entry)) if id_of(entry) else None


def _name_if_it_tells(entry: Any) -> Hashable:
    return name_of(entry) if _goes_by_name(entry) else None


def _goes_by_name(entry: Any) -> bool:
    """Two people who each add "Escalade" mean one skill. Two encounters, whose id is required, stay two."""
    if not isinstance(entry, Record) or not id_of(entry):
        return True
    required = len(entry.__struct_fields__) - len(entry.__struct_defaults__)
    return entry.__struct_fields__.index("id") >= required
