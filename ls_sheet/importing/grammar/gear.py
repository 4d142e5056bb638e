"""Gear, as people type it: `3 torches, épée longue 13 (1D8+2, 1,5 kg), cuir (protection 2)`.

item   = [count] name {detail | "(" detail {separator detail} ")"}
detail = damage | weight | label number | link name | place | ammunition | number | remark

To read a new detail, add its labels to `_COUNTED`, `_LINKED` or `_STATED`.
"""

from collections.abc import Container, Iterable, Iterator
from typing import Any

from ls_sheet.importing.grammar.lists import (
    LINKS,
    MOST_TOKENS,
    SEPARATORS,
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
from ls_sheet.importing.lexicon.phrases import by_key, is_nothing, key_of
from ls_sheet.messages import Message, msg
from ls_sheet.text import plain_signs, shorten

_COUNTED = by_key(
    {
        "protection": "protection, prot, pa, armure, armour, armor",
        "encumbrance": "encombrement, encumbrance, enc",
        "blocks": "bloque, arrête, blocage, blocks, stops",
        "quantity": "x, ×, quantité, qté, quantity, qty",
        "score": "score, attaque, att, attack, toucher, compétence, comp, skill",
    }
)
_COUNTED_AFTER = by_key(
    {"protection": "de protection, d'armure, points d'armure, point d'armure, points de protection"}
)
_LINKED = by_key({"skill": "compétence, skill", "ammunition": "munition, munitions, ammunition, ammo"})
_STATED: dict[str, tuple[str, object]] = by_key(
    {
        (
            "place",
            "worn",
        ): "porté, portée, portés, portées, sur soi, sur lui, sur elle, équipé, équipée, worn",
        ("place", "stored"): "rangé, rangée, rangés, rangées, stocké, stockée, au camp, sur la mule, stored",
        ("place", "carried"): "transporté, transportée, dans le sac, carried",
        ("sure_hit", True): "sans jet, touche toujours, no roll, always hits",
    }
)
_DAMAGE = by_key(
    {True: "dégâts, dégât, dég, dgt, dgts, dommage, dommages, damage, dmg, de dégâts, de dommages"}
)
_SHARES = by_key(
    {"each": "chacun, chacune, pièce, la pièce, /pièce, l'unité, each", "all": "en tout, au total, total"}
)
_GAPS = LINKS | SEPARATORS | {"/"}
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
        parts: list[slice] = []
        for part in entries(tokens, _starts_item):
            if parts and part.stop - parts[-1].start <= MOST_TOKENS and self.is_details(tokens[part]):
                parts[-1] = slice(parts[-1].start, part.stop)
            else:
                parts.append(part)
        for entry in (trimmed(tokens[part], _BETWEEN) for part in parts):
            yield Piece(entry, NOTHING) if is_nothing(text_of(entry)) else self.item(entry)

    def is_details(self, tokens: Tokens) -> bool:
        """Whether these say more about the item before them. `20 flèches` and `12 pa` stand by themselves."""
        found = _Details(self._scores)
        is_stock = tokens[0].kind == "number" and tokens[-1].key in words.AMMUNITION | words.COINS
        return not is_stock and len(tokens) <= MOST_TOKENS and found.read(tokens, apart=True)

    def item(self, tokens: Tokens) -> Piece:
        """The name is the shortest start that leaves nothing but details after it."""
        cursor = Cursor(tokens if len(tokens) <= MOST_TOKENS else ())
        count = _take_count(cursor)
        for end in range(cursor.at + 1, len(cursor.tokens) + 1):
            name, found = tokens[cursor.at : end], _Details(self._scores)
            if name[-1].key not in words.SMALL_WORDS | words.NUMBERING and found.read(tokens[end:]):
                if count is None or found.put("quantity", count):
                    return self._settled(tokens, trimmed(name, _GAPS | {"-"}), tokens[end:], found)
                break
        return Piece(tokens)

    def _settled(self, tokens: Tokens, name: Tokens, rest: Tokens, found: "_Details") -> Piece:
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
        elif bare and (self._listed_in == PROTECTION or _COUNTED.get("".join(nouns)) == "protection"):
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
        is_loose = _has_loose_number(name)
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


class _Details:
    """The details that follow one name. Each may be given once."""

    def __init__(self, scores: Container[str]) -> None:
        self.details: dict[str, Any] = {}
        self.remarks: list[str] = []
        self.says_damage = self.is_loose = False
        # The bare number as written, whether a bracket or a colon sets it apart, and its end if it comes first.
        self.bare_text, self.is_apart, self.bare_end = "", False, 0
        self._scores = scores

    def put(self, name: str, value: object) -> bool:
        is_new = name not in self.details
        self.details.setdefault(name, value)
        return is_new

    def read(self, tokens: Tokens, *, apart: bool = False) -> bool:
        """Whether all the tokens are details. Some, such as `porté`, only count `apart` from the name."""
        cursor = Cursor(tokens)
        while cursor.rest():
            token = cursor.peek()
            if token.key in _GAPS or (token.key == "-" and cursor.peek(1).gap):
                cursor.at, apart = cursor.at + 1, True
            elif cursor.take_kind("group"):
                for part in entries(token.inner):
                    self._read_bracketed(token.inner[part])
            elif not self._take_detail(cursor, apart or bool(self.details)):
                return False
        return True

    def _read_bracketed(self, tokens: Tokens) -> None:
        before = dict(self.details), list(self.remarks), self.bare_end
        if len(tokens) > MOST_TOKENS or not self.read(tokens, apart=True):
            self.details, self.remarks = before[0], [*before[1], text_of(tokens)]
            self.is_loose |= has(tokens, "dice") or _has_loose_number(tokens)
        self.bare_end = before[2]

    def _take_detail(self, cursor: Cursor, apart: bool) -> bool:
        start = cursor.at
        for take in (self._remark, self._damage, self._weight, self._counted, self._link, self._bare):
            cursor.at = start
            if take(cursor, apart):
                return True
        return False

    def _remark(self, cursor: Cursor, apart: bool) -> bool:
        """What is understood, but has no field: `portée 50`, `1D6 PV`, `tranchant`."""
        start = cursor.at
        if cursor.take(words.ITEM_FACTS):
            cursor.take(LINKS)
            is_whole = bool(take_number(cursor))
            cursor.take(words.COINS | words.MEASURES)
        elif self._take_dice(cursor):
            is_whole = bool(cursor.take(words.POINTS | words.COINS | words.MEASURES))
        else:
            is_whole = "damage" in self.details and bool(cursor.take(words.DAMAGE_KINDS))
        self.remarks += [text_of(cursor.tokens[start : cursor.at])] * is_whole
        return is_whole

    def _damage(self, cursor: Cursor, apart: bool) -> bool:
        is_said = cursor.take_phrase(_DAMAGE)
        cursor.take(LINKS)
        if not (dice := self._take_dice(cursor)):
            return False
        self.says_damage = bool(is_said or cursor.take_phrase(_DAMAGE))
        return self.put("damage", dice)

    def _take_dice(self, cursor: Cursor) -> str:
        """dice = DICE ["sf." limits "+"] {("+" | "-") term | ("*" | "×" | "/") digits}"""
        start = cursor.at
        if not cursor.take_kind("dice"):
            return ""
        if cursor.take(("sf",)):
            while cursor.take((".", "-")) or cursor.take_kind("number"):
                pass
            cursor.at += cursor.peek().key == "+" and (
                cursor.peek(1).kind in ("end", "mark") or bool(cursor.peek(1).gap)
            )
        while True:
            sign, term = cursor.peek(), cursor.peek(1)
            is_term = term.kind == "dice" or term.key in self._scores
            is_term |= term.kind == "number" and cursor.peek(2).key not in words.MEASURES
            is_added = sign.key in SIGNS and not (sign.text in "–—" and sign.gap)
            is_factor = sign.key in ("*", "×", "/") and not sign.gap and term.kind == "number"
            if not (is_term and (is_added or is_factor)):
                return plain_signs(text_of(cursor.tokens[start : cursor.at]))
            cursor.at += 2

    def _weight(self, cursor: Cursor, apart: bool) -> bool:
        is_said = cursor.take(("poids", "weight"))
        cursor.take(LINKS)
        amount, unit = cursor.take_kind("number"), cursor.take(("kg", "kilo", "kilos", "g"))
        if not amount or not (is_said or unit):
            return False
        weight = float("".join(amount.text[:30].split()).replace(",", ".")) / (1000 if unit == "g" else 1)
        return self.put("weight", weight) and self.put("share", cursor.take_phrase(_SHARES))

    def _counted(self, cursor: Cursor, apart: bool) -> bool:
        if name := cursor.take_phrase(_COUNTED):
            cursor.take(LINKS)
            number = take_number(cursor)
        elif number := take_number(cursor):
            name = cursor.take_phrase(_COUNTED_AFTER)
            if apart and cursor.peek().key in words.AMMUNITION and "damage" in self.details:
                name, cursor.at = "shots", cursor.at + 1
                self.put("ammunition", capitalised([cursor.peek(-1)]))
        if not name or not number or number.maximum not in (None, 20) or number.unit not in ("", "%"):
            return False
        return self.put(name, number if name == "score" else number.value)

    def _link(self, cursor: Cursor, apart: bool) -> bool:
        if apart and (stated := cursor.take_phrase(_STATED)):
            return self.put(*stated)
        name = cursor.take_phrase(_LINKED) if apart else None
        cursor.take(LINKS)
        start = cursor.at
        while cursor.take_kind("word") or cursor.take(("/",)):
            pass
        return bool(name and cursor.at > start) and self.put(
            str(name), text_of(cursor.tokens[start : cursor.at])
        )

    def _bare(self, cursor: Cursor, apart: bool) -> bool:
        start, is_first = cursor.at, not self.details and not self.remarks
        is_glued = start == 0 and not apart and not cursor.peek().gap
        number = take_number(cursor)
        if is_glued or not number or number.maximum not in (None, 20) or number.unit not in ("", "%"):
            return False
        if cursor.peek().key == "pa" and cursor.peek(1).kind != "number":
            number = number._replace(unit=cursor.take(("pa",)))
        if not self.put("bare", number):
            return False
        self.bare_text, self.is_apart = text_of(cursor.tokens[start : cursor.at]), apart
        self.bare_end = cursor.at * is_first
        return True

    def settle_weight(self, tokens: Tokens) -> Message | None:
        share, quantity = self.details.pop("share", None), self.details.get("quantity", 1)
        if quantity > 1 and share == "all":
            self.details["weight"] = round(self.details["weight"] / quantity, 4)
        elif quantity > 1 and self.details.get("weight") and not share:
            return msg("In “{text}”, the weight is read as that of one.", text=shorten(text_of(tokens)))
        return None


def damage_in(tokens: Tokens) -> tuple[str, str]:
    """The dice of a cell of damage, and the text around them."""
    for start in range(min(len(tokens), MOST_TOKENS)):
        cursor, found = Cursor(tokens, start), _Details(words.DAMAGE_SCORES)
        if found._damage(cursor, True):
            return found.details["damage"], text_of(trimmed([*tokens[:start], *cursor.rest()], _GAPS))
    return "", text_of(tokens)


def _take_count(cursor: Cursor) -> int | None:
    """The `3` of `3 torches`, but not the `10` of `10 m de corde`."""
    first, second = cursor.peek(), cursor.peek(1)
    is_times = second.key in ("x", "×")
    if first.kind == "number" and (is_times or (second.gap and second.key not in words.MEASURES)):
        if (number := take_number(Cursor([first]))) and cursor.peek(1 + is_times).kind == "word":
            cursor.at += 1 + is_times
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


def _has_loose_number(tokens: Tokens) -> bool:
    """One that is no measure, no sum of money and no numbering may be a detail that was missed."""
    cursor = Cursor(tokens)
    for cursor.at, token in enumerate(tokens):
        before, after = cursor.peek(-1 - (cursor.peek(-1).key == ".")), cursor.peek(1)
        is_explained = (
            after.key in words.MEASURES | words.COINS
            or before.key in words.NUMBERING
            or (before.key in words.SMALL_WORDS and after.kind == "word")
            or (cursor.at and not token.gap and before.key not in (":", "/"))
        )
        if token.kind == "number" and not is_explained:
            return True
    return False


def score_keys(names: Iterable[str]) -> frozenset[str]:
    return words.DAMAGE_SCORES.union(map(key_of, names))
