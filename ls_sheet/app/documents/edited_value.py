"""An open file's value: it records the edits made here, takes in other people's, and holds the open questions."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.sameness import is_same, sharing_parts
from ls_sheet.messages import Message, UserError
from ls_sheet.rules.sheet.stored_tallies import may_differ_in_tallies
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.versions.intent import PLAIN, Intent, Shift, shifts_between
from ls_sheet.storage.versions.revisions import Revision
from ls_sheet.storage.versions.tracked import TrackedFile

if TYPE_CHECKING:
    from ls_sheet.storage.merge.merge import Clash
    from ls_sheet.storage.versions.news import Double

T = TypeVar("T")


class EditedValue(QObject, Generic[R]):
    """A value that several people edit. Its subclass `AutosavedFile` decides when to read and write the file."""

    # A change from outside was merged into the value.
    reloaded = Signal()
    # What other people did, as a list of `News`. It follows `reloaded`.
    arrived = Signal(object)
    # After each attempt to save, and whenever `problem`, the file's path or what `needs_review` changes.
    status_changed = Signal()

    def __init__(self, tracked: TrackedFile[R], value: R) -> None:
        """`value` is what `tracked` has loaded, or what stands for it while there is no file."""
        super().__init__()
        self.tracked = tracked
        self.value = value
        # The value that the file was last known to hold.
        self.saved = value
        # What is wrong with values that arrived in the file, until they are mended or the user has read it.
        self.warnings: tuple[Message, ...] = ()
        # Who makes the edits here, as other people's programs will name them.
        self.author = ""
        if not tracked.replica.current:
            tracked.replica.assume(value)
        self._committed = value
        self._doubles: list[Double] = []
        if tracked.missed:
            self._note_doubles(tracked.missed[0])

    @property
    def dirty(self) -> bool:
        """Whether the file lacks something."""
        return self.tracked.is_behind or not is_same(self.value, self._committed)

    @property
    def clashes(self) -> list["Clash"]:
        """What two people changed at once, and nobody here has settled."""
        if not self.tracked.replica.clashes:
            return []
        from ls_sheet.storage.merge.merge import open_clashes

        return open_clashes(self.tracked.replica.clashes, self.value)

    @property
    def doubles(self) -> list["Double"]:
        """Like moves that two people made within minutes, of which neither has been withdrawn."""
        return [each for each in self._doubles if each.stands_in(self.revision.lineage)]

    @property
    def needs_review(self) -> bool:
        """Whether a merge may have left something to ask."""
        file = self.tracked
        return any(
            (file.later, file.old_copy, file.replaced, file.replica.clashes, self._doubles, self.warnings)
        )

    @property
    def revision(self) -> Revision[R]:
        """The latest version that has a lineage. Typing enters it only at the next `commit` or save."""
        assert self.tracked.replica.current
        return self.tracked.replica.current

    def set(self, value: R, intent: Intent = PLAIN) -> list[Shift]:
        """Give what the edit did to the moves of tallies, whose accounts have the last word on their values."""
        moves_tallies, self.value = intent.shifts or may_differ_in_tallies(self.value, value), value
        self._save_soon()
        if not moves_tallies:
            return []
        before = self.revision
        self.tracked.record(value, self.author, intent)
        self.value = self._committed = self.revision.value
        shifts = shifts_between(before.lineage, self.revision.lineage)
        if shifts:
            self._note_doubles(before)
            if self._doubles:
                self.status_changed.emit()
        return shifts

    def give_reason(self, shift: Shift, reason: str) -> None:
        """With an `author`, it goes into the file, where other people's programs read it."""
        if reason and self.author:
            self.tracked.replica.set_reasons({(shift.tally, shift.move): reason})

    def erase_reasons(self, author: str) -> None:
        """Take all the reasons that `author` gave out of the file."""
        self.tracked.erase_reasons(author)
        self._save_soon()

    def commit(self) -> None:
        """Make the edits outlive a kill, without waiting for the disk. The save reports any problem."""
        with suppress(UserError):
            self._record()
            if self.tracked.is_behind:
                self.tracked.commit_ahead_of_file()

    def forget_clashes(self, settled: Iterable["Clash"]) -> None:
        gone = list(settled)
        self.tracked.replica.set_clashes([clash for clash in self.clashes if clash not in gone])
        self.status_changed.emit()

    def forget_warnings(self) -> None:
        self.warnings = ()
        self.status_changed.emit()

    def forget_double(self, double: "Double") -> None:
        self._doubles = [each for each in self.doubles if each != double]
        self.status_changed.emit()

    def _save_soon(self) -> None:
        raise NotImplementedError

    def _after_reading(self, *, has_news: bool) -> None:
        """The file or a copy was read. It `has_news` if the version or the questions may have changed."""
        raise NotImplementedError

    def _record(self) -> None:
        if not is_same(self.value, self._committed):
            self.tracked.record(self.value, self.author)
        self._committed = self.value

    def _commit(self) -> None:
        self._record()
        if self.tracked.is_behind:
            self.tracked.commit()
            self.tracked.replica.set_clashes(self.clashes)

    def _take_in(self, read: Callable[[], T]) -> T:
        """Merge what `read` brings with the edits made here, saved or not."""
        from ls_sheet.storage.versions.news import news_between

        self._commit()
        before, known, was_asking = self.revision, self.tracked.warnings, self.needs_review
        result = read()
        found = self.tracked.warnings
        self.warnings = tuple(each for each in found if each in self.warnings or each not in known)
        after = self.revision
        self._note_doubles(before)
        old, self.value = self.value, sharing_parts(self.value, after.value)
        self._committed = self.value
        if not self.tracked.is_behind:
            self.saved = self.value
        if self.value is not old:
            self.reloaded.emit()
        if after is not before and not self.tracked.was_swapped and (news := news_between(before, after)):
            self.arrived.emit(news)
        self._after_reading(has_news=after is not before or was_asking or self.needs_review)
        return result

    def _note_doubles(self, before: Revision[R]) -> None:
        from ls_sheet.storage.versions.news import doubles_between

        if found := doubles_between(before.lineage, self.revision.lineage):
            self._doubles = [*self.doubles, *found]
