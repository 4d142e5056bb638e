"""File names made from users' text, safe on Linux, Windows and macOS alike."""

import re
from collections.abc import Container

from ls_sheet.text import compose, fold

_MAX_STEM_BYTES = 100
_FORBIDDEN = r'[<>:"/\\|?*]'
_RESERVED = r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9]) *(\..*)?"


def safe_stem(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in compose(name))
    stem = " ".join(re.sub(_FORBIDDEN, " ", printable).split()).lstrip(". ~-")
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore").rstrip(". ") or "_"
    return f"_{stem}" if re.fullmatch(_RESERVED, fold(stem)) else stem


def free_file_name(name: str, taken: Container[str], suffix: str = ".json", first: int = 1) -> str:
    """`taken` holds folded names, since two that differ by case or accents may be one file elsewhere.

    `first` is the number to start from, when those before it are known to be taken.
    """
    stem = safe_stem(name)
    candidate, number = stem + suffix if first == 1 else f"{stem} ({first}){suffix}", first
    while fold(candidate) in taken:
        number += 1
        candidate = f"{stem} ({number}){suffix}"
    return candidate
