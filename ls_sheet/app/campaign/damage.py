"""The total that waits to be applied: an attack's damage, any rolled total, or one that was announced."""

from collections.abc import Mapping, Sequence, Set

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.documents.undo import Reversible
from ls_sheet.app.rolling.roller import Roller, RollResult
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import WOUNDS, Move
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.tallies import wounds_of_blow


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

    @property
    def ids(self) -> set[str]:
        return {roll.id for roll in self.rolls}


class Damage(QObject):
    """An amount that has a target outlasts other rolls, so the target may parry before it is applied."""

    changed = Signal()

    def __init__(self, characters: CampaignDocuments, roller: Roller) -> None:
        super().__init__(characters)
        self.pending = Pending()
        self._characters, self._roller = characters, roller
        self._aim = ""
        # Hits from a shared table come at any moment, so each is kept until it is applied or dismissed.
        self._hits: list[Pending] = []
        characters.roster.moved.connect(self._follow_moves)
        roller.rolled.connect(self._follow_rolls)
        roller.journal.amended.connect(self._follow_amendments)
        roller.journal.reloaded.connect(self._follow_journal)

    @property
    def queued(self) -> int:
        """How many hits wait behind the pending total."""
        return sum(each.ids.isdisjoint(self.pending.ids) for each in self._hits)

    def waiting_hits(self) -> dict[str, str]:
        """The hits from a shared table, in order: each roll's id, and the link of its target."""
        attacks = (each for each in (self.pending, *self._hits) if each.amount)
        return {roll.id: each.target for each in attacks for roll in each.rolls if _is_from_table(roll)}

    def restore_hits(self, hits: Mapping[str, str]) -> None:
        """Offer again what `waiting_hits` gave in an earlier run. Without its target, one is for the selection."""
        rolls, rows = self._roller.journal.find(hits), self._characters.roster.rows
        for key, link in hits.items():
            if (roll := rolls.get(key)) and roll.damage and not roll.withdrawn:
                hit = Pending(_amount(roll.damage.total), link if link in rows else "", (roll,))
                self._queue(self._less_applied(hit))

    def aim_at(self, link: str) -> None:
        """Name the target of a weapon whose damage is a roll of its own, as in Autres actions."""
        self._aim = link

    def adjust(self, amount: int | None) -> None:
        self._become(replace(self.pending, amount=amount))

    def give_to_selection(self) -> None:
        self._aim = ""
        self._become(replace(self.pending, target=""))

    def clear(self) -> None:
        """The next hit that waits takes its place."""
        self._forget_hits(self.pending.ids)
        self.show_first_hit()

    def show_first_hit(self) -> None:
        """Drop the pending total, unless it is a hit from a shared table."""
        self._aim = ""
        self._become(self._hits[0] if self._hits else Pending())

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
            dealt = wounds_of_blow(sheet, amount) if less_protection and not pending.is_net else amount
            return with_criterion_moved(sheet, criterion, -dealt if healing else dealt)

        # Withdrawing one blow of a volley must not heal them all.
        cause = pending.rolls[-1].id if pending.rolls and not pending.is_volley else ""
        # What a gap in the armour adds afterwards is another part of the same blow.
        part = cause and f"{cause} after {self._applied(pending)}"
        with undo_stack.step(label), self._roller.chronicle.caused_by(cause, part):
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
        if _is_from_table(roll):
            self._queue(self._less_applied(self._volley(results)))
            return
        aim, self._aim = self._aim, ""
        if roll.action == "attack":
            self._become(self._volley(results))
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

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        shown, *self._hits = (
            replace(each, target=moves.get(each.target, each.target)) for each in (self.pending, *self._hits)
        )
        self._aim = moves.get(self._aim, self._aim)
        self._become(shown)

    def _follow_amendments(self, amendments: Sequence[Amendment]) -> None:
        self._drop_withdrawn({each.amends for each in amendments if each.withdrawn})

    def _follow_journal(self) -> None:
        self._drop_withdrawn({each.id for each in self._roller.journal.entries if each.withdrawn})

    def _drop_withdrawn(self, ids: Set[str]) -> None:
        self._forget_hits(ids)
        if ids & self.pending.ids:
            self.clear()

    def _forget_hits(self, ids: Set[str]) -> None:
        before, self._hits = self._hits, [each for each in self._hits if each.ids.isdisjoint(ids)]
        if before != self._hits:
            self.changed.emit()

    def _volley(self, results: Sequence[RollResult]) -> Pending:
        """One attack, or those of a group at one target."""
        target = "".join(map(self._characters.link, results[0].request.documents[1:]))
        hits = [damage.total for each in results if (damage := each.roll.damage)]
        return Pending(_amount(sum(hits)) if hits else None, target, tuple(each.roll for each in results))

    def _less_applied(self, attack: Pending) -> Pending:
        """Her choice of the gap in the armour may arrive after the MJ has applied the blow."""
        return replace(attack, amount=attack.amount and _amount(attack.amount - self._applied(attack)))

    def _applied(self, attack: Pending) -> int:
        moves = (each for each in self._roller.journal.entries if isinstance(each, Move))
        wounds = (each for each in moves if each.tally == WOUNDS and not each.withdrawn)
        return sum(each.amount for each in wounds if each.cause in attack.ids)

    def _queue(self, attack: Pending) -> None:
        """It waits behind other damage, and behind a total that the MJ has typed."""
        shown = self.pending
        self._forget_hits(attack.ids)
        if attack.ids & shown.ids:
            self._hits[:0] = [attack] if attack.amount else []
        else:
            self._hits += [attack] if attack.amount else []
            if self._aim or (shown.amount and (shown.target or not shown.rolls)):
                self.changed.emit()
                return
        self.pending = self._hits[0] if self._hits else attack
        self.changed.emit()


def _is_from_table(roll: Roll) -> bool:
    return roll.action == "attack" and bool(roll.answers)


def _amount(total: int) -> int:
    return max(0, min(total, MAX_NUMBER))
