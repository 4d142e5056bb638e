"""What may follow an item's name.

detail = label [link] value | value [unit] | place | kind of damage | qualifier
value  = dice | figure | name | moves
figure = number {("/" | "-" | "à") number}

To read a new detail, add its labels to `LABELS`.
"""

from collections.abc import Container
from fractions import Fraction
from itertools import takewhile
from typing import Any

from ls_sheet.importing.grammar.lists import LINKS, MOST_TOKENS, SEPARATORS, capitalised, entries
from ls_sheet.importing.grammar.no_items import is_qualifier
from ls_sheet.importing.grammar.numbers import SIGNS, Number, take_number
from ls_sheet.importing.grammar.tokens import END, Cursor, Token, Tokens, has, text_of, trimmed
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.phrases import by_key, key_of
from ls_sheet.messages import UserError
from ls_sheet.rules.move_text import Moves, TallyMove, read_moves
from ls_sheet.text import plain_signs

LABELS = dict.fromkeys(words.AMMUNITION, "shots") | by_key(
    {
        "damage": "dégâts, dégât, dég, dom, dgt, dgts, dommage, dommages, damage, dmg, de dégâts, de dommages",
        "weight": "poids, weight",
        "protection": "protection, prot, pa, armure, armour, armor",
        "encumbrance": "encombrement, encumbrance, enc",
        "blocks": "bloque, arrête, blocage, blocks, stops",
        "quantity": "x, ×, quantité, qté, quantity, qty",
        "score": "score, attaque, att, attack, toucher, comp",
        "skill": "compétence, skill",
        "ammunition": "munition, munitions, ammunition, ammo",
        "inside": "dans, inside",
        "effect": "effet, effect",
        "sure_hit": "sans jet, touche toujours, no roll, always hits",
        "remark": ",".join(words.ITEM_FACTS),
    }
)
_PROTECTION = by_key({True: "de protection, d'armure, points d'armure, point d'armure, points de protection"})
_PLACES = by_key(
    {
        "worn": "porté, portée, portés, portées, sur soi, sur lui, sur elle, équipé, équipée, worn",
        "stored": "rangé, rangée, rangés, rangées, stocké, stockée, au camp, sur la mule, stored",
        "carried": "transporté, transportée, dans le sac, carried",
    }
)
_SHARES = by_key(
    {"each": "chacun, chacune, pièce, la pièce, /pièce, l'unité, each", "all": "en tout, au total, total"}
)
GRAMS = {"kg": 1000, "kilo": 1000, "kilos": 1000, "g": 1}
_UNITS = words.MEASURES | words.COINS | words.CAPACITIES
_REMARK: dict[str, Any] = {"remark": True}
GAPS = LINKS | SEPARATORS | {"/", "~"}
JOINERS = ("+", "et", "and", "avec", "with")

Found = dict[str, Any]


