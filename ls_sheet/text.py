"""Reading what people type: any case, any accents, any kind of space or minus sign."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import Literal

from ls_sheet.messages import Message, Words, msg

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑﹣－", "-") | {"＋": "+", "\u200b": " ", "\ufeff": " "})
_ACCENTS = re.compile("[\u0300-\u036f]+")
# What a name cannot hold, as the inside of a regular expression's brackets.
CONTROLS = "\x00-\x1f\x7f-\x9f\u2028\u2029"
_CONTROLS = re.compile(f"[{CONTROLS}]+")
_WHOLE_NUMBER = re.compile(r"([+-]?)\s*+([0-9]{1,3}(?:\s[0-9]{3}){1,5}|[0-9]{1,18})(?:[.,]00?)?")
_LONGEST_NUMBER = 60
_SERIAL = re.compile(r" [0-9]{1,4}\Z")
# A piece runs on over the accents that follow it, so that they stay with their letter.
_PIECE = 40
_PIECES = re.compile(rf".{{1,{_PIECE}}}[^\x00-\x7f]{{0,20}}", re.DOTALL)
# Bounds on the search for a near match, which is slow on many long names that are all alike.
_COMPARED_LETTERS = 30
_COMPARED_NAMES = 1000
_SWITCHES = dict.fromkeys(("true", "yes", "on", "vrai", "oui", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "faux", "non", "0"), False
)


def _normalised(form: Literal["NFC", "NFKD"], text: str) -> str:
    """In pieces, because Python takes quadratic time to sort one long pile of accents."""
    if len(text) <= _PIECE:
        return unicodedata.normalize(form, text)
    return "".join([unicodedata.normalize(form, piece) for piece in _PIECES.findall(text)])


def fold(text: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    return _fold_name(text) if len(text) <= _PIECE else _fold(text)


def _fold(text: str) -> str:
    if not text.isascii():
        text = _ACCENTS.sub("", _normalised("NFKD", text)).casefold()
        text = text.replace("œ", "oe").replace("æ", "ae").replace("’", "'")
    return " ".join(text.lower().split())


# Thousands of skills, or of a roster's names, are compared at every key. Whole pages are not worth keeping.
_fold_name = lru_cache(maxsize=2**15)(_fold)


def compose(text: str) -> str:
    """Join decomposed accents, as macOS writes them, to their letters."""
    return text if text.isascii() else _normalised("NFC", text)


def tidy_name(text: str) -> str:
    """A name as files keep it: composed, trimmed, and on one line."""
    return _CONTROLS.sub(" ", compose(text)).strip()


def plain_signs(text: str) -> str:
    """ASCII plus and minus signs. Positions in the text don't move."""
    return text.translate(_SIGNS)


def whole_number(text: str) -> int | None:
    """`12`, `+ 3`, `−2`, `1 000` or `12,0`. `1.000` is none: it means 1 or 1000, by country."""
    text = text.strip()
    match = _WHOLE_NUMBER.fullmatch(plain_signs(text).strip()) if len(text) <= _LONGEST_NUMBER else None
    return int(match[1] + "".join(match[2].split())) if match else None


def switch(text: str) -> bool | None:
    return _SWITCHES.get(fold(text))


def serial_of(text: str) -> str:
    """The " 3" of "Garde 3". A text that is cut short keeps it, since nothing else tells namesakes apart."""
    match = _SERIAL.search(text[-5:])
    return match[0] if match else ""


def shorten(text: str, length: int = 40) -> str:
    """Users' text made fit to quote on one line of a message."""
    serial = serial_of(text) if len(text) > length else ""
    line = text[: length - len(serial)]
    if not line.isprintable():
        line = "".join(letter if letter.isprintable() else " " for letter in line)
    return f"{line}…{serial}" if len(text) > length else line


def near_match(text: str, candidates: Iterable[str], likeness: float = 0.6) -> str | None:
    def ending(name: str) -> str:
        return fold(name[-_COMPARED_LETTERS:])

    by_fold = {ending(candidate): candidate for candidate in islice(candidates, _COMPARED_NAMES)}
    wanted = ending(text)
    # Shared letters bound the likeness, and rule most names out without the cost of loading difflib.
    letters = Counter(wanted).items()
    if all(
        2 * sum(min(count, name.count(letter)) for letter, count in letters) < likeness * len(wanted + name)
        for name in by_fold
    ):
        return None
    import difflib

    matches = difflib.get_close_matches(wanted, by_fold, n=1, cutoff=likeness)
    return by_fold[matches[0]] if matches else None


def with_suggestion(problem: Message, text: str, candidates: Iterable[str]) -> Message:
    """Add the nearest candidate to a problem, or the whole choice when it is short."""
    choices: tuple[Words, ...] = tuple(names := list(candidates))
    if match := near_match(text, names):
        return msg("{problem} Did you mean “{match}”?", problem=problem, match=match)
    if 0 < len(choices) <= 40:
        return msg("{problem} Choose from: {choices}.", problem=problem, choices=choices)
    return problem
