"""Text as tokens that remember where they stand, and a cursor to read them with."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple, TypeVar

from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import SMALL_WORDS
from ls_sheet.text import compose, plain_signs

# Markup is overwritten with this, so that every other character keeps its position.
MASK = "\0"
_TOKEN = re.compile(
    r"(?P<gap>[\s\0\u200b\ufeff]*+)(?:(?P<dice>[0-9]{0,3}[dD](?:[0-9]{1,4}|%))"
    r"|(?P<number>[0-9]{1,3}(?:[ \xa0\u202f][0-9]{3})+(?![0-9dD])|[0-9]+(?:[.,][0-9]++(?![dD][0-9]))?)"
    r"|(?P<word>[^\W\d_](?:[^\W\d_]|[\u0300-\u036f°]|['’-](?=[^\W\d_]))*+)|(?P<mark>\|\||.)|\Z)"
)
_UNSEEN = str.maketrans("", "", "\0\u200b\ufeff")
_DEEPEST = 8
_LONGEST_PHRASE = 6

T = TypeVar("T")


class Token(NamedTuple):
    """A `word`, a `number`, `dice`, a `mark`, or a `group`: brackets with the tokens `inner` to them.

    `key` has no case, accent or fancy sign. `gap` is the white space before the token.
    """

    kind: str
    text: str = ""
    key: str = ""
    start: int = 0
    end: int = 0
    gap: str = ""
    inner: Sequence["Token"] = ()

    @property
    def is_small(self) -> bool:
        """A word such as `de`, which `dé` is not."""
        return self.text.lower() in SMALL_WORDS


Tokens = Sequence[Token]
END = Token("end")


def tokenise(text: str, offset: int = 0) -> list[Token]:
    """`offset` is where the text starts in its source."""
    found = []
    for match in _TOKEN.finditer(text):
        if (kind := match.lastgroup or "gap") != "gap":
            written, (start, end) = match[kind], match.span(kind)
            key = key_of(written) if kind == "word" else plain_signs(written)
            gap = match["gap"].translate(_UNSEEN)
            found.append(Token(kind, written, key, offset + start, offset + end, gap))
    return found


def grouped(tokens: Tokens) -> list[Token]:
    """Each pair of brackets becomes one token. A bracket with no partner stays a mark."""
    found: list[Token] = []
    opened: list[int] = []
    for token in tokens:
        if token.key in (")", "]") and opened:
            first, *inner = found[(at := opened.pop()) :]
            text = text_of((first, *inner, token))
            found[at:] = [Token("group", text, "", first.start, token.end, first.gap, inner)]
            continue
        if token.key in ("(", "[") and len(opened) < _DEEPEST:
            opened.append(len(found))
        found.append(token)
    return found


def text_of(tokens: Tokens) -> str:
    return compose("".join([token.gap + token.text for token in tokens]).strip())


def has(tokens: Tokens, *kinds: str) -> bool:
    """Whether a token of one of these kinds stands here, in brackets or not."""
    for token in tokens:  # noqa: SIM110  Twice as quick as `any`, and asked of every entry.
        if token.kind in kinds or (token.inner and has(token.inner, *kinds)):
            return True
    return False


def trimmed(tokens: Tokens, marks: Container[str]) -> Tokens:
    """Without these marks at either end."""
    kept = [at for at, token in enumerate(tokens) if token.key not in marks]
    return tokens[kept[0] : kept[-1] + 1] if kept else ()


class Cursor:
    """A position among tokens. Each `take…` moves past what it finds, and stays put otherwise."""

    def __init__(self, tokens: Tokens, at: int = 0) -> None:
        self.tokens, self.at, self._count = tokens, at, len(tokens)

    def peek(self, ahead: int = 0) -> Token:
        at = self.at + ahead
        return self.tokens[at] if 0 <= at < self._count else END

    def rest(self) -> Tokens:
        return self.tokens[self.at :]

    def take(self, keys: Container[str]) -> str:
        key = self.peek().key
        self.at += key in keys
        return key if key in keys else ""

    def take_kind(self, kind: str) -> Token | None:
        token = self.peek()
        self.at += token.kind == kind
        return token if token.kind == kind else None

    def take_phrase(self, meanings: Mapping[str, T]) -> T | None:
        """The meaning of the longest run of words that has one, with the dot of an abbreviation."""
        key, found, start = "", None, self.at
        for count, token in enumerate(self.tokens[start : start + _LONGEST_PHRASE], 1):
            if token.kind == "group" or (token.key == "." and (token.gap or not key)):
                break
            key += token.key.strip(".")
            if key in meanings:
                found, self.at = meanings[key], start + count
        return found
