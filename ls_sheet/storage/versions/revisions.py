"""One version of a file, with its lineage."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Generic

from msgspec import Struct

from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import BY_HAND, Lineage, Stamp, Stamps


class Revision(Struct, Generic[R], frozen=True):
    """A value and its lineage."""

    value: R
    lineage: Lineage

    @property
    def is_unedited(self) -> bool:
        """Whether it is a file with no lineage, as it was found."""
        latest = self.lineage.latest
        is_found = latest.writer.startswith(BY_HAND) and ">" not in latest.writer
        return is_found and all(stamp == latest for stamp, _ in self.lineage.stamps)


def identified(value: R) -> R:
    """A file written by hand has no ids. Every computer derives the same ones from its names."""
    return with_ids(value) if isinstance(value, Character) else value  # type: ignore[return-value]


def first_version(value: R, digest: str, number: int = 1) -> Revision[R]:
    """A version that comes from nowhere known. All who open the same bytes give it the same writer."""
    return Revision(value, Lineage(digest, {BY_HAND + digest: number}))


def stamps_by_mark(lineage: Lineage) -> dict[str, Stamp]:
    return {mark: stamp for stamp, marks in lineage.stamps for mark in marks.split()}


def marks_by_stamp(stamps: Mapping[str, Stamp]) -> Stamps:
    marks = defaultdict(list)
    for mark, stamp in stamps.items():
        marks[stamp].append(mark)
    return tuple((stamp, " ".join(sorted(marks[stamp]))) for stamp in sorted(marks))


def identity_of(revision: Revision[R]) -> str:
    """A character's id. Another file is told by the oldest edit that it includes."""
    clock = revision.lineage.clock
    return getattr(revision.value, "id", "") or min(
        clock, key=lambda writer: (clock[writer], writer), default=""
    )
