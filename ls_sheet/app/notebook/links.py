"""Finds the links in a line of plain text: known names, dice, and tests such as `test de Vue -2`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from ls_sheet.app.notebook.targets import Target
from ls_sheet.dice.expression import Number
from ls_sheet.dice.notation import MAX_LENGTH, parse_dice
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import BONUSES
from ls_sheet.text import fold, plain_signs

V = TypeVar("V")
_WORD = re.compile("[\\w\u0300-\u036f]+")
_DICE = re.compile(r"\(?(?<![\w'’])[0-9]*[dD](?:[0-9]|%)")
_DICE_END = re.compile(r"\w+|[%)!]")
_MOST_DICE_WORDS = 10
_TEST_BEFORE = re.compile(r"(?i)\b(?:tests?|jets?)\s+(?:de\s+|d['’]|en\s+|of\s+)?\Z")
_TEST_AFTER = re.compile(
    r"(?i)(?P<word>\s(?:test|roll|check)\b)?"
    r"(?:\s*(?:à\s|at\s|\()?(?P<modifier>[+-][0-9]{1,3})(?![\w%])\)?)?"
    r"(?:,?\s(?:contre|against|cible|target|difficulté|difficulty)\s(?P<figure>[0-9]{1,3})(?!\w))?"
)
_LONGEST_LEAD = 16


class Link(NamedTuple):
    start: int
    end: int
    target: Target


@lru_cache(maxsize=2**14)
def _outline(name: str) -> tuple[str, int, str]:
    """A name's first word, its number of words, and all from its first word to its last, folded."""
    words = list(_WORD.finditer(name))
    whole = fold(name[words[0].start() : words[-1].end()]) if words else ""
    # One letter or a bare number would be found everywhere.
    return (fold(words[0][0]), len(words), whole) if len(whole) > 1 and not whole.isdigit() else ("", 0, "")


class Names(Generic[V]):
    """A table of names, which are found in a line as whole words, whatever their case and accents."""

    def __init__(self, values: Iterable[tuple[str, V]]) -> None:
        """Of two namesakes, the first counts."""
        self.values: dict[str, V] = {}
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for name, value in values:
            first, length, whole = _outline(name)
            self._lengths[first].add(length)
            self.values.setdefault(whole, value)

    def find(self, line: str) -> Iterator[tuple[int, int, V]]:
        """The start, end and value of the longest name that begins at each word. They may overlap."""
        words = list(_WORD.finditer(line))
        for at, word in enumerate(words):
            for length in sorted(self._lengths.get(fold(word[0]), ()), reverse=True):
                end = words[min(at + length, len(words)) - 1].end()
                if (name := fold(line[word.start() : end])) in self.values:
                    yield word.start(), end, self.values[name]
                    break


class LinkFinder:
    """Knows the `targets` that a name leads to, and the `scores` that a test or dice may name."""

    def __init__(self, targets: Iterable[Target], scores: Iterable[str] = ()) -> None:
        self._targets = Names((each.name, each) for each in targets)
        self._scores = Names((name, name) for name in scores)

    def links(self, line: str) -> list[Link]:
        """In order. Of two that overlap, the one that starts first counts, or else the longer."""
        signed = plain_signs(line)
        found = [*self._dice(signed), *self._tests(signed), *map(Link._make, self._targets.find(line))]
        kept: list[Link] = []
        for link in sorted(found, key=lambda each: (each.start, -each.end)):
            if not kept or link.start >= kept[-1].end:
                kept.append(link)
        return kept

    def _tests(self, line: str) -> Iterator[Link]:
        """A score's name alone is only a word: `test de` before it, or a figure after it, makes it a test."""
        for start, end, name in self._scores.find(line):
            before = _TEST_BEFORE.search(line, max(0, start - _LONGEST_LEAD), start)
            after = _TEST_AFTER.match(line, end)
            assert after
            if before or after[0]:
                call = " ".join(filter(None, (name, after["modifier"], after["figure"])))
                yield Link(before.start() if before else start, after.end(), Target("test", call, name))

    def _dice(self, line: str) -> Iterator[Link]:
        """From each die, the longest stretch that the dice notation reads."""
        end = 0
        while found := _DICE.search(line, end):
            first, end = found.start(), found.end()
            words = islice(_DICE_END.finditer(line, first, first + MAX_LENGTH), _MOST_DICE_WORDS)
            starts = (first, first + 1) if line[first] == "(" else (first,)
            spans = ((start, word.end()) for word in reversed(list(words)) for start in starts)
            for start, stop in spans:
                if stop >= end and self._reads_as_dice(text := line[start:stop]):
                    yield Link(start, end := stop, Target("dice", text, text))
                    break

    def _reads_as_dice(self, text: str) -> bool:
        def score(name: str) -> Number | None:
            is_known = fold(name) in self._scores.values or fold(name) in _bonuses()
            return Number(1) if is_known else None

        try:
            return not parse_dice(text, score).name
        except UserError:
            return False


@lru_cache(maxsize=1)
def _bonuses() -> set[str]:
    return {fold(each.template) for each in BONUSES.values()}


def with_names_replaced(text: str, names: Mapping[str, str]) -> str:
    """`names` maps each name to the one that stands for it. A name that maps to itself shields its words."""
    for link in reversed(LinkFinder(Target("character", new, old) for old, new in names.items()).links(text)):
        if link.target.kind == "character" and link.target.key != link.target.name:
            text = text[: link.start] + link.target.key + text[link.end :]
    return text
