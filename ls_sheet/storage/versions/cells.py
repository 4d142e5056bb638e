"""A record seen as cells: each value, list entry, line of text and order, which a lineage stamps one by one.

A cell's mark is a checksum of its path and its content. So a lineage quotes nothing, and a cell that it
doesn't list was changed by hand.
"""

from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple
from zlib import crc32

from ls_sheet.records import Record
from ls_sheet.rules.changes import are_keyed_lists
from ls_sheet.rules.sheet.list_keys import id_of, name_of
from ls_sheet.rules.sheet.stored_tallies import TALLY_FIELDS
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.storage.merge.merge import is_text
from ls_sheet.storage.merge.sequences import lines_of, numbered

Kind = Literal["value", "record", "members", "text", "rows"]
_COLLECTIONS = (dict, tuple, list)


class Node(NamedTuple):
    """A part of a record. `place` is the checksum of its path."""

    value: Any
    place: int = 0
    kind: Kind = "record"
    # Whether it is an entry, a key or a line, which can be added and removed.
    is_member: bool = False

    def mark(self, content: object) -> str:
        return f"{crc32(ascii(content).encode(), self.place):08x}"

    @property
    def own_mark(self) -> str:
        """The cell of its value, or for what has parts, the cell that says that it is there."""
        if self.kind != "value":
            return self.mark((self.kind,))
        # A weight of 2 is read back as 2.0.
        return self.mark(int(self.value) if type(self.value) is float and self.value % 1 == 0 else self.value)

    @property
    def birth_mark(self) -> str:
        return self.mark(("member",)) if self.kind == "value" else self.own_mark

    def order_mark(self, parts: Mapping[str, object]) -> str:
        return self.mark(("order", *parts))


class Cells:
    """Walks one version of a record. `lines` is its lineage's table of rewritten lines."""

    def __init__(self, lines: Mapping[str, str]) -> None:
        self.lines = dict(lines)
        # The marks of the lines that have been walked.
        self.lines_met: set[str] = set()

    def parts(self, node: Node) -> dict[str, Node]:
        """By keys that stay the same from one version to the next. Tallies are no cells: see `accounts`."""
        value = node.value
        if node.kind == "value":
            return {}
        if node.kind == "record":
            record: type = type(value)
            fields = _fields(record)
            return {name: _node(getattr(value, name), node.place, name, kind) for name, kind in fields}
        if node.kind == "rows":
            return {str(at): _node(row, node.place, (len(value), at)) for at, row in enumerate(value)}
        if node.kind == "text":
            keys, value = self._line_keys(node), lines_of(value)
        elif isinstance(value, dict):
            keys, value = list(value), value.values()
        else:
            keys = _distinct([f"#{id}" if (id := id_of(entry)) else f"{name_of(entry)}" for entry in value])
        return {key: _node(part, node.place, key, None, True) for key, part in zip(keys, value, strict=True)}

    def marks(self, node: Node) -> list[str]:
        """Those of all the cells in a part."""
        marks, nodes = [], [node]
        while nodes:
            node = nodes.pop()
            marks.append(node.own_mark)
            if node.kind != "value":
                parts = self.parts(node)
                if len(parts) > 1 and node.kind in ("members", "text"):
                    marks.append(node.order_mark(parts))
                nodes += parts.values()
            elif node.is_member:
                marks.append(node.birth_mark)
        return marks

    def _line_keys(self, text: Node) -> list[str]:
        """A line keeps its key when it is rewritten. A blank line goes by the line that follows it."""
        lines, marks = lines_of(text.value), line_marks(text)
        self.lines_met.update(marks)
        keys = [""]
        for line, mark in zip(reversed(lines), reversed(marks), strict=True):
            keys.append(self.lines.get(mark, mark) if line.strip() else text.mark(("blank", keys[-1])))
        return _distinct(keys[:0:-1])


def line_marks(text: Node) -> list[str]:
    return [text.mark(line) for line in numbered(lines_of(text.value))]


def _distinct(keys: list[str]) -> list[str]:
    return [f"{key}\n{earlier}" if earlier else key for key, earlier in numbered(keys)]


def _node(value: Any, parent: int, key: Hashable, kind: Kind | None = None, is_member: bool = False) -> Node:
    if isinstance(value, Record):
        kind = "record"
    elif isinstance(value, _COLLECTIONS) and (isinstance(value, dict) or are_keyed_lists(value)):
        kind = "members"
    return Node(value, _place(parent, key), (value is not None and kind) or "value", is_member)


# Every sheet has much the same paths, and every save of a long list goes through them again.
@lru_cache(maxsize=16384)
def _place(parent: int, key: Hashable) -> int:
    return crc32(ascii((key,)).encode(), parent)


@cache
def _fields(record: type[Record]) -> list[tuple[str, Kind | None]]:
    """Bands, limits and tiers merge row by row. A scene's rounds, which have no limit, follow from each other."""

    def kind(name: str) -> Kind | None:
        if is_text(record, (name,), ""):
            return "text"
        field = fields_of(record).get(name)
        return "rows" if field and field.shape.kind is tuple and field.shape.limits.max_length else None

    return [(name, kind(name)) for name in record.__struct_fields__ if (record, name) not in TALLY_FIELDS]
