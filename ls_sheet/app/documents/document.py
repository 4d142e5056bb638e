"""One stored value that is open: a character, the campaign, the house rules or the scenes."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.autosave import AutosavedFile
from ls_sheet.app.documents.sameness import is_same
from ls_sheet.app.documents.undo import Part, Step, UndoStack
from ls_sheet.messages import Message, UserError, Words
from ls_sheet.rules.secrets import keeping_secrets
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.renames import following_renames
from ls_sheet.rules.sheet.states import state_key
from ls_sheet.storage.json.codec import R, validated
from ls_sheet.storage.json.lineage import checksum
from ls_sheet.storage.versions.intent import PLAIN, Intent, Shift, shifts_between
from ls_sheet.storage.versions.revisions import identified
from ls_sheet.wording.language import say, say_error, tr

Change = Callable[[Character], Character]
_LARGE_PARTS = ("skills", "items", "portrait")


class Document(QObject, Generic[R]):
    """An open value with its file and its undo steps. Views only show `value`, and change it through `edit`."""

    # The value is another one: after an edit, an undo, or a change that arrived in the file.
    changed = Signal()
    # The user's own edit, sent while its undo step is still open: the value before, the value after, a reason.
    edited = Signal(object, object, str)
    # The value is about to be changed from here.
    editing = Signal()
    # An edit was refused: the argument says why.
    refused = Signal(str)

    def __init__(
        self,
        file: AutosavedFile[R],
        undo_stack: UndoStack,
        name: Words = "",
        warnings: tuple[Message, ...] = (),
    ) -> None:
        """`name` is for a value that has none of its own. `warnings` are those of reading the file."""
        super().__init__(undo_stack)
        file.setParent(self)
        self.file, self.undo_stack, self.warnings = file, undo_stack, warnings
        self._name = name
        # The edit that each imported copy made, by the copy's bytes.
        self._imports: dict[object, _Edit[R]] = {}
        # A value, and the same with its ids.
        self._identified: tuple[R, R] | None = None
        # What the edit that `edited` announces did to the moves of tallies.
        self.shifts: Sequence[Shift] = ()
        # The latest undo step that edited it, and the tallies and ids of that step's moves.
        self._moved: tuple[Step | None, set[tuple[str, str]]] = None, set()
        # Whether that edit goes back to an earlier version.
        self.is_restoring = False
        file.reloaded.connect(self._follow_reload)

    @property
    def value(self) -> R:
        return self.file.value

    @property
    def identified(self) -> R:
        """The value with its ids. A file written by hand has none, and gets these with its first edit."""
        if not self._identified or self._identified[0] is not self.value:
            self._identified = self.value, identified(self.value)
        return self._identified[1]

    @property
    def path(self) -> Path:
        return self.file.tracked.path

    @property
    def name(self) -> str:
        return self.value.name if isinstance(self.value, Character) else say(self._name)

    def edit(
        self, label: str, change: Callable[[R], R], join: str = "", *, reason: str = "", setting: bool = False
    ) -> bool:
        """As `apply`, but `refused` announces a refusal. Say whether the change was accepted."""
        try:
            self.apply(label, change, join, reason=reason, setting=setting)
        except UserError as error:
            self.refused.emit(say_error(error))
            return False
        return True

    def apply(
        self, label: str, change: Callable[[R], R], join: str = "", *, reason: str = "", setting: bool = False
    ) -> None:
        """Validate and apply one undoable change, or raise `UserError` for the caller to show.

        Close edits with the same `join` key make one undo step. A tally that changes is moved, and adds up
        with other people's moves, unless this is a `setting` such as `= 30`.
        """
        before = self.identified
        after = change(before)
        if is_same(after, before):
            return
        after = _validated(before, identified(_following_renames(before, after)))
        with self.undo_stack.step(label, join and (self, join)):
            self.shifts = self._set(after, self._intent(setting))
            self._moved[1].update((shift.tally, shift.move) for shift in self.shifts)
            after = self.value
            self.undo_stack.add(label, _Edit(self, before, after, self.shifts))
            self.changed.emit()
            self.edited.emit(before, after, reason)

    def shift(self, label: str, shift: Shift) -> None:
        """Withdraw a move or put it back, as part of an undo step. Doing so twice changes nothing more."""
        before = self.identified
        shifts = self._set(before, Intent(shifts=[shift]))
        self.undo_stack.add(label, _Edit(self, before, self.value, shifts))
        self.changed.emit()

    def restore(self, version: R) -> None:
        """Go back to an earlier version, as one undoable edit. A character stays the same character.

        A state that was hidden since stays hidden.
        """
        if isinstance(version, Character) and isinstance(own := self.identified, Character):
            version = replace(keeping_secrets(own, version), id=own.id)  # type: ignore[assignment]
        # So that what is replaced can be restored in its turn, even after a restart.
        with suppress(UserError):
            self.file.tracked.keep_version(self.value)
        self.is_restoring = True
        self.edit(tr("Restore an earlier version"), lambda _: version, setting=True)
        self.is_restoring = False

    def merge_copy(self, label: str, path: Path) -> bool:
        """Merge a copy that was edited elsewhere, as one undo step, and say whether it brought anything.

        Raises `UserError`.
        """
        before = self.value
        self.file.commit()
        lineage = self.file.revision.lineage
        data = self.file.merge_newer_copy(path)
        # The lineage says that an import which was undone is already included, so its edit is made again.
        if self.value is before and (earlier := self._imports.get(data)) and earlier.is_undone:
            earlier.redo()
        self.edit_without_undo(lambda merged: _with_secret_states_of(before, merged))
        if is_same(self.value, before):
            return False
        self._imports[data] = _Edit(
            self, before, self.value, shifts_between(lineage, self.file.revision.lineage)
        )
        self.undo_stack.add(label, self._imports[data])
        return True

    def edit_without_undo(self, change: Callable[[R], R]) -> None:
        """Apply a change that is the program's and not the user's, such as following a renamed file.

        It makes no undo step, and undoing earlier steps leaves it in place.
        """
        if not is_same(after := change(self.value), self.value):
            self._become(after)

    def rewrite_steps(self, change: Callable[[R], R]) -> None:
        """Apply `change` to the values that undo steps remember, so that they name things as they are now."""
        for part in self.undo_stack.parts_about(self):
            if isinstance(part, _Edit):
                part.before, part.after = change(part.before), change(part.after)

    def replay(self, start: R, end: R, shifts: Sequence[Shift]) -> None:
        """Make the change from `start` to `end` on the present value, keeping all that happened since."""
        from ls_sheet.storage.merge.merge import merge

        merged = merge(start, self.value, end)
        self._become(merged.value, Intent(is_setting=True, shifts=shifts))
        if shifts:
            # Before the journal says so.
            self.file.commit()
        # A three-way merge takes the moral for a value, while its account has just settled it.
        if any(clash.path not in [(shift.tally,) for shift in shifts] for clash in merged.clashes):
            # Without the step's name, which may be that of a secret state.
            self.refused.emit(tr("What someone else has changed since that step is left as it is."))

    def _follow_reload(self) -> None:
        self.warnings = tuple(each for each in self.warnings if each in self.file.tracked.warnings)
        self.changed.emit()

    def _become(self, value: R, intent: Intent = PLAIN) -> None:
        self._set(value, intent)
        self.changed.emit()

    def _set(self, value: R, intent: Intent) -> list[Shift]:
        self.editing.emit()
        return self.file.set(value, intent)

    def _intent(self, setting: bool) -> Intent:
        step, cause = self.undo_stack.current, self.undo_stack.cause
        assert step
        move = checksum((cause or step.id).encode())
        if self._moved[0] is not step:
            self._moved = step, set()
        return Intent(setting, move, {tally for tally, id in self._moved[1] if id == move}, bool(cause))


SheetDocument = Document[Character]


def _validated(before: R, after: R) -> R:
    """A character's large parts are checked apart from the rest, so one that the edit left alone is skipped."""
    if not isinstance(after, Character):
        return validated(after)
    same = {key: part for key in _LARGE_PARTS if (part := getattr(after, key)) is getattr(before, key)}
    return replace(validated(replace(after, **{key: part[:0] for key, part in same.items()})), **same)


