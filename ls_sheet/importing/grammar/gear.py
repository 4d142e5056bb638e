"""Gear, as people type it: `3 torches, épée longue 13 (1D8+2, 1,5 kg), cuir (protection 2)`.

item = [count] name {detail | "(" detail {separator detail} ")"}
"""

from collections.abc import Callable, Container, Iterable, Iterator

from ls_sheet.importing.grammar.details import GAPS, Details, has_loose_number
from ls_sheet.importing.grammar.lists import (
    MOST_TOKENS,
    Line,
    capitalised,
    entries,
    is_sentence,
)
from ls_sheet.importing.grammar.numbers import SIGNS, Number, take_number
from ls_sheet.importing.grammar.own_lines import own_item
from ls_sheet.importing.grammar.pieces import NOTHING, Gear, Piece
from ls_sheet.importing.grammar.tokens import Cursor, Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import EQUIPMENT, ITEMS, PROTECTION, WEAPONS, Column
from ls_sheet.importing.lexicon.headers import is_field_score, meaning_of
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of
from ls_sheet.messages import msg
from ls_sheet.text import shorten

_BETWEEN = (".", "/", "+", "et", "and", "ou", "avec", "with")
_MOST_WORDS = 9
_MOST_COUNTED = 999


class GearReader:
    """Reads the lines of a list of items, weapons or armour. Damage may add the `scores` of these keys."""

    def __init__(self, listed_in: Column = ITEMS, scores: Container[str] = words.DAMAGE_SCORES) -> None:
        self._listed_in, self._scores = listed_in, scores

    def lines(self, lines: Iterable[Line]) -> list[Piece]:
        return [piece for line in lines for piece in self.line(line)]

    def line(self, line: Line) -> Iterator[Piece]:
        tokens = line.tokens
        if own := own_item(text_of(tokens)):
            yield Piece(tokens, own)
            return
        heading = meaning_of(tokens[0].text) if len(tokens) > 1 and tokens[1].key == ":" else None
        if heading and heading.column in (ITEMS, WEAPONS, EQUIPMENT):
            yield Piece(tokens[:2], NOTHING)
            tokens = tokens[2:]
        for entry in (trimmed(each, _BETWEEN) for each in self.entries(tokens, _starts_item)):
            yield Piece(entry, NOTHING) if is_nothing(text_of(entry)) else self.item(entry)

    def entries(
        self,
        tokens: Tokens,
        starts_entry: Callable[[Cursor], bool],
        takes_none: Callable[[Tokens], object] = lambda entry: False,
    ) -> list[Tokens]:
        """Details after a comma go with the entry before them, unless that one `takes_none`."""
        parts: list[slice] = []
        for part in entries(tokens, starts_entry):
            is_open = (
                parts and part.stop - parts[-1].start <= MOST_TOKENS and not takes_none(tokens[parts[-1]])
            )
            is_more = is_open and (
                self.is_details(tokens[part]) or self._is_quiver(tokens[parts[-1]], tokens[part])
            )
            start = parts.pop().start if is_more else part.start
            parts.append(slice(start, part.stop))
        return [tokens[part] for part in parts]

    def _is_quiver(self, weapon: Tokens, after: Tokens) -> bool:
        """`20 flèches` after a bow is its ammunition, but not after a dagger."""
        is_count = len(after) == 2 and after[0].kind == "number" and after[1].key in words.AMMUNITION
        shoots = weapon[0].key in words.SHOOTING and has(weapon, "dice")
        return is_count and shoots and words.AMMUNITION.isdisjoint(each.key for each in weapon)

    def is_details(self, tokens: Tokens) -> bool:
        """Whether these say more about the item before them. `20 flèches` and `12 pa` stand by themselves."""
        found = Details(self._scores)
        is_stock = tokens[0].kind == "number" and tokens[-1].key in words.AMMUNITION | words.COINS
        return not is_stock and len(tokens) <= MOST_TOKENS and found.read(tokens, apart=True)

    def item(self, tokens: Tokens) -> Piece:
        """The name is the shortest start that leaves nothing but details after it."""
        cursor = Cursor(tokens if len(tokens) <= MOST_TOKENS else ())
        count = _take_count(cursor)
        for end in range(cursor.at + 1, len(cursor.tokens) + 1):
            name, found = tokens[cursor.at : end], Details(self._scores)
            if not name[-1].is_small and name[-1].key not in words.NUMBERING and found.read(tokens[end:]):
                if count is None or found.put("quantity", count):
                    return self._settled(tokens, trimmed(name, GAPS | {"-"}), tokens[end:], found)
                break
        return Piece(tokens)

    def _settled(self, tokens: Tokens, name: Tokens, rest: Tokens, found: Details) -> Piece:
        """Gives dice and a bare number their meaning, where the list or the name leaves no doubt."""
        details, nouns = found.details, [each.key for each in name if each.kind == "word"]
        bare: Number | None = details.pop("bare", None)
        is_weapon = (
            self._listed_in == WEAPONS or found.says_damage or "score" in details or "skill" in details
        )
        if "damage" in details and not (
            is_weapon or (bare and self._listed_in == ITEMS) or not words.WEAPON_NOUNS.isdisjoint(nouns[:2])
        ):
            found.remarks.insert(0, details.pop("damage"))
            found.is_loose = True
        is_weapon = is_weapon or "damage" in details
        is_armour = not words.ARMOUR_NOUNS.isdisjoint(nouns) or self._listed_in == PROTECTION
        if bare and bare.unit == "pa":
            meaning = "protection" if is_armour else ""
        elif bare and is_weapon and not (is_armour and "damage" not in details):
            meaning = "score"
        elif bare and (self._listed_in == PROTECTION or "".join(nouns) in words.ARMOUR_LABELS):
            meaning = "protection"
        else:
            is_plural = nouns and (nouns[0] in words.COUNTABLE or (nouns[0][-1] in "sx" and found.is_apart))
            is_count = bare and not (bare.signed or bare.unit or bare.maximum) and bare.value <= _MOST_COUNTED
            meaning = "quantity" if is_plural and is_count and not is_armour else ""
        if bare and meaning and not found.put(meaning, bare if meaning == "score" else bare.value):
            return Piece(tokens)
        if bare and not meaning:
            # The number is part of the name, as in `Bordeaux 1789` or `Bourse 8 pa`.
            name = (*name, *rest[: found.bare_end]) if found.bare_end else name
            found.remarks += [] if found.bare_end else [found.bare_text]
            found.is_loose |= not found.bare_end or bool(bare.maximum)
        if len(nouns) > 1 and is_field_score(nouns[-1]) and name[-2].key == ":":
            return Piece(tokens)
        is_loose = has_loose_number(name)
        is_name = 0 < len(nouns) <= _MOST_WORDS and not (has(name, "dice") or is_sentence(name))
        if not is_name or (name[0].kind == "mark" and name[0].key not in '"«“') or (is_loose and is_weapon):
            return Piece(tokens)
        if self._listed_in == PROTECTION or details.get("protection") or details.get("encumbrance"):
            details.setdefault("place", "worn")
        doubt = found.settle_weight(tokens)
        score, shots = details.pop("score", None), details.pop("shots", None)
        gear = Gear(capitalised(name), details, tuple(found.remarks), score, shots, self._listed_in)
        if is_loose or found.is_loose:
            doubt = msg(
                "In “{text}”, a number stays in the name. Say what it is, as in x3, protection 2 or damage 1D6.",
                text=shorten(gear.full_name, 60),
            )
        return Piece(tokens, gear, doubt)


