"""The fainting test that follows a wound, whatever dealt it."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.undo import JOIN_SECONDS, Step
from ls_sheet.app.rolling.roller import Faces, Request, Roller
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.actions.fainting import FAINT, calls_for_faint, may_faint
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import WOUNDS, Move, moves_of
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import has_state
from ls_sheet.wording.language import say


class Due(Struct, frozen=True):
    """A test that is still to be rolled, with the cause and the undo step of its wound."""

    document: SheetDocument
    cause: str
    step: Step | None
    is_secret: bool
    # The id of the wound's line, which is marked so that the test outlives a restart.
    line: str = ""


class Faints(QObject):
    """The fainting tests that wounds call for.

    Only the computer that deals a wound rolls for it, in the wound's own undo step.
    """

    changed = Signal()
    # The roll that was just made.
    rolled = Signal(object)

    def __init__(self, roller: Roller) -> None:
        super().__init__(roller)
        self._roller, self._journal, self._undo_stack = roller, roller.journal, roller.characters.undo_stack
        self._due: dict[SheetDocument, Due] = {}
        self._is_rolling = False
        # The wounds whose test still waited when the program was last closed, until their sheets are open.
        marked = (each for each in self._journal.entries if getattr(each, "faint_due", False))
        self._left = [
            move for line in marked if not line.withdrawn for move in moves_of(line) if _is_wound(move)
        ]
        # Clicks on a stepper add up to one wound, so its test waits for the last of them.
        self._pause = QTimer(self, singleShot=True, interval=int(JOIN_SECONDS * 1000))
        self._pause.timeout.connect(self.roll_due)
        roller.characters.edited.connect(self._note_wound)
        self._undo_stack.changed.connect(self._follow_step)
        for signal in (self._journal.added, self._journal.reloaded):
            signal.connect(self._withdraw_twins)

    @property
    def due(self) -> list[Due]:
        """Those that wait for a real die."""
        self._take_up()
        return [] if self._pause.isActive() else [each for each in self._due.values() if self._holds(each)]

    def roll_due(self) -> None:
        """Roll those that need no real die. A step that wounds and then plays on calls this in between."""
        self._pause.stop()
        if self._due and not self._is_rolling:
            for lapsed in [each for each in self._due.values() if not self._holds(each)]:
                self.waive(lapsed)
            for due in self.due:
                try:
                    self.roll(due, self._roller.no_faces)
                except FaceNeeded:
                    self._mark_line(due)
            self.changed.emit()

    def roll(self, due: Due, faces: Faces = None) -> None:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        label, self._is_rolling = say(FAINT.title), True
        try:
            with (
                self._undo_stack.step(label, resuming=due.step),
                self._roller.secrecy.switched(due.is_secret),
            ):
                (made,) = self._roller.roll([Request(FAINT, (due.document,), cause=due.cause)], faces)
                self._undo_stack.add(label, self._journal.withdrawal_on_undo([made.roll.id]))
        finally:
            self._is_rolling = False
        self.waive(due)
        self.rolled.emit(made.roll)

    def waive(self, due: Due) -> None:
        line = self._due.pop(due.document, due).line
        if line and all(each.line != line for each in self._due.values()):
            self._journal.amend([Amendment(line, faint_due=False)])
        self.changed.emit()

    def of_wound(self, who_id: str, cause: str) -> list[Roll]:
        """The tests that stand for a wound of this cause, newest first."""
        tests = (each for each in self._journal.rolls if cause and each.cause == cause)
        return [each for each in tests if each.who_id == who_id and not each.withdrawn]

    def take_back(self, document: SheetDocument, cause: str) -> None:
        """That wound was made smaller, and may no longer call for its test."""
        if not may_faint(document.value):
            tests = self.of_wound(document.identified.id, cause)
            self._roller.chronicle.set_withdrawn([each.id for each in tests], True)

    def _mark_line(self, due: Due) -> None:
        """Lines are written as their step ends."""
        if due.line or self._undo_stack.current:
            return
        moves = (move for line in self._journal.entries if not line.withdrawn for move in moves_of(line))
        if wound := next(
            (each for each in moves if _is_wound(each) and each.who_id == due.document.identified.id), None
        ):
            self._due[due.document] = replace(due, line=wound.id)
            self._journal.amend([Amendment(wound.id, faint_due=True)])

    def _take_up(self) -> None:
        left, self._left = self._left, []
        for wound in left:
            if not (document := self._roller.characters.with_id(wound.who_id, wound.who)):
                self._left.append(wound)
            elif not has_state(document.value, "unconscious"):
                self._due.setdefault(document, Due(document, wound.cause, None, wound.is_concealed, wound.id))

    def _note_wound(self, document: SheetDocument, before: Character, after: Character) -> None:
        cause, secrecy = self._roller.chronicle.cause, self._roller.secrecy
        # Neither setting a sheet up nor going back to an earlier version of it is a wound.
        if document.is_restoring or (secrecy.preparing and not cause) or not calls_for_faint(before, after):
            return
        if not self.of_wound(after.id, cause):
            step = self._undo_stack.current
            if earlier := self._due.get(document):
                self.waive(earlier)
            self._due[document] = Due(document, cause, step, secrecy.rolling)
            if step and step.join:
                self._pause.start()

    def _follow_step(self) -> None:
        if not self._pause.isActive():
            self.roll_due()

    def _holds(self, due: Due) -> bool:
        is_done = due.step in (None, self._undo_stack.current) or self._undo_stack.is_done(due.step)
        is_open = due.document in self._roller.characters.documents
        return is_done and is_open and may_faint(due.document.value)

    def _withdraw_twins(self) -> None:
        """Two computers may deal one wound, such as a round's poison. The earlier test is the one that counts."""
        for roll in (each for each in self._journal.rolls if each.cause and not each.author):
            *later, first = self.of_wound(roll.who_id, roll.cause) or [roll]
            if roll in later and first.gained:
                self._journal.set_withdrawn([roll.id], True)
            elif roll in later:
                self._roller.chronicle.set_withdrawn([roll.id], True)


def _is_wound(move: Move) -> bool:
    return move.tally == WOUNDS and move.amount > 0
