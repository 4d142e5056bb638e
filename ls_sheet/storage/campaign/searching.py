"""What searches and sorted lists read: the natural order of names, and the texts of an entry."""

import re
from functools import cache

from ls_sheet.records import Record
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.text import fold

_DIGITS = re.compile("[0-9]+")


def natural_order(name: str) -> str:
    """A key that puts `Garde 2` before `Garde 10`, and `Élise` before `Fanch`."""
    return _DIGITS.sub(lambda match: match[0].zfill(10), fold(name))


def written_texts(entry: Record) -> list[str]:
    """What the user wrote in an entry of a list, apart from its name: a description, a damage, a container."""
    return [text for field in _text_fields(type(entry)) if (text := getattr(entry, field))]


@cache
def _text_fields(kind: type[Record]) -> list[str]:
    texts = (name for name, field in fields_of(kind).items() if field.shape.kind is str)
    return [name for name in texts if name not in ("name", "id", "action") and not name.endswith("_id")]
