"""Keeps a copy of the changes that a file refuses, and puts them back in a later run."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from ls_sheet.app.documents.document import Document
from ls_sheet.messages import UserError, located, msg
from ls_sheet.storage.journal import lines as journal_lines
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.journal.sync import SyncedJournal
from ls_sheet.storage.rescue import Rescue, RescueNote, released_rescues, waiting_rescues
from ls_sheet.storage.versions.closed_files import merge_into_closed_file
from ls_sheet.wording.language import tr


class Rescuer:
    """Keeps a copy of each file's unsaved changes.

    A copy exists for as long as its file lacks the changes. The methods say whether the changes are safe.
    """

    def __init__(self, campaign: Path | None) -> None:
        self._campaign = campaign
        # A document or a journal → its copy, and the bytes that the copy is known to hold.
        self._copies: dict[object, tuple[Rescue, bytes]] = {}

    def follow_document(self, document: Document[Any]) -> bool:
        file, tracked = document.file, document.file.tracked
        if not file.dirty:
            return self._drop(document)
        with suppress(UserError):
            # With its lineage, so that putting it back never counts a change twice.
            file.commit()
            data = tracked.replica.data or tracked.format.dump(file.value)
            return self._keep(document, document.path, tracked.format.name, document.name, data)
        return False

    def follow_journal(self, journal: Journal) -> bool:
        if not journal.has_unwritten:
            return self._drop(journal)
        with suppress(UserError):
            data = journal_lines.HEADER + journal.unwritten_lines()
            return self._keep(journal, journal.path, journal_lines.FORMAT, tr("Journal"), data)
        return False

    def _keep(self, owner: object, path: Path, holds: str, name: str, data: bytes) -> bool:
        campaign = self._campaign.as_uri() if self._campaign and path.is_relative_to(self._campaign) else ""
        new = Rescue(RescueNote(path.as_uri(), holds, name, campaign)), b""
        rescue, kept = self._copies.setdefault(owner, new)
        if kept != data:
            rescue.keep(data)
            self._copies[owner] = rescue, data
        return True

    def _drop(self, owner: object) -> bool:
        if owner in self._copies:
            self._copies.pop(owner)[0].remove()
        return True


def put_back(rescue: Rescue, path: Path) -> None:
    """Merge rescued changes into the file at `path`, or make it. Raises `UserError`, and then keeps the copy."""
    if rescue.format is None:
        SyncedJournal(path).absorb_copy(rescue.copy)
    elif path.exists():
        if merge_into_closed_file(path, rescue.format, rescue.copy) is None:
            raise UserError(located(str(path), msg("This file holds another character.")))
    else:
        rescue.format.write(path, rescue.format.read(rescue.copy).value)
    rescue.remove()


def put_back_where_possible() -> tuple[list[Rescue], list[Rescue]]:
    """The rescues of earlier runs whose place is there again, now put back, and those that must be offered."""
    if released_rescues():
        from ls_sheet.storage.released_rescues import adopt_released_rescues

        adopt_released_rescues()
    done, left = [], []
    for rescue in waiting_rescues():
        with suppress(UserError):
            if rescue.has_its_place():
                put_back(rescue, rescue.path)
                done.append(rescue)
                continue
        left.append(rescue)
    return done, left