def _with_secret_states_of(before: R, merged: R) -> R:
    """`merged` with the secret states of `before`. An export leaves them out, so a copy has not deleted them."""
    if not (isinstance(before, Character) and isinstance(merged, Character)):
        return merged
    present = set(map(state_key, merged.states))
    lost = [state for state in before.states if state.secret and state_key(state) not in present]
    return replace(merged, states=(*merged.states, *lost))


def _following_renames(before: R, after: R) -> R:
    if isinstance(before, Character) and isinstance(after, Character):
        return following_renames(before, after)  # type: ignore[return-value]
    return after


class _Edit(Part, Generic[R]):
    """One edit of a document. Undoing it withdraws its moves, and takes back the rest by a merge."""

    def __init__(self, document: Document[R], before: R, after: R, shifts: Sequence[Shift]) -> None:
        self.subject = self._document = document
        self.is_personal = isinstance(before, Character)
        self.before, self.after, self.shifts = before, after, list(shifts)
        self.is_undone = False

    def undo(self) -> None:
        self.is_undone = True
        self._document.replay(self.after, self.before, [each.undone() for each in reversed(self.shifts)])

    def redo(self) -> None:
        self.is_undone = False
        self._document.replay(self.before, self.after, self.shifts)

    def absorb(self, later: Part) -> bool:
        # Not across a change that arrived in between, which undo would then take back too.
        if isinstance(later, _Edit) and later.subject is self.subject and later.before is self.after:
            self.after = later.after
            self.shifts += later.shifts
            return True
        return False

    @property
    def is_void(self) -> bool:
        net = Counter[tuple[str, str]]()
        for shift in self.shifts:
            net[shift.tally, shift.move] += shift.after - shift.before
        return is_same(self.before, self.after) and not any(net.values())
