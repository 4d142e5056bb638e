"""The inputs that an action or a scene declares. Panels and the command line are built from them."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from ls_sheet.dice.expression import Expression
from ls_sheet.messages import Message, UserError, Words, msg, problems_in
from ls_sheet.records import MAX_NAME, MAX_NUMBER
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.abilities import Ability, abilities, ability_options, find_ability
from ls_sheet.rules.sheet.character import Character, Craft
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.weapons import game_of, weapons_by_key
from ls_sheet.text import fold, shorten, switch, whole_number, with_suggestion

T = TypeVar("T")
# Text from the command line, or a value from a widget. A missing key takes its default.
Raw = str | int | bool | tuple[str, ...]
Given = Mapping[str, Raw]
Options = Sequence[tuple[str, Words]]

MAX_MATERIAL_LEVELS = 2


class Situation(Struct, frozen=True):
    """Who rolls, under which rules, with which inputs. `situation[INPUT]` reads one of them."""

    sheets: tuple[Character, ...]
    rules: HouseRules
    given: Given = {}
    # What the action or the scene answers to, for the custom states that count only in some.
    names: tuple[str, ...] = ()

    @property
    def sheet(self) -> Character:
        return self.sheets[0]

    @property
    def who(self) -> str:
        return self.sheets[0].name if self.sheets else ""

    def __getitem__(self, wanted: "Input[T]") -> T:
        raw = self.given.get(wanted.key)
        with problems_in(wanted.key):
            return wanted.default_in(self) if raw is None else wanted.read(raw, self)


class Placement(Struct, frozen=True, kw_only=True):
    """How a panel treats an input. The command line ignores it."""

    # Back to its default after each roll.
    one_off: bool = False
    # Kept when another row of the sheet is rolled while the panel is in view.
    lasting: bool = False
    # The MJ may hide it, together with the odds that would give it away.
    secret: bool = False
    # Shown only when other sheets take part, or only when none does.
    company: Literal["any", "others", "alone"] = "any"
    # The key that is cleared when this one is filled in.
    replaces: str = ""
    # Seldom used: folded away until asked for.
    advanced: bool = False
    # For commands alone, where a panel asks after the roll.
    commands_only: bool = False
    # Shown only for a sheet that plays this game.
    game: Game = "both"


class Input(Struct, Generic[T], frozen=True):
    key: str
    label: Message
    placement: Placement = Placement()

    def read(self, raw: Raw, situation: Situation) -> T:
        raise NotImplementedError

    def default_in(self, situation: Situation) -> T:
        raise UserError(msg("A value is required."))


class Bounded(Input[T], frozen=True, kw_only=True):
    low: int = -MAX_NUMBER
    high: int = MAX_NUMBER
    # What a new panel starts with, where the command line has no default.
    suggested: int | None = None
    # Written with a sign, as a bonus is. A number that defaults to 0 and can be negative always is.
    signed: bool = False

    def number(self, raw: Raw) -> int:
        value = whole_number(str(raw))
        if value is None or not self.low <= value <= self.high:
            raise UserError(
                msg(
                    "Expected a whole number from {low} to {high}, not “{found}”.",
                    low=self.low,
                    high=self.high,
                    found=shorten(str(raw)),
                )
            )
        return value


class Number(Bounded[int], frozen=True, kw_only=True):
    """A whole number, which is required unless it has a default."""

    default: int | None = None

    def read(self, raw: Raw, situation: Situation) -> int:
        return self.number(raw)

    def default_in(self, situation: Situation) -> int:
        return super().default_in(situation) if self.default is None else self.default


class OptionalNumber(Bounded[int | None], frozen=True, kw_only=True):
    def read(self, raw: Raw, situation: Situation) -> int | None:
        return self.number(raw)

    def default_in(self, situation: Situation) -> int | None:
        return None


class Numbers(Bounded[tuple[int, ...]], frozen=True, kw_only=True):
    example: str = ""

    def read(self, raw: Raw, situation: Situation) -> tuple[int, ...]:
        return tuple(self.number(word) for word in re.findall(r"(?:[+−-]\s+)?[^\s,;]+", str(raw)))

    def default_in(self, situation: Situation) -> tuple[int, ...]:
        return ()


class Switch(Input[bool], frozen=True, kw_only=True):
    """A yes or no. Off by default, or as the sheet has it. Giving a value overrules the sheet."""

    from_sheet: Callable[[Character], bool] | None = None

    def read(self, raw: Raw, situation: Situation) -> bool:
        value = switch(str(raw))
        if value is None:
            raise UserError(msg("Expected true or false, not “{found}”.", found=shorten(str(raw))))
        return value

    def default_in(self, situation: Situation) -> bool:
        return bool(self.from_sheet and situation.sheets and self.from_sheet(situation.sheet))


class FreeText(Input[str], frozen=True, kw_only=True):
    def read(self, raw: Raw, situation: Situation) -> str:
        return shorten(str(raw).strip(), MAX_NAME)

    def default_in(self, situation: Situation) -> str:
        return ""


class DiceText(Input[Expression], frozen=True, kw_only=True):
    suggested: str = "2D6"

    def read(self, raw: Raw, situation: Situation) -> Expression:
        return read_dice(str(raw), situation.sheet if situation.sheets else None, situation.rules)


class Pick(Input[T], frozen=True, kw_only=True):
    """One of a list. `blank` labels the choice of none, where that is allowed."""

    blank: Message | None = None

    def options(self, situation: Situation) -> Options:
        raise NotImplementedError

    def key_among(self, keys: list[str], raw: Raw, aliases: Mapping[str, str]) -> str:
        by_fold = {**aliases, **{fold(key): key for key in keys}}
        text = str(raw)
        if text in keys:
            return text
        if self.blank and not text.strip():
            return ""
        if fold(text) in by_fold:
            return by_fold[fold(text)]
        raise UserError(with_suggestion(msg("“{text}” is not on offer.", text=shorten(text)), text, keys))


class Choice(Pick[str], frozen=True, kw_only=True):
    listing: Callable[[Situation], Options]
    aliases: Mapping[str, str] = {}
    # What the sheet and the other inputs suggest, when this one is not given.
    usual: Callable[[Situation], str] | None = None

    def options(self, situation: Situation) -> Options:
        return self.listing(situation)

    def read(self, raw: Raw, situation: Situation) -> str:
        return self.key_among([key for key, _ in self.options(situation)], raw, self.aliases)

    def default_in(self, situation: Situation) -> str:
        return self.usual(situation) if self.usual else ""


class Weapon(Pick[Item | None], frozen=True, kw_only=True):
    """One of the roller's weapons.

    A panel offers the weapons of `game` that the sheet plays, while a command may name any.
    """

    game: Game

    def options(self, situation: Situation) -> Options:
        return [
            (key, f"{key} ({weapon.damage})" if weapon.damage else key)
            for key, weapon in weapons_by_key(situation.sheet).items()
            if self._is_offered(situation.sheet, weapon)
        ]

    def _is_offered(self, sheet: Character, weapon: Item) -> bool:
        if self.game == "both":
            return weapon.sure_hit or (bool(weapon.skill) and plays(sheet.game, game_of(sheet, weapon)))
        return bool(weapon.skill) and game_of(sheet, weapon) == self.game

    def read(self, raw: Raw, situation: Situation) -> Item | None:
        found = weapons_by_key(situation.sheet)
        if not found and str(raw).strip():
            raise self._unarmed(situation)
        return found.get(self.key_among(list(found), raw, {}))

    def default_in(self, situation: Situation) -> Item | None:
        if self.blank:
            return None
        if not self.options(situation):
            raise self._unarmed(situation)
        return super().default_in(situation)

    def _unarmed(self, situation: Situation) -> UserError:
        return UserError(msg("{name} has no weapon: give an item a skill and damage.", name=situation.who))


class OwnAbility(Pick[Ability], frozen=True, kw_only=True):
    def options(self, situation: Situation) -> Options:
        return ability_options(situation.sheet)

    def read(self, raw: Raw, situation: Situation) -> Ability:
        return find_ability(situation.sheet, str(raw))


class RivalAbility(Pick[str], frozen=True, kw_only=True):
    """A name that is looked up on each opponent's sheet in turn."""

    def options(self, situation: Situation) -> Options:
        return ability_options(situation.sheets[1]) if situation.sheets[1:] else ()

    def read(self, raw: Raw, situation: Situation) -> str:
        return str(raw)

    def default_in(self, situation: Situation) -> str:
        return ""


