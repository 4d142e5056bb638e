"""A shortcut for reading thousands of files: one that needs no tidying is decoded straight into its record.

The shortcut has no opinion of its own. What it accepts is derived from the record's annotations and the
format's version, and any other file goes to `Format.parse`, which also words every refusal.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Generic, Literal

import msgspec
from msgspec import UNSET, Meta, Struct
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.records import Record
from ls_sheet.storage.json.codec import R, keyword
from ls_sheet.storage.json.formats import Format
from ls_sheet.storage.json.lenient_json import MAX_VALUES, check_amount
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.json.shapes import Shape, fields_of
from ls_sheet.text import CONTROLS, tidy_name

# Records inside records, which also ends a type that holds itself.
_DEEPEST = 6
_LINEAGE_DEPTH = 5
_TidyName = Annotated[str, Meta(pattern=rf"\A(?!\s)[^{CONTROLS}]*+(?<!\s)\Z")]
_ASCII = bytes(range(128))
# Latin letters, punctuation, arrows and emoji never join the letter before them. Anything else might.
_MAY_COMPOSE = re.compile("[^\x80-\u02ff\u2002-\u20cf\u2190-\u21ff\u2600-\u27bf\ufe0f\U0001f300-\U0001faff]")
_encode = msgspec.json.Encoder().encode
_decode_members = msgspec.json.Decoder(dict[str, Any]).decode


class ValueReader(Generic[R]):
    """Gives what `format.parse(data).value` gives. It suits a format whose review only warns."""

    def __init__(self, format: Format[R]) -> None:
        self._format = format
        version = ("version", Literal[format.version])
        header = [
            ("format", Literal[format.name], UNSET),
            # A file that states no version is of version 1, and may need migrating.
            (*version, UNSET) if format.version == 1 else version,
            ("lineage", _plain_json(_LINEAGE_DEPTH), msgspec.field(default=UNSET, name=LINEAGE_KEY)),
        ]
        outline = _outline(format.record, _DEEPEST, tuple(header))
        self._our_keys = frozenset(outline.__struct_encode_fields__)
        self._decode_outline = msgspec.json.Decoder(outline).decode
        self._decode_foreign: Callable[[bytes], dict[str, Any]] = msgspec.json.Decoder(_plain_json(2)).decode
        self._decode = msgspec.json.Decoder(format.record).decode

    def read(self, data: bytes) -> R:
        """Raises `UserError`."""
        return self.read_clean(data) or self._format.parse(data).value

    def read_clean(self, data: bytes) -> R | None:
        """`None` for a file that only the full reader can understand, or explain."""
        try:
            return self._decoded(data.removeprefix(BOM_UTF8))
        except (msgspec.DecodeError, UnicodeError, RecursionError, UserError):
            return None

    def _decoded(self, data: bytes) -> R | None:
        if len(data) > MAX_VALUES:
            check_amount(data.decode())
        understood = _encode(self._decode_outline(data))
        if b"\\u003" in data or _MAY_COMPOSE.search(understood.translate(None, _ASCII).decode()):
            return None
        # Each key has its colon, unless the check above found one escaped. A key that is unknown, or given
        # twice, is missing from what was understood.
        missed = data.count(b":") - understood.count(b":")
        foreign = self._foreign_members(data) if missed else {}
        if missed and missed != _encode(foreign).count(b":"):
            return None
        value = self._decode(data)
        value.check()
        return replace(value, unknown=foreign) if foreign else value

    def _foreign_members(self, data: bytes) -> dict[str, Any]:
        """The top-level keys of the user's own or another program's."""
        members = _decode_members(data)
        foreign = {key: members[key] for key in members if self._our_keys.isdisjoint((key, _keyword(key)))}
        return self._decode_foreign(_encode(foreign))


def _plain_json(depth: int) -> Any:
    """Any JSON that is sure to be within the full reader's limits on nesting and on numbers."""
    scalar = str | bool | Annotated[int, Meta(ge=-(2**53), le=2**53)] | None
    inner = _plain_json(depth - 1) if depth else None
    return scalar | list[inner] | dict[str, inner] if depth else scalar  # type: ignore[valid-type]


_keyword = lru_cache(maxsize=256)(keyword)


def _outline(record: type[Record], depth: int, header: tuple[Any, ...] = ()) -> type[Struct]:
    """A type with the record's keys, which refuses untidy names and remembers which keys a file gave."""
    fields, tables = list(header), []
    for name, field in fields_of(record).items():
        annotation = _strict(field.shape, depth - 1)
        # To the codec, null stands for the default.
        fields.append((name, annotation | None if field.default is None else annotation, UNSET))
        if field.shape.kind is dict:
            tables.append((name, (field.shape.limits.extra or {}).get("keywords", ())))

    def check_tables(outline: Struct) -> None:
        for name, keywords in tables:
            if (table := getattr(outline, name)) and not _are_tidy_keys(tuple(table), keywords):
                raise ValueError(name)

    namespace = {"__post_init__": check_tables} if tables else {}
    return msgspec.defstruct(record.__name__, fields, namespace=namespace, kw_only=True, gc=False)


def _strict(shape: Shape, depth: int) -> Any:
    """Limits are left to the record itself. What is too deep gets a type that no value has."""
    if shape.kind is str:
        return _TidyName if shape.limits.min_length else str
    if shape.kind is tuple:
        return list[_strict(shape.parts[0], depth)]  # type: ignore[misc]
    if shape.kind is dict:
        return dict[str, _strict(shape.parts[1], depth)]  # type: ignore[misc]
    if shape.kind in (int, float, bool, Literal):
        return shape.annotation
    return _outline(shape.kind, depth) if depth else Annotated[int, Meta(gt=0, lt=1)]


@lru_cache(maxsize=256)
def _are_tidy_keys(keys: tuple[str, ...], keywords: tuple[str, ...]) -> bool:
    return len({key.casefold() for key in keys}) == len(keys) and all(
        key == tidy_name(key) and (key in keywords or keyword(key) not in keywords) for key in keys
    )
