"""What a text marks as being for the MJ alone: `||…||`, `(MJ : …)`, `[secret] …` or `Secret : …`."""

import re
from typing import NamedTuple

from ls_sheet.importing.headers import is_secret, says_only_secret
from ls_sheet.importing.phrases import SPOILER
from ls_sheet.importing.vocabulary import UNKNOWN_TO_PLAYERS

_MOST_WORDS = 4
_LABEL = r"[^\W\d]{1,15}+(?:[ '’][^\W\d]{1,15}+){0,6}"
_MARK = re.compile(
    rf"\[(?P<tag>{_LABEL})\](?=\s*+[^\W\d]|\s*+:)\s*+:?"
    rf"|(?:(?P<bracket>[(\[])|^\W{{0,4}}|(?<=[.!?;,|–—-])\s)(?P<label>{_LABEL})(?:\s?(?P<colon>:)|\s[-–—]\s)",
    re.MULTILINE,
)
_SIGN = re.compile(r"[:\]|]|\s[-–—]\s")
_BRACKET = re.compile(r"[()\[\]]")


class Sorted(NamedTuple):
    """`secrets` are pairs of a label and a text. With `runs_on`, nothing closes the last one."""

    public: str
    secrets: list[tuple[str, str]]
    runs_on: bool = False


def without_secrets(text: str) -> Sorted:
    if not _SIGN.search(text):
        return Sorted(text, [])
    secrets = [("", each) for each in SPOILER.findall(text)]
    text = SPOILER.sub("", text) if secrets else text
    public, start, runs_on = [], 0, False
    for mark in _MARK.finditer(text):
        if mark.start() >= start and _is_secret_mark(mark):
            end = _closing(text, mark.end()) if mark["bracket"] else len(text)
            label = mark["tag"] or mark["label"]
            secrets.append(("" if says_only_secret(label) else label, text[mark.end() : end].strip()))
            public.append(text[start : mark.start()].rstrip(" ,;|–—-"))
            start, runs_on = end + 1, end == len(text)
    return Sorted("".join((*public, text[start:])).rstrip() if secrets else text, secrets, runs_on)


def _is_secret_mark(mark: re.Match[str]) -> bool:
    """`Son secret : il boit` is one, but neither `Botte secrète : 12` nor `Agent secret - Paris`."""
    label = mark["tag"] or mark["label"]
    if not is_secret(label) or (len(label.split()) > _MOST_WORDS and not UNKNOWN_TO_PLAYERS.search(label)):
        return False
    follows = mark.string[mark.end() : mark.end() + 10].lstrip(" \xa0+−-")
    return says_only_secret(label) or (bool(mark["colon"]) and not follows[:1].isdigit())


def _closing(text: str, start: int) -> int:
    """Where the bracket that is open at `start` closes, or else the end of the text."""
    depth = 1
    for bracket in _BRACKET.finditer(text, start):
        depth += 1 if bracket[0] in "([" else -1
        if not depth:
            return bracket.start()
    return len(text)