def can_craft(ability: Ability, craft: Craft) -> bool:
    return ability.craft == craft and (craft == "object" or len(ability.names) <= MAX_MATERIAL_LEVELS)


class Cascades(Pick[tuple[Ability, ...]], frozen=True, kw_only=True):
    """Crafting skills of one kind: one at most, or with `many` a comma-separated list."""

    craft: Craft
    many: bool = False

    def options(self, situation: Situation) -> Options:
        found = [each for each in abilities(situation.sheet) if can_craft(each, self.craft)]
        return [(each.key, each.label(each.score)) for each in found]

    def read(self, raw: Raw, situation: Situation) -> tuple[Ability, ...]:
        names = raw if isinstance(raw, tuple) else (str(raw),)
        if self.many and isinstance(raw, str) and raw not in dict(self.options(situation)):
            names = tuple(raw.split(","))
        found = tuple(find_ability(situation.sheet, name) for name in names if name.strip())
        for ability in found:
            if ability.craft != self.craft:
                raise UserError(
                    msg("“{name}” is not marked as a crafting skill of this kind.", name=ability.key)
                )
            if not can_craft(ability, self.craft):
                raise UserError(
                    msg("“{name}” is too deep: a material is two skills at most.", name=ability.key)
                )
        return found

    def default_in(self, situation: Situation) -> tuple[Ability, ...]:
        return ()


AnyInput = Input[Any]
MODIFIER = Number("modifier", msg("Modifier"), default=0, placement=Placement(one_off=True, lasting=True))
