"""A merge of two copies in which every item was changed, in milliseconds. The last figure is a ratio."""

import os
from unittest import mock

from msgspec.structs import replace

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.merge.merge import open_clashes
from ls_sheet.storage.versions.news import news_between
from ls_sheet.storage.versions.tracked import TrackedFile

from .support import milliseconds, scratch

_REPEATS = 5


def _merge_milliseconds(count, change):
    """From reading the other copy to having the news, the merged version's bytes and the open questions."""
    sheet = with_ids(Character(name="Marchand", items=tuple(Item(f"Objet {n}", 10) for n in range(count))))
    with scratch() as folder, mock.patch.dict(os.environ, LS_SHEET_HOME=str(folder)):
        ours, theirs = (TrackedFile(folder / name, CHARACTER) for name in ("ours.json", "theirs.json"))
        for side, file in enumerate((ours, theirs), 1):
            CHARACTER.write(file.path, sheet)
            file.load()
            file.save(replace(sheet, items=tuple(replace(item, **change(side)) for item in sheet.items)))

        def merge():
            before = ours.replica.current
            ours.absorb(theirs.path, is_conflict_copy=True)
            news_between(before, ours.replica.current)
            open_clashes(ours.replica.clashes, ours.replica.current.value)

        return milliseconds(merge)


def measure():
    figures = {}
    for name, change in (
        ("Quantities moved on both sides", lambda side: {"quantity": 10 + side}),
        ("Weights that all clash", lambda side: {"weight": float(side)}),
    ):
        small, large = (
            min(_merge_milliseconds(count, change) for _ in range(_REPEATS)) for count in (45, 450)
        )
        figures[f"{name}: 45 items, 450 items"] = small, large, large / small
    return figures
