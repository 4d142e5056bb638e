"""The clashes that nobody has settled yet. They wait beside a file's history, from one start to the next."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from ls_sheet.records import Record
from ls_sheet.rules.changes import ABSENT, ORDER, FieldPath
from ls_sheet.rules.sheet.list_keys import EntryKey
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.merge.merge import Clash, shape_at


def write_clashes(file: Path, clashes: Sequence[Clash]) -> None:
    """Raises `OSError`."""
    if not clashes:
        file.unlink(missing_ok=True)
        return
    rows = [
        [
            [None if step is ORDER else step for step in clash.path],
            *([] if value is ABSENT else [value] for value in (clash.kept, clash.other)),
        ]
        for clash in clashes
    ]
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, json.dumps(rows, default=msgspec.structs.asdict).encode())


def read_clashes(file: Path, record: type[Record]) -> list[Clash]:
    """A clash that cannot be read is passed over: both its versions are still in the history."""
    clashes = []
    with suppress(OSError, ValueError, TypeError):
        for steps, *values in json.loads(file.read_bytes()):
            with suppress(ValueError):
                listed = msgspec.convert(steps, list[str | EntryKey | None])
                path = tuple(ORDER if step is None else step for step in listed)
                clashes.append(Clash(path, *(_value(record, path, each) for each in values)))
    return clashes


def _value(record: type[Record], path: FieldPath, stored: list[Any]) -> Any:
    if not stored:
        return ABSENT
    if ORDER in path:
        return msgspec.convert(stored[0], tuple[str | EntryKey, ...])
    shape = shape_at(record, path)
    return msgspec.convert(stored[0], shape.annotation) if shape and stored[0] is not None else stored[0]
