"""Dice in words: their notation before a roll, and their faces in its place afterwards."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import replace

from ls_sheet.dice.die import Chain, kept_total
from ls_sheet.dice.expression import Expression, Token, join_tokens
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.wording.language import tr, trn
from ls_sheet.wording.numbers import number

# A sign, and the text that it adds or subtracts.
Summand = tuple[int, str]

# Open-ended dice can show far more faces than anyone reads. The journal still keeps them all.
_MOST_FACES = 400


def sum_text(parts: Sequence[Summand]) -> str:
    """`a + b − c`."""
    text = " ".join(f"{'−' if sign < 0 else '+'} {part}" for sign, part in parts)
    return text.removeprefix("+ ") if text.startswith("+") else text.replace("− ", "−", 1)


def dice_text(notation: str) -> str:
    return notation.replace("- ", "− ")


def dice_formula(dice: Expression) -> str:
    """The notation, with the value of each score that it names."""
    tokens = dice.tokens()
    texts = [token.name if token.kind == "dice" else _number_text(token) for token in tokens]
    return dice_text(join_tokens(texts, tokens))


def faces_text(thrown: Thrown) -> str:
    """The faces that count, within their calculation where it is more than a sum."""
    return _calculation(thrown) if thrown.tokens else sum_text(_face_parts(thrown.chains))


def rolled_parts(thrown: Thrown) -> list[Summand]:
    """All that the dice text came to, ready for a throw's own terms to be added."""
    if thrown.tokens:
        return [(1, _calculation(thrown))]
    parts = _face_parts(thrown.chains)
    if thrown.constant or not parts:
        parts.append((thrown.constant, str(abs(thrown.constant))))
    return parts


def dropped_note(thrown: Thrown) -> str:
    """Empty when every die counts."""
    values = [number(chain.value) for chain in thrown.chains if chain.dropped]
    if not values:
        return ""
    return trn("(die dropped: {faces})", "(dice dropped: {faces})", len(values), faces=", ".join(values))


def _number_text(token: Token) -> str:
    return f"{token.name}\u00a0({number(token.value)})" if token.name else number(token.value)


def _face_parts(chains: Sequence[Chain], most: int = _MOST_FACES) -> list[Summand]:
    kept = [chain for chain in chains if not chain.dropped]
    count = sum(len(chain.faces) for chain in kept)
    if count <= max(most, len(kept)):
        return [(face, str(abs(face))) for chain in kept for face in chain.signed_faces]
    total = kept_total(kept)
    return [(total, tr("{total} (sum of {count} faces)", total=abs(total), count=count))]


def _calculation(thrown: Thrown) -> str:
    tokens, chains = thrown.tokens, iter(thrown.chains)
    most = _MOST_FACES // max(1, sum(token.kind == "dice" for token in tokens))
    kinds = ["", *(token.kind for token in tokens), ""]
    texts = []
    for before, token, after in zip(kinds, tokens, kinds[2:], strict=False):
        if token.kind != "dice":
            texts.append(_number_text(token))
            continue
        # The minus sign of a subtracted pool is a token of its own.
        pool = [replace(chain, negative=False) for chain in islice(chains, max(0, token.value))]
        parts = _face_parts(pool, most)
        is_bound = before in ("-", "*", "/") or after in ("*", "/")
        needs_brackets = (len(parts) > 1 and is_bound) or any(sign < 0 for sign, _ in parts[:1])
        texts.append(f"({sum_text(parts)})" if needs_brackets else sum_text(parts))
    return dice_text(join_tokens(texts, tokens))
