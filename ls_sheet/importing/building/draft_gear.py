"""A weapon's skill, and the gear of a draft, which may be spread over columns: a weapon, then its damage."""

from collections.abc import Container, Iterable
from itertools import groupby

from msgspec.structs import replace

from ls_sheet.importing.grammar.details import damage_in
from ls_sheet.importing.grammar.lists import SEPARATORS
from ls_sheet.importing.grammar.pieces import Path
from ls_sheet.importing.grammar.tokens import grouped, tokenise
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.phrases import without_last_brackets
from ls_sheet.importing.lexicon.vocabulary import ATTACK_SCORES
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.abilities import abilities
from ls_sheet.rules.sheet.character import MAX_LIST, Character, walk_skills
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ability_of, action_skill_of
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import fold, shorten
from ls_sheet.wording.language import tr

_BETWEEN_DICE = SEPARATORS | {"/", "ou", "or"}


def with_skill(item: Item, owner: Character, otherwise: Container[str] = ()) -> Item:
    """A weapon takes the skill of its name, or of its first words: `Arc court` takes Arc, never Arcanes.

    `Fusil (Tir)` takes Tir. Failing these, it takes a skill among `otherwise`, if the owner has it.
    """
    if item.skill or not item.damage or item.sure_hit:
        return item
    start, inside = f"{fold(item.name)} ", without_last_brackets(fold(item.name))[1]
    names = (*(each.name for each, _ in walk_skills(owner.skills)), *owner.action_skills)
    fitting = [(len(name), name) for name in names if start.startswith(f"{fold(name)} ")]
    fitting = [(0, name) for name in names if fold(name) in inside] or fitting
    if not (fitting := fitting or [(0, name) for name in names if fold(name) in otherwise]):
        return item
    name = max(fitting)[1]
    found = [each.key for each in abilities(owner) if each.name == name and not each.is_characteristic]
    return replace(item, skill=max(found, default=name))


def attack_score(owner: Character, weapon: Item) -> int | None:
    if weapon.skill and owner.rulebook.has_skills and (ability := ability_of(owner, weapon)):
        return ability.score
    return owner.action_skills.get(action_skill_of(owner, weapon) or "") if weapon.skill else None


def for_new_owner(item: Item, owner: Character) -> Item:
    """A weapon from loot or the library. If the owner lacks its skill, it takes one as if it were typed, or none."""
    has_skill = ability_of(owner, item) or action_skill_of(owner, item)
    if has_skill or not item.damage:
        return item
    return with_skill(replace(item, skill="", skill_id=""), owner)


class DraftGear:
    """The sheet's items, then those read so far. `details` has, by an item's name, the fields that were written."""

    def __init__(self, owned: tuple[Item, ...]) -> None:
        self.items = list(owned)
        self.details: dict[str, set[str]] = {}
        # The lists that gave a protection. None stands for a bare number.
        self._armour_lists: set[Column | None] = set()
        # The weapons of the last column that named any, which still lack their damage.
        self._unarmed: list[int] = []
        # Where a weapon stands whose damage came before its name.
        self._unnamed: int | None = None
        # Which of the two columns comes first: that of weapons, or that of damage.
        self._leading: Column | None = None

    def pass_blank(self, column: Column) -> None:
        self._unnamed = None if column == fields.WEAPONS else self._unnamed
        if column in (fields.WEAPONS, fields.DAMAGE):
            self._unarmed = [] if column == fields.DAMAGE else self._unarmed
            self._leading = self._leading or column

    def open_list(self, column: Column) -> None:
        """Damage in a later column is for the weapons of this list."""
        if column == fields.WEAPONS:
            self._unarmed, self._leading = [], self._leading or column

    def add(self, items: list[Item], written: Iterable[str], listed_in: Column | None) -> None:
        """The first of `items` is the one that was described. Raises `UserError`."""
        if len(self.items) + len(items) > MAX_LIST:
            raise UserError(msg("A sheet holds at most {limit} items.", limit=MAX_LIST))
        item, is_weapon = items[0], listed_in == fields.WEAPONS
        self._armour_lists |= {listed_in} if item.protection else set()
        if is_weapon and not item.damage:
            if self._unnamed is not None:
                item = replace(item, damage=self.items.pop(self._unnamed).damage)
            else:
                self._unarmed.append(len(self.items))
        self._unnamed = None if is_weapon else self._unnamed
        self.items += [item, *items[1:]]
        self.details[item.name] = set(written)

    def add_protection(self, points: int, name: str) -> None:
        """A number in a column of armour, with the name of the piece if one follows it."""
        if points or name:
            name, listed_in = name or tr("Armour"), fields.PROTECTION if name else None
            worn = validated(Item(name[0].upper() + name[1:], place="worn", protection=points))
            self.add([worn], (), listed_in)

    def add_damage(self, text: str, skill: Path, weapon: str = "") -> tuple[list[str], list[Message]]:
        """Arms `weapon`, or the weapons before it, or else makes one of `skill`. Gives what is unread, and doubts."""
        runs = groupby(grouped(tokenise(text.replace("\n", ";"))), lambda each: each.key in _BETWEEN_DICE)
        found = [damage_in(list(run)) for is_between, run in runs if not is_between]
        if not found or not all(dice for dice, _ in found):
            raise UserError(msg("Expected dice such as 1D8+2, not “{found}”.", found=shorten(text)))
        if len(found) > len(self._unarmed) > 1:
            raise UserError(msg("There are more dice than weapons, so none can be matched."))
        items, unread, self._leading = self.items, [], self._leading or fields.DAMAGE
        if weapon:
            named = [
                at for at, item in enumerate(items) if fold(item.name) == fold(weapon) and not item.damage
            ]
            self._unarmed, skill = named or [len(items)], ()
            items += [] if named else [Item(weapon)]
        for dice, rest in found:
            if self._unarmed:
                at = self._unarmed.pop(0)
                items[at] = replace(items[at], damage=dice, skill=items[at].skill or "/".join(skill))
            elif len(name := rest.strip("() ")) <= MAX_NAME and name[:1].isalpha() and not skill:
                items.append(Item(name, damage=dice))
                continue
            else:
                is_named = skill and fold(skill[-1]) not in ATTACK_SCORES
                self._unnamed = None if is_named or self._leading == fields.WEAPONS else len(items)
                items.append(Item(skill[-1] if skill else tr("Weapon"), damage=dice, skill="/".join(skill)))
            unread += [rest] if rest else []
        lacking = msg("There are more weapons than dice, so the last ones have no damage.")
        return unread, [lacking] if self._unarmed else []

    def doubts(self) -> list[Message]:
        """`Protection : 5` beside pieces of armour may be their total, and two lists may name one piece."""
        pieces = [item.protection for item in self.items if item.protection and item.place == "worn"]
        if len(pieces) < 2 or (None not in self._armour_lists and len(self._armour_lists) < 2):
            return []
        return [msg("The protection is added to that of the armour, which makes {total}.", total=sum(pieces))]

    def given_to(self, sheet: Character) -> Character:
        added = (with_skill(item, sheet, ATTACK_SCORES) for item in self.items[len(sheet.items) :])
        return replace(sheet, items=(*sheet.items, *added))


def without_gear_in_criteria(sheet: Character) -> Character:
    """A post shows Portées and Armures with the gear counted in, where a sheet keeps only the rest."""
    in_force = figures(sheet).difficulty.criteria()
    for key, posted in sheet.difficulty.criteria().items():
        sheet = with_criterion(sheet, key, value=max(0, 2 * posted.value - in_force[key].value))
    return sheet
