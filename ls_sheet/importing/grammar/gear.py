"""Gear, as people type it: `3 torches, épée longue 13 (1D8+2, 1,5 kg), cuir (protection 2)`.

item = [count] name {detail | "(" detail {separator detail} ")"}
"""

from collections.abc import Callable, Container, Iterable, Iterator

from ls_sheet.importing.grammar.details import GAPS, JOINERS, Details, effect_in, has_loose_number
from ls_sheet.importing.grammar.lists import MOST_TOKENS, Line, capitalised, entries, is_sentence
from ls_sheet.importing.grammar.numbers import SIGNS, Number, take_number
from ls_sheet.importing.grammar.own_lines import own_item
from ls_sheet.importing.grammar.pieces import NOTHING, Gear, Piece
from ls_sheet.importing.grammar.tokens import END, Cursor, Tokens, has, text_of, tokenise, trimmed
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import EQUIPMENT, ITEMS, PROTECTION, WEAPONS, Column
from ls_sheet.importing.lexicon.headers import is_field_score, meaning_of
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of
from ls_sheet.messages import Message, msg
from ls_sheet.text import shorten

_BETWEEN = (".", "/", "ou", *JOINERS)
_MOST_WORDS = 9
_MOST_COUNTED = 999
# Above this, a bare number beside a weapon may be its range or its calibre.
_HIGHEST_SCORE = 30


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
            if is_nothing(text_of(entry)):
                yield Piece(entry, NOTHING)
            else:
                yield from map(self.item, _sums(entry) or [entry])

    def entries(
        self,
        tokens: Tokens,
        starts_entry: Callable[[Cursor], bool],
        takes_none: Callable[[Tokens], object] = lambda entry: False,
    ) -> list[Tokens]:
        """Details after a comma go with the entry before them, unless that one `takes_none`."""
        parts: list[slice] = []
        for part in entries(tokens, starts_entry):
            before = tokens[parts[-1]] if parts and part.stop - parts[-1].start <= MOST_TOKENS else ()
            is_more = before and (self.is_details(tokens[part]) or _is_quiver(before, tokens[part]))
            if is_more and not takes_none(before):
                parts[-1] = slice(parts[-1].start, part.stop)
            else:
                parts.append(part)
        return [tokens[part] for part in parts]

    def is_details(self, tokens: Tokens) -> bool:
        """Whether these say more about the item before them. `12 pa` stands by itself."""
        return (
            not _sums(tokens)
            and len(tokens) <= MOST_TOKENS
            and Details(self._scores).read(tokens, apart=True)
        )

    def item(self, tokens: Tokens) -> Piece:
        """The name is the shortest start that leaves nothing but details after it."""
        cursor = Cursor(tokens if len(tokens) <= MOST_TOKENS else ())
        count, start = _take_count(cursor), cursor.at
        while cursor.peek() is not END:
            cursor.at, details = cursor.at + 1, Details(self._scores)
            if not (_may_end_name(cursor) and details.read(cursor.rest())):
                continue
            if count is not None and details.found.setdefault("quantity", count) != count:
                break
            name = trimmed(tokens[start : cursor.at], GAPS | {"-"})
            nouns = [each.key for each in name if each.kind == "word"]
            self._settle_dice(nouns, details)
            bare, written = details.found.pop("bare", (None, ()))
            field = self._meaning(bare, nouns, details, written[0] is cursor.peek()) if bare else ""
            if bare and field == "name":
                continue
            if bare and field == "remark":
                details.remarks.append(written)
                details.is_loose |= not bare.unit.isalpha()
            elif bare and (not field or field in details.found):
                return Piece(tokens, None, _say_what(tokens))
            elif bare:
                details.found[field] = bare if field == "score" else bare.value
            return self._gear(tokens, name, nouns, details, count is not None)
        return Piece(tokens)

    def _settle_dice(self, nouns: list[str], details: Details) -> None:
        """They are damage if the list, a label, a score or the name says so. Otherwise they are a remark."""
        found = details.found
        is_said = found.pop("is_damage", False) or "score" in found or "skill" in found
        is_listed = self._listed_in == WEAPONS or (self._listed_in == ITEMS and "bare" in found)
        if "dice" in found and (is_said or is_listed or not words.WEAPON_NOUNS.isdisjoint(nouns[:2])):
            found["damage"] = found.pop("dice")
        elif "dice" in found:
            details.remarks.insert(0, tokenise(found.pop("dice")))
            details.is_loose = True

    def _meaning(self, bare: Number, nouns: list[str], details: Details, follows_name: bool) -> str:
        """The field of a bare number, if the list or the name leaves no doubt. Beside a weapon, doubt gives none."""
        found, noun = details.found, nouns[0] if nouns else ""
        is_armour = not words.ARMOUR_NOUNS.isdisjoint(nouns) or self._listed_in == PROTECTION
        is_weapon = "damage" in found or (not is_armour and (self._listed_in == WEAPONS or "skill" in found))
        if bare.unit == "pa" and is_armour:
            return "protection"
        if is_weapon and bare.unit != "pa":
            may_be_count = noun in words.THROWN and not follows_name and "quantity" not in found
            return "" if may_be_count or (bare.value > _HIGHEST_SCORE and not bare.unit) else "score"
        if self._listed_in == PROTECTION or "".join(nouns) in words.ARMOUR_LABELS:
            return "protection"
        is_plural = noun in words.COUNTABLE or (noun[-1:] in ("s", "x") and not follows_name)
        if is_plural and not is_armour and bare == Number(bare.value) and bare.value <= _MOST_COUNTED:
            return "quantity"
        return "name" if follows_name else "remark"

    def _gear(
        self, tokens: Tokens, name: Tokens, nouns: list[str], details: Details, is_counted: bool
    ) -> Piece:
        found, is_loose = details.found, has_loose_number(name)
        is_weapon = self._listed_in == WEAPONS or not found.keys().isdisjoint(("damage", "score", "skill"))
        is_name = 0 < len(nouns) <= _MOST_WORDS and not (has(name, "dice") or is_sentence(name))
        # In `3 torches 2 dagues`, the name would hold a second item, and in `Mule : FOR 14`, a score.
        holds_more = is_loose and (
            is_weapon or is_counted or (":" in text_of(name) and is_field_score(nouns[-1]))
        )
        holds_more |= is_weapon and text_of(name).count(": ") + text_of(name).count(". ") > 1
        if not is_name or holds_more or (name[0].kind == "mark" and name[0].key not in '"«“'):
            return Piece(tokens)
        if self._listed_in == PROTECTION or found.get("protection") or found.get("encumbrance"):
            found.setdefault("place", "worn")
        doubt = _settle_weight(tokens, details)
        doubt = (None if is_weapon else _settle_effects(nouns, details)) or doubt
        if is_loose or details.is_loose:
            doubt = doubt or msg(
                "In “{text}”, a number stays in the name. Say what it is, as in x3, protection 2 or damage 1D6.",
                text=shorten(text_of(tokens), 60),
            )
        score, shots, remarks = (
            found.pop("score", None),
            found.pop("shots", None),
            map(text_of, details.remarks),
        )
        return Piece(
            tokens, Gear(capitalised(name), found, tuple(remarks), score, shots, self._listed_in), doubt
        )


