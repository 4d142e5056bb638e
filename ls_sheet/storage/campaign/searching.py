"""What a search reads: `fold`, natural order and the texts of an entry, fast enough for a whole roster."""

import re
from functools import cache

from ls_sheet.records import Record
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.text import fold

_WESTERN = [fold(letter) or " " for letter in bytes(range(256)).decode("cp1252", "replace")]
# Letters that fold to one ASCII letter go through a byte table. The few others stay, for a second pass.
_TABLE = bytes(
    ord(plain) if len(plain) == 1 and plain.isascii() else code for code, plain in enumerate(_WESTERN)
)
_LEFT_OVER = re.compile("[\x80-\xff]")
_DIGITS = re.compile("[0-9]+")


def searchable(text: str) -> str:
    """Holds the same words as `fold(text)`, though its spaces may differ."""
    try:
        plain = text.encode("cp1252").translate(_TABLE).decode("latin-1")
    except UnicodeEncodeError:
        return fold(text)
    return plain if plain.isascii() else _LEFT_OVER.sub(lambda match: _WESTERN[ord(match[0])], plain)


def natural_order(name: str) -> str:
    """A key that puts `Garde 2` before `Garde 10`, and `Élise` before `Fanch`."""
    return _DIGITS.sub(lambda match: match[0].zfill(10), searchable(name))


def written_texts(entry: Record) -> list[str]:
    """What the user wrote in an entry of a list, apart from its name: a description, a damage, a container."""
    return [text for field in _text_fields(type(entry)) if (text := getattr(entry, field))]


@cache
def _text_fields(kind: type[Record]) -> list[str]:
    texts = (name for name, field in fields_of(kind).items() if field.shape.kind is str)
    return [name for name in texts if name not in ("name", "id", "action") and not name.endswith("_id")]
