"""The copies that sync tools leave beside a file that two computers changed at once."""

import os
import re
import time
from functools import cache, lru_cache
from pathlib import Path

from ls_sheet.text import compose

_DAY = r"\d{4}-\d\d-\d\d"
_MARKS = (
    # Syncthing, and older Nextcloud and ownCloud.
    r"\.sync-conflict-\d{8}-\d{6}(?:-[A-Z0-9]{7})?",
    r"_conflict(?:_[^_]+)?-\d{8}-\d{6}",
    # Dropbox and Nextcloud: "(Léa's conflicted copy 2026-03-01)", "(Copie en conflit de Léa 2026-03-01 (1))".
    rf" \([^()]*(?i:conflicted copy|copie en conflit|copie conflictuelle)(?:[^()]|\([^()]*\))*{_DAY}"
    r"[^()]*(?:\(\d+\))?\)",
)
# OneDrive adds only a computer's name, so "Garde-Chef" must not pass for a copy of "Garde".
_COMPUTERS = (
    r"(?:DESKTOP|LAPTOP)-[A-Z0-9]{7,8}",
    r"(?i:(?:pc|ordinateur|portable)[- ]d[e'’][^.]+|pc-[^-.]+|[^-.]+-(?:pc|laptop))",
    r"(?:[^-.]+[- ])?(?:MacBook|iMac|Mac[- ][Mm]ini|Mac[- ]Studio)[^.]*",
)
_BRACKETS = re.compile(r" ?\([^()]*\)(?=\.json$)")
# Sets such copies apart in the index of a folder. No file's name has a slash.
_BRACKETED = "/"
# Folders' dates may be this coarse, so a younger one proves nothing.
_SETTLED_SECONDS = 2.5


@cache
def _copy_ending() -> re.Pattern[str]:
    host = os.uname().nodename if hasattr(os, "uname") else os.environ.get("COMPUTERNAME", "")
    # In its own capitals: a computer called "chef" doesn't make "Garde-Chef" a copy.
    own = [re.escape(name) for name in (host.partition(".")[0], host.upper()) if name]
    computer = rf"-(?:{'|'.join((*_COMPUTERS, *own))})(?:-\d+)?"
    return re.compile(rf"(?:{'|'.join(_MARKS)}|{computer})(?:{'|'.join(_MARKS)})*(\.(?i:jsonl?))$")


@lru_cache(maxsize=16384)
def original_names(name: str) -> list[str]:
    """The names that a file called `name` would be a conflict copy of. A dash may allow several readings."""
    found, start = [], 1
    while "-" in name and (match := _copy_ending().search(name, start)):
        found.append(name[: match.start()] + match[1])
        start = match.start() + 1
    return found


def conflict_copies(path: Path) -> list[Path]:
    """The files beside `path` that are named as its conflict copies. Cheap enough to ask at every poll."""
    return _beside(path, compose(path.name))


def bracketed_copies(path: Path) -> list[Path]:
    """The files beside `path` with names such as `Maëlle (1).json`, which say nothing sure about them."""
    return _beside(path, f"{_BRACKETED}{compose(path.name)}")


def _beside(path: Path, key: str) -> list[Path]:
    try:
        changed = path.parent.stat().st_mtime_ns
        is_settled = abs(time.time() - changed / 1e9) > _SETTLED_SECONDS
        copies = (_copies_in if is_settled else _copies_in.__wrapped__)(path.parent, changed)
    except OSError:
        return []
    return [path.with_name(name) for name in copies.get(key, ())]


@lru_cache(maxsize=32)
def _copies_in(folder: Path, _changed: int) -> dict[str, list[str]]:
    copies: dict[str, list[str]] = {}
    for name in sorted(name for name in os.listdir(folder) if "-" in name or "(" in name):  # noqa: PTH208
        plain = _BRACKETS.sub("", name)
        for original in original_names(name) or ([_BRACKETED + plain] if plain != name else []):
            copies.setdefault(compose(original), []).append(name)
    return copies
