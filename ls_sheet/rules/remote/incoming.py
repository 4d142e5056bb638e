"""What is accepted from the others. Anyone who has the folder can write anything in it."""

import re
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.journal.entries import MJ, Amendment, Entry, milliseconds
from ls_sheet.rules.journal.events import Draw, Entrance, FightEnded, Narration, NewRound
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.aims import Wait

LONGEST_TEXT = 4000
LONGEST_LIST = 250
_LARGEST_NUMBER = 10**12
_LONGEST_ID = 64
# A place in the order is never this far ahead of any real clock. Beyond, it could use up all later places.
_CENTURY_MS = 100 * 365 * 24 * 3600 * 1000
# Controls, and the marks that make text run backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")

S = TypeVar("S", bound=Struct)


class _OutOfBounds(Exception):
    pass


def tamed(value: S, now: int) -> S | None:
    """With printable text and no unknown keys, or `None` if anything in it is too large."""
    try:
        result: S = _tamed(value, now + _CENTURY_MS)
    except _OutOfBounds:
        return None
    return result


def _tamed(value: Any, latest: int) -> Any:
    if isinstance(value, str):
        _require(len(value) <= LONGEST_TEXT)
        return _UNPRINTABLE.sub("", value)
    if isinstance(value, int):
        _require(abs(value) <= _LARGEST_NUMBER)
    elif isinstance(value, tuple):
        _require(len(value) <= LONGEST_LIST)
        return tuple(_tamed(each, latest) for each in value) if value else value
    elif isinstance(value, dict):
        _require(len(value) <= LONGEST_LIST)
        return {_tamed(key, latest): _tamed(each, latest) for key, each in value.items()}
    elif isinstance(value, Struct):
        _require(getattr(value, "order", 0) <= latest)
        names = (name for name in value.__struct_fields__ if name not in ("order", "unknown"))
        fields = {name: _tamed(member, latest) for name in names if (member := getattr(value, name))}
        return replace(value, **fields, unknown={})
    return value


def _require(condition: bool) -> None:
    if not condition:
        raise _OutOfBounds


def accepted(line: Entry | Amendment, now: int, *, from_mj: bool) -> Entry | Amendment | None:
    """A line as it may enter this journal. Only the MJ narrates, draws on tables, hides, and judges."""
    tame = tamed(line, now)
    if tame is None or not tame.order or not tame.author or (tame.author == MJ) != from_mj:
        return None
    if not 0 < len(tame.amends if isinstance(tame, Amendment) else tame.id) <= _LONGEST_ID:
        return None
    if isinstance(tame, Amendment):
        return tame if from_mj else _players_amendment(tame)
    if milliseconds(tame.time) <= 0 or (
        not from_mj and isinstance(tame, Narration | NewRound | Entrance | FightEnded | Draw)
    ):
        return None
    if isinstance(tame, Roll) and not from_mj:
        aim = tame.aim and replace(tame.aim, target_id="")
        waits: Wait = "effect" if tame.waits == "effect" else ""
        tame = replace(tame, secret_target=False, aim=aim, waits=waits, answer=None)
    return replace(tame, secret=False, table_key="", npcs=tame.npcs or ())


def _players_amendment(line: Amendment) -> Amendment:
    return Amendment(
        line.amends,
        line.withdrawn,
        line.comment,
        after=line.after,
        down=line.down,
        throws=line.throws,
        waits=None if line.waits else line.waits,
        answer=line.answer,
        order=line.order,
        author=line.author,
    )
