"""Reading what people type: any case, any accents, any kind of space or minus sign."""

import re
import unicodedata
from collections.abc import Iterable

from ls_sheet.messages import Message, Words, msg

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑﹣－", "-") | {"＋": "+", "\u200b": " ", "\ufeff": " "})
_LETTERS = {"œ": "oe", "æ": "ae", "’": "'"}
_ACCENTS = re.compile("[\u0300-\u036f]")
_WHOLE_NUMBER = re.compile(r"\s*([+-]?)\s*([0-9]{1,3}(?:\s[0-9]{3}){1,5}|[0-9]{1,18})(?:[.,]00?)?\s*")
_SWITCHES = dict.fromkeys(("true", "yes", "on", "vrai", "oui", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "faux", "non", "0"), False
)


def fold(text: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
        for letter, plain in _LETTERS.items():
            text = text.replace(letter, plain)
    return " ".join(text.lower().split())


def compose(text: str) -> str:
    """Join decomposed accents, as macOS writes them, to their letters."""
    return unicodedata.normalize("NFC", text)


def plain_signs(text: str) -> str:
    """ASCII plus and minus signs. Positions in the text don't move."""
    return text.translate(_SIGNS)


def whole_number(text: str) -> int | None:
    """`12`, `+ 3`, `−2`, `1 000` or `12,0`. `1.000` is none: it means 1 or 1000, by country."""
    match = _WHOLE_NUMBER.fullmatch(plain_signs(text))
    return int(match[1] + "".join(match[2].split())) if match else None


def switch(text: str) -> bool | None:
    return _SWITCHES.get(fold(text))


def shorten(text: str, length: int = 40) -> str:
    """Users' text made fit to quote on one line of a message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:length])
    return line + "…" if len(text) > length else line


def near_match(text: str, candidates: Iterable[str], likeness: float = 0.6) -> str | None:
    import difflib  # Only mistakes pay for it.

    by_fold = {fold(candidate): candidate for candidate in candidates}
    matches = difflib.get_close_matches(fold(text[:100]), by_fold, n=1, cutoff=likeness)
    return by_fold[matches[0]] if matches else None


def with_suggestion(problem: Message, text: str, candidates: Iterable[str]) -> Message:
    """Add the nearest candidate to a problem, or the whole choice when it is short."""
    choices: tuple[Words, ...] = tuple(names := list(candidates))
    if match := near_match(text, names):
        return msg("{problem} Did you mean “{match}”?", problem=problem, match=match)
    if 0 < len(choices) <= 40:
        return msg("{problem} Choose from: {choices}.", problem=problem, choices=choices)
    return problem
