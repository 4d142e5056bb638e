"""One item of a list of gear: what its dice, its bare number and its remarks mean."""

import re
from itertools import pairwise

from ls_sheet.importing.grammar import lists
from ls_sheet.importing.grammar.details import GRAMS, Details, effect_in, has_loose_number
from ls_sheet.importing.grammar.no_items import is_no_item, is_qualifier
from ls_sheet.importing.grammar.numbers import SIGNS, Number
from ls_sheet.importing.grammar.pieces import Gear, Piece
from ls_sheet.importing.grammar.tokens import (
    Token,
    Tokens,
    has,
    text_of,
    tokenise,
)
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import ITEMS, PROTECTION, WEAPONS, Column
from ls_sheet.importing.lexicon.gear_words import NATURAL_WEAPONS
from ls_sheet.importing.lexicon.headers import is_field_score
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.messages import Message, msg
from ls_sheet.text import shorten

_ELIDED = re.compile("^[lL]['’]")
PROTECTIONS = words.ARMOUR_LABELS | {"protection"}
ARMS = words.WEAPON_NOUNS | words.ARMOUR_NOUNS | words.AMMUNITION
# As in `2 attaques par tour`.
_TURNS = ("attaque", "attaques", "attack", "attacks")
_MOST_WORDS = 9
_MOST_COUNTED = 999
# Above this, a bare number beside a weapon may be its range or its calibre.
_HIGHEST_SCORE = 30
# Up to these, it may count the weapons or their dice: after a singular, and after a plural.
_FEW, _HANDFUL = 5, 9
# Above this many kilos, a weight after a weapon or armour may be its bearer's.
HEAVIEST = 30


