"""One version of a file: as it was found, and with its lineage."""

from collections.abc import Iterable
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.formats import Loaded
from ls_sheet.storage.json.lineage import BY_HAND, Lineage, checksum, content_digest


class Revision(Struct, Generic[R], frozen=True):
    value: R
    lineage: Lineage


class Sighting(Generic[R]):
    """A version as it was found. `stamp` is the lineage that it carries, and `modified` its date in milliseconds."""

    def __init__(self, value: R, stamp: Lineage | None, digest: str, modified: int) -> None:
        self.value, self.stamp, self.digest, self.modified = value, stamp, digest, modified

    @property
    def is_as_saved(self) -> bool:
        return self.stamp is not None and self.stamp.digest == self.digest

    def as_stamped(self) -> Revision[R]:
        """Its revision, judged by its own bytes and with no other version to compare."""
        if not self.stamp:
            # A lineage starts here. All who open the same bytes give it the same name.
            start = Lineage().then_by_hand(BY_HAND + self.digest, 1)
            return Revision(self.value, replace(start, digest=self.digest))
        if self.is_as_saved:
            return Revision(self.value, self.stamp)
        return self.as_edit_of(self.stamp, hand_on(self.stamp), self.modified)

    def as_edit_of(self, origin: Lineage, writer: str, date: int) -> Revision[R]:
        """As an edit by hand to the version that `origin` describes, whose value is not known here."""
        lineage = origin.then_by_hand(writer, max(date, origin.latest(writer) + 1))
        return Revision(self.value, replace(lineage, digest=self.digest))

    def is_another_than(self, current: Revision[R], known: Iterable[Revision[R]]) -> bool:
        """Whether the file now holds someone else, who must not be merged with what it held."""
        if not hasattr(self.value, "id") or BY_HAND + self.digest in current.lineage.clock:
            return False
        (id, name), (our_id, our_name) = _identity(self.value), _identity(current.value)
        is_related = self.stamp is not None and self.stamp.is_related_to(current.lineage)
        # Two programs may each give an id of their own to a file that had none.
        if (id and id == our_id) or (is_related and (name == our_name or not (id and our_id))):
            return False
        first_id, first_name = next((_identity(each.value) for each in known if each.lineage.hand), ("?", ""))
        return name not in (our_name, first_name) or bool(id and our_id and first_id and id != first_id)

    def as_newer_copy_of(self, current: Revision[R]) -> "Sighting[R]":
        """For a copy that the user says is the same character. Its own lineage tells nothing if it is not ours."""
        is_related = self.stamp is not None and self.stamp.is_related_to(current.lineage)
        value = replace(self.value, id=id) if (id := _identity(current.value)[0]) else self.value
        return Sighting(value, self.stamp if is_related else None, self.digest, self.modified)


def sighting_of(loaded: Loaded[R], data: bytes, modified: float = 0) -> Sighting[R]:
    """`modified` is the file's date. Sync tools keep it to the second, so all programs agree on that much."""
    return Sighting(loaded.value, loaded.lineage, content_digest(data), max(0, int(modified)) * 1000)


def identity_of(revision: Revision[R]) -> str:
    """A character's id. Another file is told by the oldest save that it includes."""
    clock = revision.lineage.clock
    return getattr(revision.value, "id", "") or min(
        clock, key=lambda writer: (clock[writer], writer), default=""
    )


def hand_on(origin: Lineage) -> str:
    """The writer of the edits by hand to one saved version. All who see them give it the same name."""
    return BY_HAND + checksum(ascii(sorted(origin.clock.items())).encode())


def _identity(value: object) -> tuple[str, str]:
    return getattr(value, "id", ""), getattr(value, "name", "")