def _take_count(cursor: Cursor) -> int | None:
    """The `3` of `3 torches`, but not the `10` of `10 m de corde`."""
    first, second = cursor.peek(), cursor.peek(1)
    is_times = second.key in ("x", "×")
    if first.kind == "number" and (is_times or (second.gap and second.key not in words.MEASURES)):
        if (number := take_number(Cursor([first]))) and cursor.peek(1 + is_times).kind == "word":
            cursor.at += 1 + is_times
            return number.value
    elif (
        first.key in ("x", "×")
        and cursor.peek(2).kind == "word"
        and (number := take_number(Cursor([second])))
    ):
        cursor.at += 2
        return number.value
    elif first.key in words.COUNTS and second.kind == "word":
        cursor.at += 1
        return words.COUNTS[first.key] if words.COUNTS[first.key] > 1 else None
    return None


def _starts_item(cursor: Cursor) -> bool:
    """As `et deux dagues` does, or the second sum of `12 po 5 pa`."""
    token, count, noun = cursor.peek(), cursor.peek(1), cursor.peek(2)
    if token.key in ("et", "and", "ou", "or") and cursor.peek(-1).key in words.DAMAGE_SCORES:
        return cursor.peek(-2).key in SIGNS
    if token.key == "/":
        return bool(token.gap and count.gap) and (cursor.peek(-1).kind, count.kind) != ("number", "number")
    if token.key in ("et", "and", "avec", "with", "+") and count.gap:
        return (
            (count.kind == "number" or count.key in words.COUNTS)
            and noun.kind == "word"
            and noun.key != "mains"
        )
    is_sum = token.kind == "number" and count.key in words.COINS and cursor.peek(-1).key in words.COINS
    return is_sum and (cursor.peek(-3).kind != "word" or cursor.peek(-3).key in words.COINS)


def score_keys(names: Iterable[str]) -> frozenset[str]:
    return words.DAMAGE_SCORES.union(map(key_of, names))
