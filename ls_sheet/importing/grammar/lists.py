"""Where a list is cut into entries: at line ends, at separators, and between a number and the next name."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ls_sheet.importing.grammar.tokens import Cursor, Token, Tokens, grouped, has, text_of, tokenise
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import COMPOUNDS, SENTENCE_WORDS

SEPARATORS = frozenset(",;·•|")
# These may stand between a name and its number, or around an entry, and say nothing.
LINKS = frozenset(":=.…_")
_BULLETS = frozenset("-*+•◦▪‣·●○■►→↳└├│─>☐☑☒✓✔□➤➢»")
# After a number, each of these starts the next entry.
_JOINERS = ("-", "/", "&", "et", "and", "ou", "or")
_CUTS = SEPARATORS | {".", *_JOINERS}
# No entry is this long. The limit also bounds the time that one can take.
MOST_TOKENS = 60


class Line(NamedTuple):
    """A line's tokens, after its bullet. `level` is a heading's, from 1. `asides` are struck out or hidden."""

    tokens: Tokens
    indent: int = 0
    bullet: Tokens = ()
    level: int = 0
    asides: Tokens = ()

    @property
    def depth(self) -> int:
        """Where only some lines have a bullet, those stand under the others."""
        return 2 * self.indent + bool(self.bullet)


def line_of(tokens: Tokens) -> Line:
    cursor = Cursor(tokens)
    if cursor.peek().kind == "number" and cursor.peek(1).key in (".", ")") and cursor.peek(2).gap:
        cursor.at = 2
    # In `+2 Épée`, the sign belongs to the number.
    while cursor.peek().key in _BULLETS and (cursor.peek(1).gap or cursor.peek(1).kind != "number"):
        cursor.at += 1
    box = 2 + (cursor.peek(1).key == "x")
    if cursor.peek().key == "[" and cursor.peek(box - 1).key == "]":
        cursor.at += box
    indent = len(tokens[0].gap.expandtabs(4)) if tokens else 0
    return Line(cursor.rest(), indent, tokens[: cursor.at])


def list_lines(text: str, *, is_ours: bool = False) -> list[Line]:
    """The lines of a cell or a paste, with their brackets grouped. Ours have no bullet, and are never cut."""
    lines, start = [], 0
    for line in text.split("\n"):
        lines.append((Line if is_ours else line_of)(tokenise(line, start)))
        start += len(line) + 1
    lines = lines if is_ours else unwrapped(lines)
    return [line._replace(tokens=grouped(line.tokens)) for line in lines if line.tokens]


def unwrapped(lines: list[Line], is_label: Callable[[Tokens], bool] = lambda tokens: False) -> list[Line]:
    """Joins the lines that a narrow page has cut. `is_label` tells a label whose text is on the next line."""
    joined: list[Line] = []
    for line in lines:
        above = joined[-1] if joined else Line(())
        can_join = (
            0 < len(above.tokens) < 10 * MOST_TOKENS and line.tokens and not (line.bullet or line.level)
        )
        if can_join and (word := _cut_word(above.tokens, line.tokens[0])):
            tokens = [*above.tokens[:-2], word, *line.tokens[1:]]
        elif can_join and (
            _runs_on(above, line.tokens) or (is_label(above.tokens) and not colon_in(line.tokens))
        ):
            tokens = [*above.tokens, line.tokens[0]._replace(gap=" "), *line.tokens[1:]]
        else:
            joined.append(line)
            continue
        joined[-1] = above._replace(tokens=tokens, asides=(*above.asides, *line.asides))
    return joined


def _cut_word(above: Tokens, rest: Token) -> Token | None:
    """The word that a hyphen cuts at the end of a line."""
    first, hyphen = Cursor(above, len(above)).peek(-2), above[-1]
    if hyphen.text != "-" or hyphen.gap or not (first.kind == rest.kind == "word" and rest.text.islower()):
        return None
    text = first.text + "-" * (first.text.lower() in COMPOUNDS) + rest.text
    return first._replace(text=text, key=key_of(text), end=rest.end)


def colon_in(tokens: Tokens) -> int:
    """Where the first colon after a label stands, or 0."""
    return next((at for at, each in enumerate(tokens[:MOST_TOKENS]) if each.key == ":"), 0)


def _runs_on(above: Line, below: Tokens) -> bool:
    last, cursor, keys = above.tokens[-1], Cursor(below), [each.key for each in above.tokens]
    if below[0].kind == "dice" and last.kind == "word" and not above.level:
        return ":" in keys or "," in keys
    cursor.take(("+", "-"))
    if cursor.take_kind("number") and (last.kind == "word" or last.key == ":"):
        return cursor.peek().key in ("", ",", ";", ".", "%", "/", "(")
    if above.level or colon_in(below) or not has(below, "number", "dice"):
        return False
    # `…, Premiers` above `soins 13`, but not one item in lower case above another.
    tail = above.tokens[len(keys) - keys[::-1].index(",") :] if "," in keys else ()
    is_begun = bool(tail) and not has(tail, "number", "dice") and (tail[0].text[0].isupper() or last.is_small)
    is_cut_name = is_begun and below[0].text[0].islower()
    is_open = keys.count("(") > keys.count(")") and any(each.key == ")" for each in below)
    return has(above.tokens, "number", "dice") and (last.key == "," or is_cut_name or is_open)


def ends_value(token: Token) -> bool:
    return token.kind in ("number", "dice", "group") or token.key == "%"


def entries(tokens: Tokens, starts_entry: Callable[[Cursor], bool] = lambda cursor: False) -> Iterator[slice]:
    """Each entry of a line. `starts_entry` finds those that follow the one before with no separator."""
    cursor, start = Cursor(tokens), 0
    for cursor.at, token in enumerate(tokens):
        is_cut = token.key in _CUTS and _is_cut(cursor, start)
        if is_cut or (cursor.at > start and starts_entry(cursor)):
            if cursor.at > start:
                yield slice(start, cursor.at)
            start = cursor.at + is_cut
    if start < len(tokens):
        yield slice(start, len(tokens))


def _is_cut(cursor: Cursor, start: int) -> bool:
    before, token, after, second = map(cursor.peek, range(-1, 3))
    is_last = second.kind == "end" or second.key in SEPARATORS
    if token.key in SEPARATORS:
        # A spreadsheet's cells: the name, then its number.
        is_cell = before.kind == "word" and after.kind == "number" and is_last
        return not is_cell or has(cursor.tokens[start : cursor.at], "number", "dice")
    if not after.gap or not (ends_value(before) or (ends_value(cursor.peek(-2)) and len(before.key) <= 3)):
        return False
    if token.key == ".":
        return after.kind == "word"
    # Before a number, it is the dash of `2D6 - 1`, or the slash of `PV 12 / 15`.
    is_fraction = before.kind == "number" and (is_last or second.key in ("", "(", "pv", "/", "-"))
    is_in_number = after.kind == "number" and (token.key != "/" or is_fraction or second.text[:1].isupper())
    is_signed_pair = token.key == "/" and after.key in ("+", "-") and cursor.peek(3).kind != "word"
    return token.text != "Or" and bool(token.gap) and not (is_in_number or is_signed_pair)


def is_sentence(tokens: Tokens) -> bool:
    """Whether these have a word or a mark that no name has, such as `il`, `est` or `!`."""
    return any(each.key in ("!", "?") or each.text.lower() in SENTENCE_WORDS for each in tokens)


def capitalised(tokens: Tokens) -> str:
    text = text_of(tokens)
    return text[:1].upper() + text[1:]
