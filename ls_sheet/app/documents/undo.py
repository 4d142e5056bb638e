"""Undo and redo of the user's own steps. Changes that arrive from other people are never steps."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QObject, Signal

from ls_sheet.rules.sheet.character import new_id

# Keystrokes or clicks on one field are one step while they follow each other this closely.
JOIN_SECONDS = 2.0


class Part:
    """One thing that a step did, such as editing a document or moving files."""

    # The document that it changed, if any.
    subject: object = None
    # Whether it concerns one character alone, and so waits while another character is in front.
    is_personal = False

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def absorb(self, later: "Part") -> bool:
        """Take a later part of the same step into this one, and say whether that was possible."""
        return False

    @property
    def is_void(self) -> bool:
        """Whether it changes nothing in the end, like a letter that was typed and erased."""
        return False


class Reversible(Part):
    """A part that is taken back, and done again, by calling a function."""

    def __init__(self, undo: Callable[[], object], redo: Callable[[], object]) -> None:
        self._undo, self._redo = undo, redo

    def undo(self) -> None:
        self._undo()

    def redo(self) -> None:
        self._redo()


class Step:
    """What one Ctrl+Z takes back."""

    def __init__(self, label: str, join: object) -> None:
        self.label, self.join = label, join
        self.parts: list[Part] = []
        self.time = time.monotonic()
        # It names the moves of this step that have no cause.
        self.id = new_id()
        # It happens in the story, as a gift does, even to a sheet that is still being filled in.
        self.is_play = False

    @property
    def is_void(self) -> bool:
        return all(part.is_void for part in self.parts)

    def concerns(self, character: object) -> bool:
        edits = [part for part in self.parts if part.subject is not None]
        return not edits or any(part.subject is character or not part.is_personal for part in edits)


class Gesture:
    """A `with` block around all that one gesture does, so that a view refreshes once for its many signals."""

    def __init__(self) -> None:
        self._depth = 0
        self._put_off: dict[Callable[[], object], None] = {}

    def puts_off(self, refresh: Callable[[], object]) -> bool:
        """Inside a block, keep `refresh` for the end of the outermost one, and say so."""
        if self._depth:
            self._put_off[refresh] = None
        return self._depth > 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        # The last first: a new turn changes what the views before it are to show.
        while self._put_off and not self._depth:
            self._put_off.popitem()[0]()


class UndoStack(QObject):
    """One stack serves a whole workspace, so that a step can span sheets, scenes and the journal.

    Qt's own stack can neither pass over the steps of another sheet nor forget those of a closed one.
    """

    # A step was made, undone or redone, or the focus moved.
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # The step that is being made. It is the same object for all the edits that join in one step.
        self.current: Step | None = None
        # While it is set, the moves of tallies take their id from it. See `Chronicle.caused_by`.
        self.cause = ""
        # Every step, undo and redo is inside it.
        self.gesture = Gesture()
        self._done: list[Step] = []
        self._undone: list[Step] = []
        self._focus: object = None

    @contextmanager
    def step(self, label: str, join: object = None, *, resuming: Step | None = None) -> Iterator[None]:
        """Make one step of all that is done inside. Close steps with equal `join` keys make one too.

        It goes on with the step `resuming`, if that is still the last one.
        """
        if self.current:
            yield
            return
        last = self._done[-1] if self._done and not self._undone else None
        joins = last and join and last.join == join and time.monotonic() - last.time <= JOIN_SECONDS
        step = self.current = self._done.pop() if joins or (last and last is resuming) else Step(label, join)
        with self.gesture:
            try:
                yield
            finally:
                self.current, step.time = None, time.monotonic()
                if not step.is_void:
                    self._done.append(step)
                    self._undone.clear()
                self.changed.emit()

    def add(self, label: str, part: Part) -> None:
        """Record a part that has just been done, in the current step or else in a step of its own."""
        with self.step(label):
            assert self.current
            parts = self.current.parts
            # An edit is often followed by its line in the journal, so look a little further back.
            if not any(earlier.absorb(part) for earlier in parts[:-3:-1]):
                parts.append(part)

    def is_done(self, step: Step | None) -> bool:
        return step in self._done

    def mark_as_play(self) -> None:
        """See `Step.is_play`."""
        if self.current:
            self.current.is_play = True

    def set_focus(self, character: object) -> None:
        """From now on, pass over the steps that changed other characters only. `None` passes over none."""
        self._focus = character
        self.changed.emit()

    def next_undo(self) -> Step | None:
        return self._latest(self._done)

    def next_redo(self) -> Step | None:
        return self._latest(self._undone)

    def undo(self) -> None:
        if step := self.next_undo():
            self._done.remove(step)
            self._undone.append(step)
            with self.gesture:
                for part in step.parts[::-1]:
                    part.undo()
                self.changed.emit()

    def redo(self) -> None:
        if step := self.next_redo():
            self._undone.remove(step)
            self._done.append(step)
            step.join = None
            with self.gesture:
                for part in step.parts[:]:
                    part.redo()
                self.changed.emit()

    def parts_about(self, subject: object) -> list[Part]:
        return [
            part for step in (*self._done, *self._undone) for part in step.parts if part.subject is subject
        ]

    def forget(self, subject: object) -> None:
        """Drop what was done to a document that has been closed."""
        for steps in (self._done, self._undone):
            for step in list(steps):
                kept = [part for part in step.parts if part.subject is not subject]
                if len(kept) < len(step.parts) and all(part.subject is None for part in kept):
                    steps.remove(step)
                step.parts = kept
        self.changed.emit()

    def _latest(self, steps: list[Step]) -> Step | None:
        return next((step for step in reversed(steps) if not self._focus or step.concerns(self._focus)), None)
