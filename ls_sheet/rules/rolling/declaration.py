"""What actions and scenes have in common: a name, the sheets that they take, and their inputs."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.house.house_rules import HouseRules, Tier
from ls_sheet.rules.rolling.checks import Check
from ls_sheet.rules.rolling.inputs import AnyInput, Given, Situation
from ls_sheet.rules.sheet.character import Character, State, StateKind
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.text import shorten, with_suggestion

if TYPE_CHECKING:
    from ls_sheet.rules.move_text import Moves

MAX_SHEETS = 200


class Cast(Struct, frozen=True):
    """How many sheets take part. `others` labels those after the first."""

    least: int = 1
    most: int = 1
    others: Message | None = None
    # Whether they stay chosen from one row of the sheet to the next, as an attack's target does.
    lasting: bool = False


class Declaration(Struct, frozen=True, kw_only=True):
    """The base of an action or a scene.

    `help` may name any house rule in braces. `aliases` are what a quick roll also answers to.
    """

    id: str
    title: Message
    help: Message
    cast: Cast = Cast()
    inputs: tuple[AnyInput, ...] = ()
    aliases: tuple[str, ...] = ()
    game: Game = "other_actions"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id, *self.aliases)

    @property
    def secret_keys(self) -> list[str]:
        return [each.key for each in self.inputs if each.placement.secret]

    def holds_secret(self, given: Given) -> bool:
        """Whether an input that the MJ may hide is filled in. A target of 0 is; a switch that is off is not."""
        return any(given.get(key, False) is not False for key in self.secret_keys)

    def situation(self, sheets: Sequence[Character], rules: HouseRules, given: Given) -> Situation:
        """Check the sheets and every input at once, so that nothing is rolled on bad input."""
        least, most = self.cast.least, self.cast.most
        if not least <= len(sheets) <= most:
            raise UserError(
                msg(
                    "Wrong number of sheets for “{action}”: {given} given, {wanted} needed.",
                    action=self.id,
                    given=len(sheets),
                    wanted=least if least == most else f"{least}–{most}",
                )
            )
        keys = [each.key for each in self.inputs]
        for key in given:
            if key not in keys:
                problem = msg("“{action}” has no key “{key}”.", action=self.id, key=shorten(key))
                raise UserError(with_suggestion(problem, key, keys))
        situation = Situation(tuple(sheets), rules, given, self.names)
        for each in self.inputs:
            situation[each]
        return situation


class Offer(Struct, frozen=True):
    """A next roll, already filled in. `member` is who makes it, among a scene's sheets."""

    label: Message
    action: str
    given: Given = {}
    member: int = 0
    # Whether the same opponents or helpers take part.
    same_company: bool = False
    # Whether someone else makes it, such as a listener after an éloquence.
    by_another: bool = False
    # Whether there is nothing left to choose, so that taking the offer rolls it.
    at_once: bool = False


class Caution(Struct, frozen=True):
    """A warning before the roll. It never forbids: the MJ can always overrule."""

    text: Message
    instead: Offer | None = None
    serious: bool = False


class Use(Struct, frozen=True):
    """The moves that go with a power's roll. Without `on_self`, the effect is for the other sheets."""

    name: str
    cost: "Moves"
    effect: "Moves"
    on_self: bool
    # Why the cost cannot be paid.
    unpaid: Message | None = None


class Plan(Struct, frozen=True):
    """An action, ready to roll: its check, and what each outcome leads to."""

    check: Check
    subject: str = ""
    cautions: tuple[Caution, ...] = ()
    # What else to know before the roll, such as the arrows that are left.
    notes: tuple[Message, ...] = ()
    # Keys of the action's `remarks` that explain this check.
    remarks: tuple[str, ...] = ()
    tiers: tuple[Tier, ...] = ()
    offers: Mapping[str, tuple[Offer, ...]] = {}
    gains: dict[str, State] = {}
    spends: tuple[StateKind, ...] = ()
    # The states that only some outcomes end.
    loses: dict[str, tuple[StateKind, ...]] = {}
    # Anything else that rolling does to the roller's sheet, such as spending an arrow.
    edit: Callable[[Character], Character] | None = None
    use: Use | None = None

    def applied_to(self, roller: Character, outcome: str) -> Character:
        """The roller, with the states that the roll spent and brought, and without the arrow that it used."""
        gained = [self.gains[outcome]] if outcome in self.gains else []
        roller = with_states(roller, gained, (*self.spends, *self.loses.get(outcome, ())))
        return self.edit(roller) if self.edit else roller


class Action(Declaration, frozen=True, kw_only=True):
    prepare: Callable[[Situation], Plan]
    # What each outcome means at the table. A key `outcome.remark` wins for a roll that has that remark.
    meanings: dict[str, Message] = {}
    remarks: dict[str, Message] = {}
    # Usual ways to fill the inputs in, by name.
    presets: dict[str, Given] = {}

    def plan(self, sheets: Sequence[Character], rules: HouseRules, given: Given) -> Plan:
        return self.prepare(self.situation(sheets, rules, given))