class NamedItem:
    """A name and its details. Its list and its nouns give their meaning to dice, a bare number and remarks."""

    def __init__(
        self, tokens: Tokens, name: Tokens, after: Token, details: Details, listed_in: Column
    ) -> None:
        self._tokens, self._name, self._after, self._listed_in = tokens, name, after, listed_in
        self._nouns = [key_of(_ELIDED.sub("", each.text)) for each in name if each.kind == "word"]
        self._details, self._found, self._text = details, details.found, shorten(text_of(tokens), 60)

    def piece(self, count: int | None) -> Piece | None:
        """None if the name goes on, as in `Bordeaux 1789`. `count` is the number that stood before it."""
        found, details, text = self._found, self._details, self._text
        if not self._nouns or (count is not None and found.setdefault("quantity", count) != count):
            return Piece(self._tokens)
        is_late = [each for each in found if each in ("dice", "bare")] == ["dice", "bare"]
        self._settle_dice()
        if "bare" in found:
            bare, written = found.pop("bare")
            field = self._field_of(bare, written, is_late)
            if field is None or field in found:
                doubt = msg("In “{text}”, say what the number is: x3, score 12, protection 2…", text=text)
                return Piece(self._tokens, None, doubt)
            if field:
                found[field] = bare if field == "score" else bare.value
            elif written[0] is self._after:
                return None
            else:
                details.remarks.append(written)
        return self._gear() if self._is_name(count is not None) else Piece(self._tokens)

    def _settle_dice(self) -> None:
        """They are damage if the list, a label, a score or the name says so. Otherwise they are a remark."""
        found = self._found
        is_scored = self._listed_in == ITEMS and "bare" in found
        is_said = found.pop("is_damage", False) or is_scored or self._is_weapon()
        if "dice" in found and (is_said or not words.WEAPON_NOUNS.isdisjoint(self._nouns[:2])):
            found["damage"] = found.pop("dice")
        elif "dice" in found:
            self._details.remarks.insert(0, tokenise(found.pop("dice")))

    def _is_weapon(self) -> bool:
        return self._listed_in == WEAPONS or not self._found.keys().isdisjoint(("damage", "score", "skill"))

    def _field_of(self, bare: Number, written: Tokens, is_late: bool) -> str | None:
        """Nothing if the number has no field, and None if it may have several. `is_late` if it follows dice."""
        found = self._found
        noun, is_apart, damage = self._nouns[0], written[0] is not self._after, found.get("damage", "")
        is_plain, is_plural = bare == Number(bare.value), noun[-1] in "sx"
        is_armour = not words.ARMOUR_NOUNS.isdisjoint((noun, *set(self._nouns) - {"cuir"}))
        if self._listed_in == PROTECTION or "".join(self._nouns) in PROTECTIONS:
            return "score" if "blocks" in found and bare.value > _FEW else "protection"
        if bare.unit == "pa":
            # In lower case, it may be a price in pièces d'argent.
            return ("protection" if written[-1].text == "PA" else None) if is_armour else ""
        if damage or (self._is_weapon() and not is_armour) or "blocks" in found:
            # As in `Javelots (3) 1D6`, `Hache 2 d6`, `Hache 1D8 – 1`, `Arc 1D8 (20)` or `Colt 45 2D6`.
            may_count = is_plain and (is_apart or is_late or is_plural or damage[:1] in ("d", "D"))
            is_few = may_count and bare.value <= (_HANDFUL if is_plural and is_apart else _FEW)
            is_far = not bare.unit and (bare.value > _HIGHEST_SCORE or (is_late and noun in words.SHOOTING))
            return None if is_few or is_far else "score"
        is_counted = noun in words.COUNTABLE or (is_plural and is_apart and not is_armour)
        if is_counted and is_plain and bare.value <= _MOST_COUNTED:
            return "quantity"
        # In `Épée 13` or `Casque 2`, the number is surely no part of the name.
        return None if is_plain and noun in ARMS else ""

    def _is_name(self, is_counted: bool) -> bool:
        """Neither a sentence, nor a second item as in `3 torches 2 dagues`, nor a score as in `Mule : FOR 14`."""
        name, text, is_weapon = self._name, text_of(self._name), self._is_weapon()
        is_score = ":" in text and is_field_score(self._nouns[-1])
        if has_loose_number(name) and (is_weapon or is_counted or is_score):
            return False
        is_prose = lists.is_sentence(name) or (is_weapon and text.count(": ") + text.count(". ") > 1)
        is_stray = name[0].kind == "mark" and name[0].key not in '"«“'
        # One word names the attack of `Charge 1D8`, and the armour of `Armure : lourde`.
        is_armour = self._listed_in == PROTECTION and is_qualifier(name)
        is_attack = is_weapon and name[0].key in NATURAL_WEAPONS and "weight" not in self._found
        is_stray |= is_no_item(name) and not (len(name) == 1 and (is_armour or is_attack))
        is_stray |= is_counted and name[0].key in _TURNS and "damage" not in self._found
        return len(self._nouns) <= _MOST_WORDS and not (is_prose or is_stray or has(name, "dice"))

    def _gear(self) -> Piece:
        found, text = self._found, self._text
        if "damage" in found and "protection" in found and words.ARMOUR_NOUNS.isdisjoint(self._nouns):
            return Piece(self._tokens)
        if "damage" in found and found.get("weight", 0) > HEAVIEST and self._nouns[0] in NATURAL_WEAPONS:
            return Piece(self._tokens)
        if "weight" in found and has_weight(self._name):
            return Piece(self._tokens)
        if self._listed_in == PROTECTION or found.get("protection") or found.get("encumbrance"):
            found.setdefault("place", "worn")
        doubt = None if self._is_weapon() else self._settle_effects()
        if not doubt and (has_loose_number(self._name) or any(map(_is_loose, self._details.remarks))):
            doubt = msg(
                "In “{text}”, a number stays in the name. Say what it is, as in x3, protection 2 or damage 1D6.",
                text=text,
            )
        share, quantity = found.pop("share", None), found.get("quantity", 1)
        if quantity > 1 and share == "all":
            found["weight"] = round(found["weight"] / quantity, 4)
        elif quantity > 1 and found.get("weight") and not share:
            doubt = doubt or msg("In “{text}”, the weight is read as that of one.", text=text)
        score, shots = found.pop("score", None), found.pop("shots", None)
        remarks = tuple(map(text_of, self._details.remarks))
        gear = Gear(lists.capitalised(self._name), found, remarks, score, shots, self._listed_in)
        return Piece(self._tokens, gear, doubt)

    def _settle_effects(self) -> Message | None:
        """Moves are the effect of a potion, or of anything if they are rolled. On a ring, `pv +2` may be for good."""
        details, is_used, unsure = self._details, not words.CONSUMABLES.isdisjoint(self._nouns), ""
        for remark in [each for each in details.remarks if is_used or has(each, "dice")]:
            if effect := effect_in(remark, self._nouns):
                self._found["effect"] = ", ".join(filter(None, (self._found.get("effect"), effect)))
                details.remarks.remove(remark)
            elif (is_used and has(remark, "dice")) or any(each.key in words.TALLIES for each in remark):
                unsure = shorten(text_of(remark))
        doubt = msg(
            "“{text}” stays in the name. To make it an effect, write it as in effect hp +1d6.", text=unsure
        )
        return doubt if unsure else None


def has_weight(tokens: Tokens) -> bool:
    return any(one.kind == "number" and other.key in GRAMS for one, other in pairwise(tokens))


def _is_loose(remark: Tokens) -> bool:
    """Whether it holds dice or a number that may be a missed detail, unlike `portée 50` or `30/60/90 m`."""
    is_figure = remark[0].kind == "number" and remark[-1].key in words.MEASURES
    is_clear = is_figure or remark[0].key in words.ITEM_FACTS
    is_bonus = len(remark) == 2 and remark[0].key in SIGNS
    return not is_clear and (is_bonus or has(remark, "dice") or has_loose_number(remark))
