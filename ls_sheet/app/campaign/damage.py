"""The total that waits to be applied: an attack's damage, any rolled total, or one that was announced."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.rolling import Roller, RollResult
from ls_sheet.app.undo import Reversible
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.character import Character
from ls_sheet.rules.edits import with_criterion_moved
from ls_sheet.rules.entries import Amendment
from ls_sheet.rules.figures import figures
from ls_sheet.rules.rolls import Roll


class Pending(Struct, frozen=True):
    """Without a `target`, the amount is for the selection. `rolls` are those that gave it."""

    amount: int | None = None
    target: str = ""
    rolls: tuple[Roll, ...] = ()

    @property
    def is_net(self) -> bool:
        """Whether the target's protection is already taken off."""
        return bool(self.target) and any(roll.action == "attack" for roll in self.rolls)

    @property
    def is_volley(self) -> bool:
        return sum(roll.action == "attack" for roll in self.rolls) > 1


def after_protection(amount: int, sheet: Character) -> int:
    return max(0, amount - figures(sheet).protection)


class Damage(QObject):
    """An amount that has a target outlasts other rolls, so the target may parry before it is applied."""

    changed = Signal()

    def __init__(self, characters: CampaignDocuments, roller: Roller) -> None:
        super().__init__(characters)
        self.pending = Pending()
        self._characters, self._roller = characters, roller
        self._aim = ""
        roller.rolled.connect(self._follow_rolls)
        roller.journal.amended.connect(self._follow_amendments)

    def aim_at(self, link: str) -> None:
        """Name the target of a weapon whose damage is a roll of its own, as in Autres actions."""
        self._aim = link

    def adjust(self, amount: int | None) -> None:
        self._become(replace(self.pending, amount=amount))

    def give_to_selection(self) -> None:
        self._aim = ""
        self._become(replace(self.pending, target=""))

    def clear(self) -> None:
        self._aim = ""
        self._become(Pending())

    def end_turn(self) -> None:
        """Only damage that still waits for its own target is kept, since the selection is about to move."""
        self._aim = ""
        if not (self.pending.target and self.pending.amount):
            self.clear()

    def apply(
        self,
        label: str,
        selection: Sequence[str],
        criterion: str = "health",
        *,
        healing: bool = False,
        less_protection: bool = False,
    ) -> None:
        """Move a criterion by the amount, in one undo step. Undoing it brings the amount back, to be adjusted."""
        pending, undo_stack = self.pending, self._characters.undo_stack
        links, amount = [pending.target] if pending.target else selection, pending.amount
        if not amount or not links:
            return

        def change(sheet: Character) -> Character:
            dealt = after_protection(amount, sheet) if less_protection and not pending.is_net else amount
            return with_criterion_moved(sheet, criterion, -dealt if healing else dealt)

        # Withdrawing one blow of a volley must not heal them all.
        cause = pending.rolls[-1].id if pending.rolls and not pending.is_volley else ""
        with undo_stack.step(label), self._roller.chronicle.caused_by(cause):
            self._characters.edit_each(label, links, change)
            undo_stack.add(label, Reversible(lambda: self._become(pending), self.clear))
        self.clear()

    def _become(self, pending: Pending) -> None:
        if pending != self.pending:
            self.pending = pending
            self.changed.emit()

    def _follow_rolls(self, results: Sequence[RollResult]) -> None:
        if not results:
            return
        roll, request, waiting = results[0].roll, results[0].request, self.pending
        aim, self._aim = self._aim, ""
        if roll.action == "attack":
            # A group's attack is a volley at one target.
            target = "".join(map(self._characters.link, request.documents[1:]))
            hits = [damage.total for each in results if (damage := each.roll.damage)]
            rolls = tuple(each.roll for each in results)
            self._become(Pending(_amount(sum(hits)) if hits else None, target, rolls))
        elif len(results) > 1:
            return
        elif request.given.get("weapon"):
            self._aim = aim if roll.outcome != "failure" else ""
            self._become(Pending(None, aim, (roll,)))
        elif roll.outcome == "rolled" and request.given.get("expr") != self._roller.rules.initiative_formula:
            if roll.action == "dice" and aim:
                to_hit = waiting.rolls if waiting.target == aim and waiting.amount is None else ()
                self._become(Pending(_amount(roll.throws[0].total), aim, (*to_hit, roll)))
            elif not (waiting.target and waiting.amount):
                self._become(Pending(_amount(roll.throws[0].total), "", (roll,)))

    def _follow_amendments(self, amendments: Sequence[Amendment]) -> None:
        ids = {roll.id for roll in self.pending.rolls}
        if any(each.withdrawn and each.amends in ids for each in amendments):
            self.clear()


def _amount(total: int) -> int:
    return max(0, min(total, MAX_NUMBER))
