"""A version as it was found in a file, which someone may have edited by hand."""

from pathlib import Path
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.messages import Message
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.text_files import read_limited
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Format, Loaded
from ls_sheet.storage.json.lineage import BY_HAND, Lineage, Stamp, content_digest
from ls_sheet.storage.versions.revisions import Revision, first_version


class Sighting(Struct, Generic[R], frozen=True):
    """A version as it was found: the lineage that it carries, if any, and the checksum of its content."""

    value: R
    lineage: Lineage | None
    digest: str

    @property
    def is_as_saved(self) -> bool:
        return self.lineage is not None and self.lineage.digest == self.digest

    def revision(self, after: int = 0) -> Revision[R]:
        """What its own bytes say of it. An edit by hand gets a number above `after`, to stay at a clash."""
        if not self.lineage:
            return first_version(self.value, self.digest)
        if self.is_as_saved:
            return Revision(self.value, self.lineage)
        from ls_sheet.storage.versions.recording import edited_by_hand

        writer = f"{BY_HAND}{self.lineage.digest}>{self.digest}"
        stamp = Stamp(max(after, self.lineage.latest.number) + 1, writer)
        return Revision(
            self.value, replace(edited_by_hand(self.value, self.lineage, stamp), digest=self.digest)
        )

    def sibling_edits(self, current: Revision[R]) -> set[str]:
        """For an edit by hand: the checksums of the other such edits of its version that `current` includes."""
        if not self.lineage or self.is_as_saved:
            return set()
        start = f"{BY_HAND}{self.lineage.digest}>"
        return {each.removeprefix(start) for each in current.lineage.clock if each.startswith(start)}

    def comes_from(self, current: Revision[R]) -> bool:
        """Whether the two are known to have a version in common."""
        return current.lineage.is_related_to(self.lineage or first_version(self.value, self.digest).lineage)

    def was_edited_apart_from(self, current: Revision[R]) -> bool:
        """Whether programs have edited both, and never the two together. All new campaigns begin alike."""
        if not self.lineage or self.lineage.is_all_by_hand or current.lineage.is_all_by_hand:
            return False
        return all(
            each.startswith(BY_HAND) for each in self.lineage.clock.keys() & current.lineage.clock.keys()
        )

    def is_known_to(self, current: Revision[R]) -> bool:
        """For a file with no lineage: whether it is the present version, or one that a program has edited since."""
        clock = current.lineage.clock
        number = clock.get(BY_HAND + self.digest)
        if number is None:
            return False
        edits = (n for writer, n in clock.items() if not writer.startswith(BY_HAND))
        return self.value == current.value or not current.is_unedited or max(edits, default=0) > number

    def is_another_than(self, current: Revision[R]) -> bool:
        """Whether the file now holds someone else, who must not be merged with what it held."""
        if not hasattr(self.value, "id") or BY_HAND + self.digest in current.lineage.clock:
            return False
        (id, name), (our_id, our_name) = _identity(self.value), _identity(current.value)
        if id and id == our_id:
            return False
        # Two programs may each give an id of their own to a file that had none.
        differences = (name != our_name, bool(id and our_id))
        return all(differences) if self.comes_from(current) else any(differences)

    def as_copy_of(self, current: Revision[R]) -> "Sighting[R]":
        """For a copy that the user says is the same character. Its lineage tells nothing if it is not ours."""
        value = replace(self.value, id=id) if (id := _identity(current.value)[0]) else self.value
        return Sighting(value, self.lineage if self.comes_from(current) else None, self.digest)


def sighting_of(loaded: Loaded[R], data: bytes) -> Sighting[R]:
    return Sighting(loaded.value, loaded.lineage, content_digest(data))


def read_sighting(format: Format[R], path: Path) -> tuple[Sighting[R], bytes, tuple[Message, ...]]:
    """A file's version, its bytes and its warnings. Raises `OSError` and `UserError`."""
    data = read_limited(path)
    loaded = format.parse(data)
    return sighting_of(loaded, data), data, loaded.warnings


def read_version(format: Format[R], path: Path) -> Revision[R]:
    """Raises `UserError`."""
    with about_file(path):
        return read_sighting(format, path)[0].revision()


def _identity(value: object) -> tuple[str, str]:
    return getattr(value, "id", ""), getattr(value, "name", "")