def _say_what(tokens: Tokens) -> Message:
    text = shorten(text_of(tokens), 60)
    return msg("In “{text}”, say what the number is, as in x3, score 12 or range 50.", text=text)


def _settle_weight(tokens: Tokens, details: Details) -> Message | None:
    found = details.found
    share, quantity = found.pop("share", None), found.get("quantity", 1)
    if quantity > 1 and share == "all":
        found["weight"] = round(found["weight"] / quantity, 4)
    elif quantity > 1 and found.get("weight") and not share:
        return msg("In “{text}”, the weight is read as that of one.", text=shorten(text_of(tokens)))
    return None


def _settle_effects(nouns: list[str], details: Details) -> Message | None:
    """Moves are the effect of a potion, or of anything if they are rolled. On a ring, `pv +2` may be for good."""
    is_used, doubt = not words.CONSUMABLES.isdisjoint(nouns), None
    for remark in [each for each in details.remarks if is_used or has(each, "dice")]:
        if effect := effect_in(remark, nouns):
            details.found["effect"] = ", ".join(filter(None, (details.found.get("effect"), effect)))
            details.remarks.remove(remark)
            details.is_loose = any(has(each, "dice") or has_loose_number(each) for each in details.remarks)
        elif any(
            each.key in words.TALLIES or (is_used and each.kind == "dice") or each.key == "+"
            for each in remark
        ):
            text = shorten(text_of(remark))
            doubt = msg(
                "“{text}” stays in the name. To make it an effect, write it as in hp +1d6.", text=text
            )
    return doubt


