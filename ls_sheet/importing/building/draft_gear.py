"""The gear of a character being imported, which may be spread over columns: a weapon, then its damage."""

from collections.abc import Container, Iterable
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from ls_sheet.importing.grammar.details import damage_in
from ls_sheet.importing.grammar.lists import SEPARATORS
from ls_sheet.importing.grammar.pieces import Gear, Path
from ls_sheet.importing.grammar.tokens import grouped, tokenise
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.vocabulary import ATTACK_SCORES
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.carrying import usual_place
from ls_sheet.rules.sheet.character import MAX_LIST, Character
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import fold, shorten, tidy_name
from ls_sheet.wording.language import tr

_BETWEEN_DICE = SEPARATORS | {"/", "ou", "or"}


def items_of(gear: Gear) -> list[Item]:
    """The item, then the ammunition that comes with it. Raises `UserError`."""
    details: dict[str, Any] = {"skill": gear.name if gear.score else "", **gear.details}
    item = Item(tidy_name(gear.full_name), **details)
    item = item if "place" in details else replace(item, place=usual_place(item))
    shots = [] if gear.shots is None else [Item(item.ammunition, gear.shots)]
    return [validated(each) for each in (item, *shots)]


def with_skill(item: Item, owner: Character, otherwise: Container[str] = ()) -> Item:
    """A weapon takes the skill of its name, or of its first words: `Arc court` takes Arc, never Arcanes.

    Failing that, it takes a skill among `otherwise`, if the owner has it.
    """
    if item.skill or not item.damage or item.sure_hit:
        return item
    named = [(each.name, each.key) for each in abilities(owner) if not each.is_characteristic]
    named += [(name, name) for name in owner.action_skills]
    fitting = [(len(name), key) for name, key in named if f"{fold(item.name)} ".startswith(f"{fold(name)} ")]
    fitting += [(0, key) for name, key in named if fold(name) in otherwise]
    return replace(item, skill=max(fitting)[1]) if fitting else item


class DraftGear:
    """The items read so far. `details` has, by an item's name, the fields that were written."""

    def __init__(self) -> None:
        self.details: dict[str, set[str]] = {}
        self._items: list[Item] = []
        self._has_bare_protection = False
        # The weapons of the last column that named any, which still lack their damage.
        self._unarmed: list[int] = []
        # Where a weapon stands whose damage came before its name.
        self._unnamed: int | None = None
        # Which of the two columns comes first: that of weapons, or that of damage.
        self._leading: Column | None = None

    def pass_blank(self, column: Column) -> None:
        if column == fields.DAMAGE:
            self._unarmed = []
        elif column == fields.WEAPONS:
            self._unnamed = None
        else:
            return
        self._leading = self._leading or column

    def lacks_damage(self) -> bool:
        return bool(self._unarmed)

    def open_list(self, column: Column) -> None:
        """Damage in a later column is for the weapons of this list."""
        if column == fields.WEAPONS:
            self._unarmed, self._leading = [], self._leading or column

    def add(self, items: list[Item], written: Iterable[str], *, is_weapon: bool) -> None:
        """The first of `items` is the one that was described. Raises `UserError`."""
        if len(self._items) + len(items) > MAX_LIST:
            raise UserError(msg("A sheet holds at most {limit} items.", limit=MAX_LIST))
        item = items[0]
        if is_weapon and not item.damage:
            if self._unnamed is not None:
                item = replace(item, damage=self._items.pop(self._unnamed).damage)
            else:
                self._unarmed.append(len(self._items))
        self._unnamed = None if is_weapon else self._unnamed
        self._items += [item, *items[1:]]
        self.details[item.name] = set(written)

    def add_protection(self, points: int, name: str) -> None:
        """A number in a column of armour, with the name of the piece if one follows it."""
        self._has_bare_protection |= points > 0 and not name
        if points or name:
            name = name or tr("Armour")
            worn = validated(Item(name[0].upper() + name[1:], place="worn", protection=points))
            self.add([worn], (), is_weapon=False)

    def add_damage(self, text: str, skill: Path, weapon: str = "") -> list[str]:
        """Arms `weapon`, or the weapons before it, or else makes one of `skill`. Gives what was not understood."""
        runs = groupby(grouped(tokenise(text.replace("\n", ";"))), lambda each: each.key in _BETWEEN_DICE)
        found = [damage_in(list(run)) for is_between, run in runs if not is_between]
        if not found or not all(dice for dice, _ in found):
            raise UserError(msg("Expected dice such as 1D8+2, not “{found}”.", found=shorten(text)))
        if len(found) > len(self._unarmed) > 1:
            raise UserError(msg("There are more dice than weapons, so none can be matched."))
        unread, self._leading = [], self._leading or fields.DAMAGE
        if weapon:
            named = [
                at
                for at, item in enumerate(self._items)
                if fold(item.name) == fold(weapon) and not item.damage
            ]
            if not named:
                named = [len(self._items)]
                self._items.append(Item(weapon))
            self._unarmed, skill = named, ()
        for dice, rest in found:
            if self._unarmed:
                at = self._unarmed.pop(0)
                self._items[at] = replace(
                    self._items[at], damage=dice, skill=self._items[at].skill or "/".join(skill)
                )
                unread += [rest] if rest else []
            elif len(name := rest.strip("() ")) <= MAX_NAME and name[:1].isalpha() and not skill:
                self._items.append(Item(name, damage=dice))
            else:
                is_named = skill and fold(skill[-1]) not in ATTACK_SCORES
                self._unnamed = None if is_named or self._leading == fields.WEAPONS else len(self._items)
                self._items.append(
                    Item(skill[-1] if skill else tr("Weapon"), damage=dice, skill="/".join(skill))
                )
                unread += [rest] if rest else []
        return unread

    def doubts(self) -> list[Message]:
        """`Protection : 5` beside pieces of armour may be their total."""
        pieces = [item.protection for item in self._items if item.protection and item.place == "worn"]
        if not self._has_bare_protection or len(pieces) < 2:
            return []
        return [msg("The protection is added to that of the armour, which makes {total}.", total=sum(pieces))]

    def given_to(self, sheet: Character) -> Character:
        return replace(sheet, items=tuple(with_skill(item, sheet, ATTACK_SCORES) for item in self._items))


def without_gear_in_criteria(sheet: Character) -> Character:
    """A post shows Portées and Armures with the gear counted in, where a sheet keeps only the rest."""
    in_force = figures(sheet).difficulty.criteria()
    for key, posted in sheet.difficulty.criteria().items():
        sheet = with_criterion(sheet, key, value=max(0, 2 * posted.value - in_force[key].value))
    return sheet
