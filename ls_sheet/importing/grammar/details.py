"""What may follow an item's name.

detail = damage | weight | label number | link name | place | ammunition | effect | number | remark

To read a new detail, add its labels to `_COUNTED`, `_LINKED` or `_STATED`.
"""

from collections.abc import Container
from typing import Any

from ls_sheet.importing.grammar.lists import (
    LINKS,
    MOST_TOKENS,
    SEPARATORS,
    capitalised,
    entries,
)
from ls_sheet.importing.grammar.numbers import SIGNS, take_number
from ls_sheet.importing.grammar.tokens import Cursor, Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.phrases import by_key
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.move_text import read_moves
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
_LINKED = by_key(
    {
        "skill": "compétence, skill",
        "ammunition": "munition, munitions, ammunition, ammo",
        "inside": "dans, inside",
    }
)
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
    {True: "dégâts, dégât, dég, dom, dgt, dgts, dommage, dommages, damage, dmg, de dégâts, de dommages"}
)
_SHARES = by_key(
    {"each": "chacun, chacune, pièce, la pièce, /pièce, l'unité, each", "all": "en tout, au total, total"}
)
GAPS = LINKS | SEPARATORS | {"/"}


class Details:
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
            if token.key in GAPS or (token.key == "-" and cursor.peek(1).gap):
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
            self.is_loose |= has(tokens, "dice") or has_loose_number(tokens)
        self.bare_end = before[2]

    def _take_detail(self, cursor: Cursor, apart: bool) -> bool:
        start = cursor.at
        for take in (
            self._effect,
            self._remark,
            self._damage,
            self._weight,
            self._counted,
            self._link,
            self._bare,
        ):
            cursor.at = start
            if take(cursor, apart):
                return True
        return False

    def _effect(self, cursor: Cursor, apart: bool) -> bool:
        """`effet pv +1d6` takes all that is left, if that is a list of moves."""
        if not cursor.take(("effet", "effect")):
            return False
        cursor.take((":",))
        text = text_of(rest) if (rest := cursor.rest()) else ""
        try:
            read_moves(text)
        except UserError:
            return False
        cursor.at += len(rest)
        return bool(text) and self.put("effect", text)

    def _remark(self, cursor: Cursor, apart: bool) -> bool:
        """What is understood, but has no field: `portée 50`, `1D6 PV`, `tranchant`."""
        start = cursor.at
        if cursor.take(words.ITEM_FACTS):
            cursor.take(LINKS)
            is_whole = bool(take_number(cursor))
            cursor.take(words.COINS | words.MEASURES)
        elif apart and cursor.take_kind("number"):
            is_whole = bool(cursor.take(words.MEASURES - {"kg", "g"}))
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
        # `dans Besace` names an item, where `dans une enveloppe` is a remark.
        if name == "inside" and not cursor.peek().text[:1].isupper():
            return False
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
        cursor, found = Cursor(tokens, start), Details(words.DAMAGE_SCORES)
        if found._damage(cursor, True):
            return found.details["damage"], text_of(trimmed([*tokens[:start], *cursor.rest()], GAPS))
    return "", text_of(tokens)


def has_loose_number(tokens: Tokens) -> bool:
    """One that is no measure, no sum of money and no numbering may be a detail that was missed."""
    cursor = Cursor(tokens)
    for cursor.at, token in enumerate(tokens):
        before, after = cursor.peek(-1 - (cursor.peek(-1).key == ".")), cursor.peek(1)
        is_explained = (
            after.key in words.MEASURES | words.COINS
            or before.key in words.NUMBERING
            or (before.is_small and after.kind == "word")
            or (cursor.at and not token.gap and before.key not in (":", "/"))
        )
        if token.kind == "number" and not is_explained:
            return True
    return False
