"""The characters that a line typed in haste names: who acts, at its start, and who is aimed at, at its end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ls_sheet.text import fold

_OFFERED = 5
_MOST_WORDS_IN_NAME = 5
_LEAST_LETTERS_OF_NAME = 3
_AIMING = re.compile(r"\s*(?:\b(?:sur|contre|à|on|at|against)|-?>|→)(?: (?:le|la|the))?$", re.IGNORECASE)
_LAST_MODIFIER = re.compile(r"(?:\s[+−-]\d{1,4})?$")


class Named(NamedTuple):
    """The `key` of someone who is named, and the `rest` of the line. A lower `rank` is a closer match."""

    rank: int
    key: str
    rest: str


def actors(choices: Sequence[tuple[str, str]], text: str) -> list[Named]:
    """`bran discr -2`. `choices` are keys with their names."""
    words = text.split()
    return _closest(choices, ((words[:count], " ".join(words[count:])) for count in _counts(words)))


def targets(choices: Sequence[tuple[str, str]], text: str) -> list[Named]:
    """`soin bran`, or `rapière sur le garde -2`."""
    modifier = "".join(_LAST_MODIFIER.findall(text.strip()))
    words = text.strip().removesuffix(modifier).split()
    cuts = (
        (words[-count:], _AIMING.sub("", " ".join(words[:-count])) + modifier) for count in _counts(words)
    )
    return _closest(choices, cuts)


def _counts(words: Sequence[str]) -> range:
    return range(1, min(len(words) - 1, _MOST_WORDS_IN_NAME) + 1)


def _closest(choices: Sequence[tuple[str, str]], cuts: Iterable[tuple[list[str], str]]) -> list[Named]:
    """Each cut is the words that may be a name, and the rest. Whole words come before the start of one."""

    def matches() -> Iterator[tuple[int, int, int, str, str]]:
        for words, rest in cuts:
            typed = f" {fold(' '.join(words))}"
            for key, name in choices:
                padded = f" {fold(name)} "
                if f"{typed} " in padded or (typed in padded and len(typed) > _LEAST_LETTERS_OF_NAME):
                    rank = 0 if padded == f"{typed} " else 1 if f"{typed} " in padded else 2
                    yield rank, -len(words), len(name), key, rest

    return [Named(rank, key, rest) for rank, _, _, key, rest in sorted(matches())[:_OFFERED]]