class Details:
    """The details that follow one name. Each may be given once.

    `found` has fields of `Item`, and also `score`, `shots`, the weight's `share`, and what awaits its meaning: `dice`
    and a `bare` number, with its tokens. `remarks` have no field.
    """

    def __init__(self, scores: Container[str]) -> None:
        self.found: Found = {}
        self.remarks: list[Tokens] = []
        self._scores = scores

    def read(self, tokens: Tokens, *, apart: bool = False) -> bool:
        """Whether all the tokens are details. Some, such as `porté`, only count `apart` from the name."""
        cursor = Cursor(tokens)
        while (token := cursor.peek()) is not END:
            start, apart = cursor.at, apart or bool(self.found or self.remarks)
            is_kind = "dice" in self.found and cursor.peek(1).key in words.DAMAGE_KINDS
            is_joiner = token.key in JOINERS and (is_kind or cursor.peek(2).key in words.AMMUNITION)
            if token.key in GAPS or is_joiner or (token.key == "-" and cursor.peek(1).gap):
                cursor.at, apart = start + 1, True
            elif cursor.take_kind("group"):
                for part in entries(token.inner):
                    self._read_bracketed(token.inner[part])
            else:
                for take in (self._labelled, self._unlabelled, _qualifier):
                    cursor.at = start
                    if found := take(cursor, apart):
                        break
                if not found or not self.found.keys().isdisjoint(found):
                    return False
                if found is _REMARK:
                    self.remarks.append(tokens[start : cursor.at])
                else:
                    self.found |= found
        return True

    def _read_bracketed(self, tokens: Tokens) -> None:
        """In brackets, what is no detail is a remark."""
        before = dict(self.found), [*self.remarks, tokens]
        if len(tokens) > MOST_TOKENS or not self.read(tokens, apart=True):
            self.found, self.remarks = before

    def _labelled(self, cursor: Cursor, apart: bool) -> Found | None:
        start, first = cursor.at, cursor.peek()
        place = cursor.take_phrase(_PLACES) if apart else None
        # `portée 50` is a range, where `portée` alone says that a cloak is worn.
        if place and not (first.key in words.ITEM_FACTS and has(trimmed(cursor.rest(), LINKS)[:1], "number")):
            return {"place": place}
        cursor.at = start
        field = cursor.take_phrase(LABELS)
        cursor.take(LINKS)
        match field:
            case None | "sure_hit":
                return {field: True} if field and apart else None
            case "effect":
                text, cursor.at = text_of(cursor.rest()), len(cursor.tokens)
                return {field: text} if _moves(text) else None
            case "damage":
                dice = take_dice(cursor, self._scores)
                return {"dice": dice, "is_damage": True} if dice else None
            case "weight":
                return _weight(cursor, _take_figure(cursor), cursor.take(GRAMS) or "kg")
            case "remark":
                cursor.take(SIGNS)
                figure, _ = _take_figure(cursor), cursor.take(_UNITS)
                return _REMARK if figure else None
            case "skill" | "ammunition" | "inside" if cursor.peek().kind == "word":
                # `dans Besace` names an item, where `dans une enveloppe` is a remark.
                is_name, start = apart and (field != "inside" or cursor.peek().text[0].isupper()), cursor.at
                while cursor.take_kind("word") or cursor.take(("/",)):
                    pass
                return {field: text_of(cursor.tokens[start : cursor.at])} if is_name else None
            case "shots" | "ammunition":
                cursor.take(("x", "×"))
                return self._shots(first, take_number(cursor)) if apart else None
        if field == "inside" or not (number := _take_plain(cursor)):
            return None
        return {"score": number} if field in ("score", "skill") else {field: number.value}

    def _unlabelled(self, cursor: Cursor, apart: bool) -> Found | None:
        start, before = cursor.at, cursor.peek(-1)
        if "dice" in self.found and cursor.take(words.DAMAGE_KINDS):
            return _REMARK
        # As in `soigne 1D6 PV`, `+1D6 PV` or `pv +1D6`.
        is_named = cursor.peek(1).key in SIGNS and cursor.take(words.TALLIES)
        is_move = bool(cursor.take(words.HEALING_VERBS) or cursor.take(SIGNS))
        if dice := take_dice(cursor, self._scores):
            if is_named or cursor.take(words.TALLIES | words.POINTS | _UNITS):
                return _REMARK
            is_said = LABELS.get(cursor.peek().key) == "damage" or cursor.peek().key == "de"
            found = {"dice": dice} | ({"is_damage": True} if is_said else {})
            return None if is_move or (is_said and cursor.take_phrase(LABELS) != "damage") else found
        cursor.at = start
        figure, unit = _take_figure(cursor), cursor.peek()
        if figure and cursor.take(GRAMS):
            return _weight(cursor, figure, unit.key)
        if figure and apart and unit.key != "pa" and cursor.take(_UNITS):
            return _REMARK
        cursor.at = start
        if not (number := _take_plain(cursor)):
            return None
        if cursor.take_phrase(_PROTECTION):
            return {"protection": number.value}
        if apart and cursor.take(words.AMMUNITION):
            return self._shots(cursor.peek(-1), number)
        if cursor.peek().key == "pa" and cursor.peek(1).kind != "number":
            number = number._replace(unit=cursor.take(("pa",)))
        # `1 kg 500` is one weight.
        return None if before.key in GRAMS else {"bare": (number, cursor.tokens[start : cursor.at])}

    def _shots(self, name: Token, number: Number | None) -> Found | None:
        if not number or number != Number(number.value) or "dice" not in self.found:
            return None
        return {"shots": number.value, "ammunition": capitalised([name])}


def _qualifier(cursor: Cursor, apart: bool) -> Found | None:
    """It stands alone after a comma, as in `Dague 1D4, empoisonnée`."""
    if not apart or (cursor.at and cursor.peek(-1).key not in SEPARATORS):
        return None
    phrase = list(takewhile(lambda each: each.key not in SEPARATORS and not each.inner, cursor.rest()))
    cursor.at += len(phrase)
    return _REMARK if is_qualifier(phrase) else None


def _take_plain(cursor: Cursor) -> Number | None:
    number = take_number(cursor)
    return number if number and number.maximum in (None, 20) and number.unit in ("", "%") else None


