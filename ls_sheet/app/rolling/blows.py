"""The one queue of blows, from the roll to hit to the wound, whichever computer rolled them.

A blow is a roll of the journal whose `waits` says what it still needs, so the queue outlives a restart.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from contextlib import suppress
from itertools import islice
from operator import attrgetter

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.undo import Reversible, Step
from ls_sheet.app.rolling.faints import Faints
from ls_sheet.app.rolling.roller import Faces, Request, Roller, RollResult
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.actions.fainting import wounded
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.fight.pending import PendingBlow, as_in_round_of, pending_blow, with_wound
from ls_sheet.rules.journal.entries import Amendment, amendment_between
from ls_sheet.rules.journal.events import NewRound
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import defence_moves
from ls_sheet.rules.rolling.aims import Answer
from ls_sheet.rules.rolling.blows import Effect, dealt
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.secrets import with_gains_secret
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.storage.journal.lines import Line
from ls_sheet.wording.rolls import title

# How many of the journal's entries a start looks through: several evenings of play.
LOOKED_BACK = 600


class Blows(QObject):
    """The methods that take `faces` raise `FaceNeeded` or another `UserError` before anything is changed."""

    changed = Signal()

    def __init__(self, roller: Roller, faints: Faints) -> None:
        super().__init__(roller)
        self._roller, self._faints, self._journal = roller, faints, roller.journal
        self._characters, self._secrecy = roller.characters, roller.secrecy
        self._undo_stack = roller.characters.undo_stack
        # Whether this sheet's player is at a shared table now, and so chooses her own defence.
        self.is_remote: Callable[[SheetDocument], bool] = lambda document: False
        # The blow that was last settled or answered here.
        self.last: Roll | None = None
        self._held: dict[str, Roll] | None = None
        self._habits: dict[tuple[str, str], Roll] = {}
        # The undo step in which each waiting blow was rolled.
        self._steps: dict[str, Step | None] = {}
        roller.striking.connect(self.play_defaults)
        roller.struck.connect(self._take)
        self._journal.added.connect(self._follow_lines)
        self._journal.amended.connect(self._follow_lines)
        self._journal.reloaded.connect(self._follow_journal)

    # What waits

    @property
    def waiting(self) -> list[Roll]:
        """Those that this computer can play, oldest first."""
        return [each for each in self._read().values() if self._is_ours(each)]

    def pending(self, roll: Roll) -> PendingBlow:
        """Its choices. Under the mask, they leave out the states that are secret."""
        return self._pending(roll, self._secrecy.shown_sheet)

    def target(self, roll: Roll) -> SheetDocument | None:
        key = roll.aim.target_id if roll.aim else ""
        return self._document(key, roll.others[0]) if key and roll.others else None

    def latest(self, roll: Roll) -> Roll:
        """A panel's copy of a roll, as far as its blow has gone since."""
        return next((each for each in self._journal.rolls if each.id == roll.id), roll) if roll.aim else roll

    def last_of(self, attacker: SheetDocument) -> Roll | None:
        """This fighter's latest attack on someone, whose `aim` has the weapon and the target."""
        self._read()
        return self._habits.get((attacker.identified.id, attacker.name))

    def is_answered_here(self, roll: Roll) -> bool:
        """Whether this is a player's computer, which only sends her choice to the MJ's."""
        is_aimed_by_mj = roll.others and not (roll.aim and roll.aim.target_id)
        return not self._secrecy.is_available and bool(roll.author or roll.answers or is_aimed_by_mj)

    # Playing

    def play(self, request: Request) -> Roll:
        """Roll a whole blow at once, with the program's dice and every default. Raises `UserError`.

        A player at a shared table is still asked for her defence.
        """
        with self._undo_stack.step(request.documents[0].name):
            roll = self._roller.roll([request])[0].roll
            self.choose_effect(roll.id, "multiplier")
            if (left := self._read().get(roll.id)) and not self._awaits_player(left):
                self.play_default(roll.id)
        return self._journal.find([roll.id])[roll.id]

    def choose_effect(self, key: str, effect: Effect, faces: Faces = None) -> None:
        if (roll := self._read().get(key)) and roll.waits == "effect":
            if self.is_answered_here(roll):
                self._answer(roll, Answer(effect=effect))
            else:
                self._store(roll, self._pending(roll).with_effect(effect, self._roller.source(faces)))

    def defend(self, key: str, defence_key: str, faces: Faces = None) -> None:
        """An empty `defence_key` takes the blow."""
        if not (roll := self._read().get(key)) or roll.waits == "effect":
            return
        pending, source = self._pending(roll), self._roller.source(faces)
        defence = pending.defence_named(defence_key)
        throws = pending.rolled(defence, source)
        if self.is_answered_here(roll):
            source.check_all_used()
            self._answer(roll, Answer(defence=defence_key, throws=throws))
            return
        after = pending.settled(defence, throws, source)
        source.check_all_used()
        self._store(roll, after, defence)

    def play_default(self, key: str, faces: Faces = None) -> None:
        """To the end: the multiplier, then the defence that the attack or else the sheet names."""
        self.choose_effect(key, "multiplier")
        if roll := self._read().get(key):
            usual = self._pending(roll).blow.defence
            self.defend(key, usual.key if usual else "", faces)

    def play_defaults(self) -> None:
        """Play goes on. What waits for a player, for real dice or for a sheet that is not open stays in the queue."""
        for roll in self.waiting:
            is_out_of_reach = roll.aim and roll.aim.target_id and not self.target(roll)
            if not self._awaits_player(roll) and not self.is_answered_here(roll) and not is_out_of_reach:
                self.choose_effect(roll.id, "multiplier")
                if (left := self._read().get(roll.id)) and not self._awaits_player(left):
                    with suppress(FaceNeeded):
                        self.play_default(roll.id, self._roller.no_faces)

    def adjust(self, roll: Roll, wound: int) -> None:
        """Deal this instead, be the blow waiting or settled."""
        self._store(roll, with_wound(roll, wound))

    def overrule(self, roll: Roll, hits: bool, faces: Faces = None) -> None:
        source = self._roller.source(faces)
        after = self._pending(roll).overruled(hits=hits, source=source)
        source.check_all_used()
        self._store(roll, after)

    # From a shared table

    def receive(self, roll: Roll, aimed: Roll) -> None:
        """Queue a player's roll, which `aimed` repeats with its target."""
        pending, source = self._pending(aimed), self._roller.source(None)
        after = aimed if roll.waits == "effect" else pending.with_effect(None, source)
        self._store(replace(roll, waits=roll.waits or "defence"), after, stored=roll)

    def take_answers(self) -> None:
        """Play the choices that players have made on their own computers."""
        for roll in self.waiting:
            if not (answer := roll.answer) or not _is_answered(roll):
                continue
            pending = self._pending(roll)
            if answer.effect:
                self.choose_effect(roll.id, answer.effect)
            elif (defence := pending.defence_named(answer.defence)) or not answer.defence:
                throws = answer.throws if defence else ()
                self._store(roll, pending.settled(defence, throws, self._roller.source(None)), defence)

    # Inside

    def _take(self, results: Sequence[RollResult]) -> None:
        for roll in (each.roll for each in results if each.roll.aim and each.roll.aim.target_id):
            self._steps[roll.id] = self._undo_stack.current
            self._undo_stack.add(title(roll), self._journal.withdrawal_on_undo([roll.id]))
            self._store(replace(roll, waits=roll.waits or "defence"), roll, stored=roll)

    def _answer(self, roll: Roll, answer: Answer) -> None:
        self.last = roll
        self._journal.amend([Amendment(roll.id, answer=answer)])

    def _store(
        self, before: Roll, after: Roll, defence: Defence | None = None, *, stored: Roll | None = None
    ) -> None:
        """Amend the blow's line, and once it is settled deal what is new. `stored` is that line, if not `before`."""
        target = self.target(after)
        if after.waits == "defence" and target and self._is_asked(after, target):
            after = replace(after, waits="player")
        if after.waits or not target:
            self._amend(stored or before, after)
            return
        rolled_in = self._steps.pop(before.id, None)
        with self._undo_stack.step(title(before), resuming=rolled_in):
            was_down = figures(target.value).down
            self._deal(target, after, dealt(after) - (0 if before.waits else dealt(before)), before, defence)
            if before.waits and after.action == POWER:
                from ls_sheet.app.rolling.powers import follow_blow

                follow_blow(self._roller, after, self._document(after.who_id, after.who), target)
            after = self._told(after, is_down=figures(target.value).down and not (was_down and before.waits))
            self.last = after
            self._amend(stored or before, after)
            # In a step of its own, undo takes back the wound and leaves the roll, with the arrow that it spent.
            if self._undo_stack.current is not rolled_in:
                back = _unanswered(stored or before)
                undo, redo = (lambda: self._amend(after, back)), (lambda: self._amend(back, after))
                self._undo_stack.add(title(after), Reversible(undo, redo))
            self._faints.roll_due()
        self.changed.emit()

    def _deal(
        self, target: SheetDocument, roll: Roll, wound: int, before: Roll, used: Defence | None
    ) -> None:
        is_hidden = roll.is_concealed
        # A state would tell a player of a secret blow, and a defence hinders only the round of its blow.
        if (is_hidden and self._characters.is_players(target)) or (used and self._is_of_past_round(roll)):
            used = None

        def change(sheet: Character) -> Character:
            after = used.applied_to(sheet, roll.throws) if used else sheet
            return wounded(with_gains_secret(sheet, after) if is_hidden else after, wound)

        # Two computers that settle one blow wound once, while each adjustment is a move of its own.
        same_as = "" if before.waits else new_id()
        with self._secrecy.switched(is_hidden), self._roller.chronicle.caused_by(roll.id, same_as):
            sheet = target.identified
            target.edit(title(roll), change)
            self._roller.chronicle.record_moves(target, defence_moves(sheet, target.identified), "")
        if wound < 0:
            self._faints.take_back(target, roll.id)

    def _told(self, roll: Roll, *, is_down: bool) -> Roll:
        """With the word for its effect. An ambush becomes known to the player who defends against it."""
        is_ambush = roll.secret and not roll.is_concealed and set(roll.unseen or ()) == {roll.who}
        is_known = is_ambush and roll.has_players_part and not self._secrecy.preparing
        return replace(
            roll, effect="down" if is_down and dealt(roll) else "", secret=roll.secret and not is_known
        )

    def _amend(self, before: Roll, after: Roll) -> None:
        if before != after:
            self._journal.amend([amendment_between(before, after)])

    def _awaits_player(self, roll: Roll) -> bool:
        """Not one who has no defence left, such as one who has fainted since she was asked."""
        return roll.waits == "player" and (not self.target(roll) or bool(self._pending(roll).defences))

    def _is_asked(self, roll: Roll, target: SheetDocument) -> bool:
        return not roll.secret and self.is_remote(target)

    def _is_of_past_round(self, roll: Roll) -> bool:
        since = self._journal.back_to([roll.id])
        return any(isinstance(each, NewRound) and not each.withdrawn for each in since)

    def _is_ours(self, roll: Roll) -> bool:
        if self._secrecy.is_available:
            return not roll.author or bool(roll.aim and roll.aim.target_id)
        if not self.is_answered_here(roll):
            return True
        is_hers = self.target(roll) if roll.waits == "player" else roll.waits == "effect" and not roll.author
        return bool(is_hers) and not _is_answered(roll)

    def _pending(
        self, roll: Roll, shown: Callable[[Character], Character] = lambda sheet: sheet
    ) -> PendingBlow:
        sides = self._document(roll.who_id, roll.who), self.target(roll)
        attacker, target = (shown(each.identified) if each else None for each in sides)
        rules = self._roller.rules_for(*sides)
        if target and roll.waits in ("defence", "player"):
            # In the blow's own round, only the blows that still wait can add to the penalty on the sheet.
            is_past, waiting = self._is_of_past_round(roll), self._journal.back_to([roll.id, *self._read()])
            entries = islice(self._journal.recent(), LOOKED_BACK) if is_past else waiting
            target = as_in_round_of(roll, target, entries, rules)
        return pending_blow(roll, attacker, target, rules)

    def _document(self, key: str, name: str) -> SheetDocument | None:
        characters = self._characters
        if not key or (found := characters.with_id(key, name)):
            return found if key else None
        # A file that was written by hand has no id until it is opened.
        characters.get_all(link for link, label in characters.choices() if label == name)
        return characters.with_id(key, name)

    def _read(self) -> dict[str, Roll]:
        if self._held is None:
            self._held = {}
            # A player's blows are few, and the MJ keeps the queue of her table.
            entries = self._journal.recent() if self._secrecy.is_available else self._journal.entries
            self._note(each for each in islice(entries, LOOKED_BACK) if isinstance(each, Roll))
        return self._held

    def _follow_lines(self, lines: Sequence[Line]) -> None:
        self._follow_journal({each.amends for each in lines if isinstance(each, Amendment)})

    def _follow_journal(self, amended: Set[str] | None = None) -> None:
        """Blows that are no longer among the newest entries are read from the file only if they may have changed."""
        before, newest = (self._held, self.last), self._journal.rolls
        known = {each.id: each for each in (*self._read().values(), self.last) if each}
        older = {key: known[key] for key in known.keys() - {each.id for each in newest}}
        if amended is None or amended & older.keys():
            older = self._journal.find(older)
        self._note([*newest, *sorted(older.values(), key=attrgetter("order"), reverse=True)])
        if (self._held, self.last) != before:
            self.changed.emit()

    def _note(self, newest_first: Iterable[Roll]) -> None:
        held, last = {}, None
        for roll in reversed([each for each in newest_first if each.aim and not each.withdrawn]):
            if roll.waits:
                held[roll.id] = roll
            if self.last and roll.id == self.last.id:
                last = roll
            if roll.aim and roll.aim.target_id and "weapon" in roll.aim.given:
                self._habits[roll.who_id, roll.who] = roll
        self._held, self.last = held, last


def _is_answered(roll: Roll) -> bool:
    return roll.answer is not None and bool(roll.answer.effect) == (roll.waits == "effect")


def _unanswered(roll: Roll) -> Roll:
    """A blow that goes back to the queue is the MJ's to defend, or her answer would settle it again at once."""
    if roll.waits == "player" or (roll.waits == "defence" and _is_answered(roll)):
        return replace(roll, waits="defence", answer=Answer(effect="multiplier"))
    return roll
