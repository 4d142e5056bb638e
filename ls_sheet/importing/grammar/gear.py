"""Gear, as people type it: `3 torches, épée longue 13 (1D8+2, 1,5 kg), cuir (protection 2)`.

line = [container ":"] item {separator item}
item = [count] name {detail | "(" detail {separator detail} ")"}
"""

import re
from collections.abc import Callable, Iterable, Iterator

from ls_sheet.importing.grammar import lists
from ls_sheet.importing.grammar.details import GAPS, JOINERS, Details
from ls_sheet.importing.grammar.item import ARMS, HEAVIEST, PROTECTIONS, NamedItem, has_weight
from ls_sheet.importing.grammar.lists import MOST_TOKENS, SEPARATORS, Line
from ls_sheet.importing.grammar.no_items import is_qualifier, may_qualify
from ls_sheet.importing.grammar.numbers import SIGNS, take_number
from ls_sheet.importing.grammar.own_lines import own_item
from ls_sheet.importing.grammar.pieces import NOTHING, Gear, Piece, Score
from ls_sheet.importing.grammar.scores import ScoreReader, take_name
from ls_sheet.importing.grammar.tokens import (
    END,
    Cursor,
    Tokens,
    grouped,
    has,
    text_of,
    tokenise,
    trimmed,
)
from ls_sheet.importing.lexicon import vocabulary as words
from ls_sheet.importing.lexicon.fields import EQUIPMENT, ITEMS, NOTE, WEAPONS, Column
from ls_sheet.importing.lexicon.gear_words import NATURAL_WEAPONS
from ls_sheet.importing.lexicon.headers import column_named, is_field_score
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.carrying import is_bearer
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import item_named

_BETWEEN = (".", "/", "ou", *JOINERS)
_WHERE = re.compile(r"(?i)^(?:dans|sur|in|on) (?:(?:l[ae]s?|m[ao]n?|mes|s[ao]n?|the|my) |l['’])")
_SKILLS = words.ABSTRACT_SKILLS | words.FIGHTING_STYLES