def _take_figure(cursor: Cursor) -> str:
    """Taken whole, so that no detail starts in the middle of `1-2 kg` or `50/100/150`."""
    start = cursor.at
    if cursor.take_kind("number") or cursor.take(("1⁄2", "1⁄4", "3⁄4")):
        while cursor.peek(1).kind == "number" and (
            cursor.peek().text == "à" or (cursor.peek().key in ("/", "-") and not cursor.peek().gap)
        ):
            cursor.at += 2
    return "".join(each.key for each in cursor.tokens[start : cursor.at])


def _weight(cursor: Cursor, figure: str, unit: str) -> Found | None:
    """`1,5 kg`, `1/2 kg` or `500 g`, but not `1.000 g`, which means 1 or 1000 by country."""
    plain = "".join(figure[:30].split()).replace(",", ".").replace("⁄", "/")
    try:
        weight = float(Fraction(plain) * GRAMS[unit] / 1000)
    except (ValueError, ZeroDivisionError):
        return None
    is_unsure = (unit == "g" and not plain.isdigit()) or ("/" in plain and weight >= 1)
    return None if is_unsure else {"weight": round(weight, 4), "share": cursor.take_phrase(_SHARES)}


def take_dice(cursor: Cursor, scores: Container[str]) -> str:
    """dice = DICE ["sf." limits "+"] {("+" | "-") term | ("*" | "×" | "x" | "/") digits}"""
    start = cursor.at
    if not cursor.take_kind("dice"):
        return ""
    if cursor.take(("sf",)):
        while cursor.take((".", "-")) or cursor.take_kind("number"):
            pass
        after = cursor.peek(1)
        cursor.at += cursor.peek().key == "+" and (after.kind in ("end", "mark") or bool(after.gap))
    while True:
        sign, term, unit = cursor.peek(), cursor.peek(1), cursor.peek(2).key
        # In `1D8 - 2 kg` or `1D8 + 20 flèches`, the number starts the next detail.
        is_apart = unit in _UNITS or unit in words.AMMUNITION
        is_number = term.text.isdigit() and not (is_apart and (sign.gap or unit in GRAMS))
        # A dash between spaces is no minus if it is a long one, or comes before a score, as in `1D8 - 13`.
        is_dash = sign.key == "-" and term.gap and is_number and len(term.text) > 1
        is_added = sign.key in SIGNS and not (sign.gap and (is_dash or sign.text in "–—"))
        is_factor = sign.key in ("*", "×", "x", "/") and not sign.gap and is_number
        if not (is_factor or (is_added and (is_number or term.kind == "dice" or term.key in scores))):
            return plain_signs(text_of(cursor.tokens[start : cursor.at]))
        cursor.at += 2


def damage_in(tokens: Tokens) -> tuple[str, str]:
    """The dice of a cell of damage, and the text around them."""
    cursor = Cursor(tokens, next((at for at, each in enumerate(tokens) if each.kind == "dice"), 0))
    before, dice = tokens[: cursor.at], take_dice(cursor, words.DAMAGE_SCORES)
    if dice and LABELS.get(cursor.peek(cursor.peek().key == "de").key) == "damage":
        cursor.take_phrase(LABELS)
    before = [each for each in before if LABELS.get(each.key) != "damage"]
    return dice, text_of(trimmed([*before, *cursor.rest()], GAPS))


def effect_in(remark: Tokens, nouns: Container[str]) -> str:
    """The moves that a remark stands for, if they have a sign and a tally: `pv +1d6`, or `soigne 1D6 PV`.

    Among the item's `nouns`, one such as `soin` gives the sign too.
    """
    is_verb = remark[0].key in words.HEALING_VERBS
    text = text_of(remark[is_verb:])
    heals = is_verb or any(each in nouns for each in words.HEALING_NOUNS)
    text = f"+{text}" if heals and text[:1].isdigit() else text
    moves = _moves(text)
    is_sure = all(key_of(each.name) in words.TALLIES for each in moves if isinstance(each, TallyMove))
    return text if moves and is_sure else ""


def _moves(text: str) -> Moves:
    try:
        return read_moves(text)
    except UserError:
        return ()


def has_loose_number(tokens: Tokens) -> bool:
    """One that is no measure, no sum of money and no numbering may be a detail that was missed."""
    cursor = Cursor(tokens)
    for cursor.at, token in enumerate(tokens):
        if token.kind == "number":
            before, after = cursor.peek(-1 - (cursor.peek(-1).key == ".")), cursor.peek(1)
            is_counted = after.key in _UNITS or (before.is_small and after.kind == "word")
            is_glued = cursor.at and not token.gap and before.key not in (":", "/")
            if not (is_counted or is_glued or before.key in words.NUMBERING):
                return True
    return False
