"""A file that we edit while others may too. What they write is merged, and never overwritten unseen."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ls_sheet.messages import Message, UserError, located
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import read_limited
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format, Loaded
from ls_sheet.storage.versions.guarded import GuardedFile
from ls_sheet.storage.versions.history import History, Version
from ls_sheet.storage.versions.intent import PLAIN, Intent
from ls_sheet.storage.versions.replica import Replica
from ls_sheet.storage.versions.revisions import Revision, identity_of
from ls_sheet.storage.versions.sightings import Sighting, read_sighting, sighting_of
from ls_sheet.storage.versions.waiting import Waiting

if TYPE_CHECKING:
    from ls_sheet.storage.versions.news import News


class TrackedFile(GuardedFile[R]):
    """A file, and the replica that says whether what it holds is new, old or to be merged."""

    def __init__(self, path: Path, format: Format[R], history: History | None = None) -> None:
        super().__init__(path, format, history)
        self.replica = Replica(format, self.history)
        # The file lacks something that we have, so it must be saved even if nothing is edited.
        self.is_behind = False
        # What we had, when a file that lacks some of it was left untouched.
        self.later = Waiting("later", format, self.history)
        # A copy that had nothing new and lacked later changes, which were written back over it.
        self.old_copy = Waiting("old_copy", format, self.history)
        # What we had, when a file of unknown origin that lacks some of it was taken as it is.
        self.replaced = Waiting("replaced", format, self.history)
        # The file was seen to be gone, so whatever comes in its place is read as at the start.
        self.was_gone = False
        # The last `load` found another file than the one that this computer knew.
        self.was_swapped = False
        # Those of the last file that was read.
        self.warnings: tuple[Message, ...] = ()
        # The version that an earlier run left, and the one that opening the file made of it.
        self.missed: tuple[Revision[R], Revision[R]] | None = None

    def load(self, *, may_ask: bool = False) -> Loaded[R]:
        """Read the file, and merge it with what is known of it from this run or an earlier one.

        With `may_ask`, a restored backup is taken as it is, and what it lacks waits in `later`.
        """
        replica = self.replica
        with about_file(self.path):
            sighting, data, warnings = read_sighting(self.format, self.path)
            is_opening = replica.current is None or self.was_gone
            if replica.current is None:
                self._recall(data, sighting)
            ours, self.was_gone = replica.current, False
            if not ours:
                self.history.identity = identity_of(sighting.revision())
                self.history.find_earlier_place()
            self.was_swapped = bool(ours) and self._holds_another(sighting, is_opening=is_opening)
            if not ours or self.was_swapped:
                self._start_anew(sighting, data)
            elif data != replica.data:
                our_data, clashes = replica.data, replica.clashes
                self._take_in(ours, sighting, data)
                if may_ask and our_data and self._is_in_doubt(ours, sighting, data, is_opening=is_opening):
                    self._leave_untouched(sighting, data, our_data)
                    replica.set_clashes(clashes)
                elif is_opening and replica.current:
                    self.missed = ours, replica.current
            elif is_opening:
                replica.remember(data, "kept")
        assert replica.current
        value, lineage = replica.current.value, replica.current.lineage
        if sighting.is_as_saved:
            self.is_behind = lineage != sighting.lineage and data != replica.data
        else:
            # A file with no lineage stays as its author wrote it for as long as it lacks nothing. An edit by
            # hand to one that has a lineage is entered in it at once, so that the next one follows from it.
            is_entered = sighting.lineage and sighting.lineage.clock != lineage.clock and data != replica.data
            self.is_behind = value != sighting.value or bool(is_entered)
        if replica.current is ours and value != sighting.value and not self._was_left_unsaved(data):
            self.old_copy.put(data)
        self._forget_later_if_included()
        self._known, self.warnings = data, tuple(located(self.path.name, warning) for warning in warnings)
        return Loaded(value, self.warnings)

    def take_missed_news(self) -> list["News"]:
        """What others changed while the file was closed here. It is given once."""
        from ls_sheet.storage.versions.news import news_between

        missed, self.missed = self.missed, None
        return news_between(*missed) if missed else []

    def last_known(self) -> R | None:
        """What the file last held, for when it cannot be read."""
        if not self.replica.current:
            self._recall()
        return self.replica.current.value if self.replica.current else None

    def recall_missing(self) -> R | None:
        """What a file that is gone last held. It then counts as missing, rather than as not yet made."""
        value = self.last_known()
        self._known = self.replica.data
        return value

    def record(self, value: R, who: str = "", intent: Intent = PLAIN) -> None:
        """Make `value` the present version, which is neither in the history nor in the file yet."""
        self.replica.record(value, who, intent)
        self.is_behind = True

    def commit(self) -> None:
        """Put the present version into the history, where it outlives a kill or a removed drive."""
        with about_file(self.path):
            self.replica.store()

    def commit_ahead_of_file(self) -> None:
        """As `commit`, when the save comes later. After a kill, the file is then not taken for an old copy."""
        self.commit()
        self._note_unsaved()

    def erase_reasons(self, who: str) -> None:
        """Make a version whose lineage has none of the reasons that `who` gave, if it has any."""
        self.is_behind |= self.replica.erase_reasons(who)

    def save(self, value: R) -> None:
        self._commit_value(value)
        with about_file(self.path):
            self._check_unchanged()
            self._write(self.replica.data)

    def overwrite(self, value: R) -> None:
        """Save over whatever is there, keeping that: in the history, or if unreadable, beside the file."""
        with about_file(self.path):
            data = self.format.dump(value)
            if self.path.exists():
                self._preserve(read_limited(self.path))
            if self.replica.current:
                self._commit_value(value)
                self._write(self.replica.data)
                self.replica.remember(self.replica.data, "kept")
            else:
                self._write(data)
                self._start_anew(sighting_of(Loaded(value), data), data)

    def absorb(self, copy: Path, *, is_conflict_copy: bool) -> bytes | None:
        """Merge another file into the present version, and give its bytes. It is kept in the history.

        A conflict copy that holds someone else is none, and gives `None`. So does one that has nothing in
        common with a file that may be a backup: it waits for the answer, which may bring their common past back.
        """
        ours = self.replica.current
        assert ours
        with about_file(copy):
            sighting, data, warnings = read_sighting(self.format, copy)
            if not is_conflict_copy:
                sighting = sighting.as_copy_of(ours)
            elif sighting.is_another_than(ours) or (self.later and not sighting.comes_from(ours)):
                return None
            self.replica.take_in(sighting, data, in_file=False)
        self.is_behind |= self.replica.current is not ours
        self.was_swapped = False
        found = (located(self.path.name, warning) for warning in warnings)
        self.warnings += tuple(each for each in found if each not in self.warnings)
        self._forget_later_if_included()
        return data

    def keep_version(self, value: R) -> None:
        """Put `value` into the history without touching the file."""
        with about_file(self.path):
            self.history.record(self.format.dump(value), "aside")

    def versions(self) -> list[tuple[Version, R]]:
        """The earlier versions that can be read, newest first."""
        readable: list[tuple[Version, R]] = []
        for version in self.history.versions():
            with suppress(UserError):
                value = self.format.read(version.path).value
                if not readable or repr(value) != repr(readable[-1][1]):
                    readable.append((version, value))
        return readable

    def _recall(self, data: bytes = b"", sighting: Sighting[R] | None = None) -> None:
        self.replica.recall(data, sighting)
        for waiting in (self.later, self.old_copy, self.replaced) if self.replica.current else ():
            waiting.recall()

    def _start_anew(self, sighting: Sighting[R], data: bytes) -> None:
        self.replica.start_from(sighting, data)
        for waiting in (self.later, self.old_copy, self.replaced):
            waiting.clear()

    def _is_in_doubt(self, ours: Revision[R], found: Sighting[R], data: bytes, *, is_opening: bool) -> bool:
        """Whether the merge that was just made would overwrite a file that may have been put there on purpose.

        While we watch, it is a sync tool that brings old copies, and these have a lineage. But a file with no
        id that no program has edited together with ours may be another campaign's.
        """
        from ls_sheet.rules.changes import changes

        merged = self.replica.current
        assert merged
        if merged is ours:
            is_suspect = (is_opening or not found.lineage) and not self._was_left_unsaved(data)
        else:
            is_suspect = is_opening and not (self.is_behind or self.history.unsaved_file.exists())
            is_suspect |= not hasattr(ours.value, "id") and found.was_edited_apart_from(ours)
        return is_suspect and bool(changes(found.value, merged.value))

    def _leave_untouched(self, found: Sighting[R], data: bytes, our_data: bytes) -> None:
        earlier = self.later.version
        ours = sighting_of(self.format.parse(our_data), our_data).revision()
        if not (earlier and earlier.revision().lineage.includes_all(ours.lineage.clock)):
            self.later.put(our_data)
        self.replica.remember(our_data, "kept")
        self.replica.start_from(found, data)
        self.was_swapped = True

    def _forget_later_if_included(self) -> None:
        later, current = self.later.version, self.replica.current
        if later and current and current.lineage.includes_all(later.revision().lineage.clock):
            self.later.clear()

    def _holds_another(self, sighting: Sighting[R], *, is_opening: bool) -> bool:
        ours = self.replica.current
        assert ours
        if hasattr(ours.value, "id"):
            return sighting.is_another_than(ours)
        # With no id, only its lineage tells a campaign from another that was put in its place.
        return is_opening and not sighting.comes_from(ours)

    def _take_in(self, ours: Revision[R], sighting: Sighting[R], data: bytes) -> None:
        """Merge a file that says where it came from. Take any other as it is."""
        if sighting.lineage:
            is_merged = sighting.comes_from(ours) or not ours.is_unedited
        else:
            is_merged = sighting.is_known_to(ours)
        if is_merged:
            self.replica.take_in(sighting, data, in_file=True)
            return
        saved = self._last_saved()
        # One file with no lineage that follows another is someone's ordinary editing.
        is_editing = not (sighting.lineage or sighting.comes_from(ours)) and saved and not saved.lineage
        has_way_back = (
            self.replica.data and not is_editing and (sighting.lineage or not ours.lineage.is_all_by_hand)
        )
        our_data = self.replica.data
        self.replica.replace_by(sighting, data)
        if saved:
            self._keep_unsaved_edits(saved.value, ours.value, sighting.value)
        assert self.replica.current
        if has_way_back and not self.replaced and _lacks_something(self.replica.current.value, ours.value):
            self.replaced.put(our_data)

    def _keep_unsaved_edits(self, saved: R, ours: R, found: R) -> None:
        """What was found replaces what the file held, and not the edits that had yet to reach it."""
        from ls_sheet.rules.changes import changes
        from ls_sheet.storage.merge.merge import merge

        merged = merge(saved, ours, found)
        if changes(found, merged.value):
            self.replica.record(merged.value, intent=Intent(is_setting=True))
            self.replica.set_clashes([*self.replica.clashes, *merged.clashes])
            self.replica.store()

    def _write(self, data: bytes) -> None:
        super()._write(data)
        self.is_behind = False

    def _commit_value(self, value: R) -> None:
        if not self.replica.current or value is not self.replica.current.value:
            self.record(value)
        self.commit()


def _lacks_something(value: R, earlier: R) -> bool:
    """Whether `value` does more than add entries or text to `earlier`."""
    from ls_sheet.rules.changes import ABSENT, changes

    return any(
        each.before is not ABSENT and not (isinstance(each.after, str) and str(each.before) in each.after)
        for each in changes(earlier, value)
    )