class GearReader:
    """Reads the lines of a list of items, weapons or armour, for an `owner` whose scores and items they may name."""

    def __init__(self, listed_in: Column = ITEMS, owner: Character | None = None) -> None:
        self._listed_in, self._owner = listed_in, owner
        self._scores = words.DAMAGE_SCORES.union(
            key_of(each.name) for each in (abilities(owner) if owner else ())
        )

    def lines(self, lines: Iterable[Line]) -> list[Piece]:
        return [piece for line in lines for piece in self.line(line)]

    def line(self, line: Line) -> Iterator[Piece]:
        tokens = line.tokens
        if own := own_item(text_of(tokens)):
            yield Piece(tokens, own)
            return
        colon = lists.colon_in(tokens)
        holder = self._holder(tokens[:colon], tokens[colon + 1 :]) if colon else None
        if holder or (colon and column_named(text_of(tokens[:colon])) in (ITEMS, WEAPONS, EQUIPMENT)):
            yield Piece(tokens[: colon + 1], holder or NOTHING)
            tokens = tokens[colon + 1 :]
        for entry in (trimmed(each, _BETWEEN) for each in self.entries(tokens, _starts_item)):
            for piece in map(self.item, _sums(entry) or [entry]):
                if holder and isinstance(gear := piece.value, Gear):
                    details = {"inside": holder.name, **gear.details}
                    piece = piece._replace(value=gear._replace(details=details))
                yield self._vetted(piece, tokens)

    def _vetted(self, piece: Piece, line: Tokens) -> Piece:
        """A skill is no item. Nor are mere words beside a weapon's dice, as in `Morsure 1D6, empoisonne`."""
        if not isinstance(gear := piece.value, Gear) or "damage" in gear.details:
            return piece
        if piece.tokens[0] is not line[0] and not gear.details and may_qualify(piece.tokens):
            return Piece(piece.tokens)
        is_weapon, has_dice = self._listed_in == WEAPONS, has(line[:MOST_TOKENS], "dice")
        # Without dice on its line, a weapon such as `Lutte` may get them from the next column.
        skills = words.ABSTRACT_SKILLS if is_weapon and not has_dice else _SKILLS
        if key_of(text_of(trimmed(take_name(Cursor(piece.tokens)), GAPS))) not in skills:
            is_bare = not (gear.details or gear.score) and ARMS.isdisjoint(each.key for each in piece.tokens)
            return Piece(piece.tokens) if is_weapon and has_dice and is_bare else piece
        first, *others = ScoreReader().entry(piece.tokens) or [piece]
        is_score = isinstance(first.value, Score) and first.value.number and not (others or self._owner)
        return first if is_score else Piece(piece.tokens)

    def _holder(self, head: Tokens, contents: Tokens) -> Gear | None:
        """The sack, the beast or the owner's item that stands before a colon, as in `Dans le sac : corde`."""
        is_score = has(contents[1:3], "number") and is_field_score(contents[0].text)
        if self._listed_in != ITEMS or not contents or is_score:
            return None
        if self._is_details(contents) and not is_qualifier(contents):
            return None
        name = _WHERE.sub("", text_of(head))
        if self._owner and (owned := item_named(self._owner, text_of(head)) or item_named(self._owner, name)):
            return Gear(owned.name, {}, is_holder=True)
        _, gear, doubt = self.item(grouped(tokenise(name)))
        is_list = any(each.key in SEPARATORS for each in head)
        if not isinstance(gear, Gear) or doubt or gear.remarks or is_list:
            return None
        noun = key_of(gear.name.split()[0])
        is_sack = not words.CONTAINERS.isdisjoint((noun, noun.removesuffix("s")))
        return gear._replace(is_holder=True) if is_sack or is_bearer(Item(gear.name)) else None

    def entries(
        self,
        tokens: Tokens,
        starts_entry: Callable[[Cursor], bool],
        takes_none: Callable[[Tokens], object] = lambda entry: False,
    ) -> list[Tokens]:
        """Details after a comma go with the entry before them, unless that one `takes_none`."""
        parts: list[slice] = []
        for part in lists.entries(tokens, starts_entry):
            before = tokens[parts[-1]] if parts and part.stop - parts[-1].start <= MOST_TOKENS else ()
            is_sum = self._listed_in == ITEMS and len(parts) > 1 and _is_only_weight(tokens, part)
            if before and self._goes_with(before, tokens[part]) and not (is_sum or takes_none(before)):
                parts[-1] = slice(parts[-1].start, part.stop)
            else:
                parts.append(part)
        return [tokens[part] for part in parts]

    def _goes_with(self, before: Tokens, after: Tokens) -> bool:
        """`20 flèches` goes with a bow, but not with a dagger. `armure 2` goes with neither."""
        nouns, is_armed, first = {each.key for each in before}, has(before, "dice"), after[0].key
        if first in (PROTECTIONS if is_armed else words.ARMOUR_LABELS) and not nouns & words.ARMOUR_NOUNS:
            return False
        if is_armed and before[0].key in words.SHOOTING and not nouns & words.AMMUNITION:
            details = Details(())
            details.found["dice"] = True
            if details.read(after, apart=True) and "shots" in details.found:
                return True
        # In `Arc 1D8, 20 flèches, empoisonnées`, the last word is not about the bow.
        if is_armed and before[-1].key in words.AMMUNITION and is_qualifier(after):
            return False
        return self._is_details(after) and not self._may_be_anothers(before, after)

    def _may_be_anothers(self, before: Tokens, after: Tokens) -> bool:
        """Whether these details may be the character's or the whole list's, as in `Morsure 1D6, 80 kg`."""
        details = Details(self._scores)
        details.read(after, apart=True)
        if details.found.keys().isdisjoint(("weight", "encumbrance")):
            return self._listed_in == NOTE and "quantity" in details.found and len(after[0].key) > 1
        gear, weight = self.item(trimmed(before, _BETWEEN)).value, details.found.get("weight", 0)
        own = gear.details if isinstance(gear, Gear) else {}
        is_total = details.found.get("share") == "all" and "quantity" not in own
        is_heavy = weight > HEAVIEST and ("damage" in own or "protection" in own)
        # A capital starts a new label, unless each entry of a list has one.
        is_label = after[0].text.istitle() and (self._listed_in == NOTE or before[0].text.islower())
        is_second = bool(weight) and "weight" in own
        return is_total or is_heavy or is_label or is_second or before[0].key in NATURAL_WEAPONS

    def _is_details(self, tokens: Tokens) -> bool:
        """Whether these say more about the item before them. `12 pa` stands by itself."""
        may_be = len(tokens) <= MOST_TOKENS and not _sums(trimmed(tokens, SIGNS))
        return may_be and Details(self._scores).read(tokens, apart=True)

    def item(self, tokens: Tokens) -> Piece:
        """The name is the shortest start that leaves nothing but details after it."""
        if is_nothing(text_of(tokens)):
            return Piece(tokens, NOTHING)
        cursor = Cursor(tokens if len(tokens) <= MOST_TOKENS else ())
        count, start = _take_count(cursor), cursor.at
        while cursor.peek() is not END:
            cursor.at, details = cursor.at + 1, Details(self._scores)
            if _may_end_name(cursor) and details.read(cursor.rest()):
                name = trimmed(tokens[start : cursor.at], GAPS | {"-"})
                if piece := NamedItem(tokens, name, cursor.peek(), details, self._listed_in).piece(count):
                    return piece
        return Piece(tokens)


def _is_only_weight(line: Tokens, part: slice) -> bool:
    """Whether a line ends on its only weight, which may be the sum of `corde, tente, 14 kg`."""
    is_weight = line[part.start].kind == "number" and has_weight(line[part])
    return is_weight and part.stop >= len(line) - 1 and not has_weight(line[: part.start])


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
    is_apart = is_times or noun.key in words.COINS or (noun.gap and not is_part)
    if value is None or noun.key == "peu" or noun.kind != "word" or not is_apart:
        cursor.at = 0
        return None
    return value if number or value > 1 else None


def _sums(tokens: Tokens) -> list[Tokens]:
    """`12 po 5 pa` is two, if nothing else stands there."""
    pairs = [tokens[at : at + 2] for at in range(0, len(tokens), 2)]
    return pairs if all(each[0].kind == "number" and each[-1].key in words.COINS for each in pairs) else []


def _starts_item(cursor: Cursor) -> bool:
    """As `et deux dagues` does."""
    token, count, noun = cursor.peek(), cursor.peek(1), cursor.peek(2)
    if token.key in ("et", "and", "ou", "or") and cursor.peek(-1).key in words.DAMAGE_SCORES:
        return cursor.peek(-2).key in SIGNS
    if token.key == "/":
        return bool(token.gap and count.gap) and (cursor.peek(-1).kind, count.kind) != ("number", "number")
    is_count = bool(count.gap) and (count.kind == "number" or count.key in words.COUNTS)
    return token.key in JOINERS and is_count and noun.kind == "word" and noun.key != "mains"