def _may_end_name(cursor: Cursor) -> bool:
    """A name ends neither on a word such as `de`, nor in the middle of `AK-47`, `.45` or `1-2`."""
    last, after = cursor.peek(-1), cursor.peek()
    is_glued = not after.gap and (after.kind == "number" or after.key in ("-", "+", "/"))
    is_calibre = after.key == "." and after.gap and not cursor.peek(1).gap and cursor.peek(1).kind == "number"
    return not (last.is_small or last.key in words.NUMBERING or is_glued or is_calibre)


def _take_count(cursor: Cursor) -> int | None:
    """The `3` of `3 torches`, `x3 torches` or `12po`, but not that of `3 m de corde` or `3 à 4 torches`."""
    is_times, count = cursor.take(("x", "×")), cursor.peek()
    cursor.at += 1
    is_times, noun = is_times or cursor.take(("x", "×")), cursor.peek()
    number = take_number(Cursor([count]))
    value = number.value if number else words.COUNTS.get(count.key)
    is_part = noun.is_small or noun.key in words.MEASURES | words.LARGE_COUNTS or noun.key in words.COUNTS
    if (
        value is None
        or noun.kind != "word"
        or not (is_times or noun.key in words.COINS or (noun.gap and not is_part))
    ):
        cursor.at = 0
        return None
    return value if number or value > 1 else None


def _sums(tokens: Tokens) -> list[Tokens]:
    """`12 po 5 pa` is two, if nothing else stands there."""
    pairs = [tokens[at : at + 2] for at in range(0, len(tokens), 2)]
    is_money = all(each[0].kind == "number" and each[-1].key in words.COINS for each in pairs)
    return pairs if is_money else []


def _is_quiver(weapon: Tokens, after: Tokens) -> bool:
    """`20 flèches` after a bow is its ammunition, but not after a dagger."""
    if weapon[0].key not in words.SHOOTING or any(each.key in words.AMMUNITION for each in weapon):
        return False
    details = Details(())
    details.found["dice"] = has(weapon, "dice")
    return details.found["dice"] and details.read(after, apart=True) and "shots" in details.found


def _starts_item(cursor: Cursor) -> bool:
    """As `et deux dagues` does."""
    token, count, noun = cursor.peek(), cursor.peek(1), cursor.peek(2)
    if token.key in ("et", "and", "ou", "or") and cursor.peek(-1).key in words.DAMAGE_SCORES:
        return cursor.peek(-2).key in SIGNS
    if token.key == "/":
        return bool(token.gap and count.gap) and (cursor.peek(-1).kind, count.kind) != ("number", "number")
    is_count = bool(count.gap) and (count.kind == "number" or count.key in words.COUNTS)
    return token.key in JOINERS and is_count and noun.kind == "word" and noun.key != "mains"


def score_keys(names: Iterable[str]) -> frozenset[str]:
    return words.DAMAGE_SCORES.union(map(key_of, names))
