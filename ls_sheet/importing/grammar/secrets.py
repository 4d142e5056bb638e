"""What a text marks as being for the MJ alone: `||…||`, `(MJ : …)`, `[secret] …` or `Secret : …`."""

from typing import NamedTuple

from ls_sheet.importing.grammar.lists import SEPARATORS
from ls_sheet.importing.grammar.pieces import Fact, Piece
from ls_sheet.importing.grammar.tokens import Cursor, Token, Tokens, text_of, tokenise
from ls_sheet.importing.lexicon.fields import SECRET
from ls_sheet.importing.lexicon.headers import is_secret, says_only_secret
from ls_sheet.importing.lexicon.vocabulary import UNKNOWN_TO_PLAYERS

_MOST_WORDS, _LONGEST_LABEL = 4, 7
_SIGNS = frozenset(":]|-–—")
_DEPTHS = {"(": 1, "[": 1, ")": -1, "]": -1}


class Sorted(NamedTuple):
    """With `runs_on`, nothing closes the last secret."""

    public: Tokens
    secrets: list[Piece]
    runs_on: bool = False


def without_secrets(cell: str) -> tuple[str, list[Fact]]:
    if _SIGNS.isdisjoint(cell):
        return cell, []
    public, secrets, _ = sort_secrets(tokenise(cell))
    facts = [each.value for each in secrets if isinstance(each.value, Fact)]
    return text_of(public) if secrets else cell, facts


def sort_secrets(tokens: Tokens) -> Sorted:
    """The tokens have no groups yet."""
    cursor, public, secrets, runs_on = Cursor(tokens), list[Token](), [], False
    while (token := cursor.peek()).kind != "end":
        start, is_bracket = cursor.at, token.key in ("(", "[")
        label = _take_label(cursor) if is_bracket or cursor.peek(-1).kind in ("end", "mark") else None
        if token.key == "||" and not cursor.peek(1).gap and cursor.peek(1).key not in ("", "|", "||"):
            label, cursor.at = "", start + 1
            end = next((at for at in range(cursor.at, len(tokens)) if tokens[at].key == "||"), len(tokens))
        elif label is not None:
            end = _closing(cursor)
        else:
            public.append(token)
            cursor.at = start + 1
            continue
        # The bracket that closes it may be that of an item's details, opened before the secret.
        is_closed = token.key == "||" or (is_bracket and cursor.peek(-1).key not in ("]", ")"))
        body, cursor.at, runs_on = tokens[cursor.at : end], end + is_closed, end == len(tokens)
        secrets.append(Piece(tokens[start : cursor.at], Fact(SECRET, text_of(body), label or "")))
        while public and not is_closed and public[-1].key in SEPARATORS | {"-"}:
            public.pop()
    return Sorted(public, secrets, runs_on)


def _take_label(cursor: Cursor) -> str | None:
    """`Son secret : il boit` has one, but neither `Botte secrète : 12` nor `Agent secret - Paris`."""
    bracket, start = cursor.take(("(", "[")), cursor.at
    while cursor.at - start < _LONGEST_LABEL and cursor.take_kind("word"):
        pass
    count, sign, after = cursor.at - start, cursor.peek(), cursor.peek(1)
    is_tag = bracket == "[" and sign.key == "]" and (after.kind == "word" or after.key == ":")
    if not count or not (is_tag or sign.key == ":" or (sign.key == "-" and sign.gap and after.gap)):
        return None
    label = text_of(cursor.tokens[start : cursor.at])
    if not is_secret(label) or (count > _MOST_WORDS and not UNKNOWN_TO_PLAYERS.search(label)):
        return None
    cursor.at += 1 + (is_tag and after.key == ":")
    if says_only_secret(label):
        return ""
    return label if sign.key == ":" and after.kind != "number" and after.key not in ("+", "-") else None


def _closing(cursor: Cursor) -> int:
    """Where the bracket that is open here closes, or else the end."""
    depth = 1
    for at in range(cursor.at, len(cursor.tokens)):
        if not (depth := depth + _DEPTHS.get(cursor.tokens[at].key, 0)):
            return at
    return len(cursor.tokens)
