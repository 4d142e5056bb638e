"""What is copied for a forum or a chat: in the format last chosen, and in parts when it is too long."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.public import public_entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.wording.markup import Markup


class Posting(QObject):
    # This text is for the clipboard. `part` and `parts` say where it stands in its post.
    copied = Signal(str)
    # Something was not copied, in whole or in part: the argument says why.
    refused = Signal(str)

    def __init__(self, journal: JournalWriter) -> None:
        super().__init__(journal)
        self._journal = journal
        self.markup: Markup = "text"
        # Whether a roll takes one line, without its calculation.
        self.brief = False
        self._post = ""
        self.parts: list[str] = []
        # How many of the parts have been copied.
        self.part = 0

    def copy_entries(self, entries: Sequence[Entry], heading: str = "", closing: str = "") -> None:
        """Copy what players may see of these entries, which come oldest first."""
        from ls_sheet.wording.posts import rolls_post
        from ls_sheet.wording.recap import reason_text

        # A panel may hold an entry as it was made, and not as it was hidden or withdrawn since.
        latest = {entry.id: entry for entry in self._journal.back_to([entry.id for entry in entries])}
        entries = self._journal.with_npcs([latest.get(entry.id, entry) for entry in entries])
        public = list(map(public_entry, entries))
        if entries and not any(public):
            self.refused.emit(tr("Secrets, and changes to NPCs' sheets, are never copied."))
        elif entries or heading:
            # How a scene stands would give away how its secret rolls went, and who is in it.
            if any(each.secret or each.unseen or each.public_names for each in entries):
                closing = ""
            self.copy_post(
                rolls_post(list(filter(None, public)), self.markup, heading, closing, brief=self.brief)
            )
            pairs = zip(entries, public, strict=True)
            if lost := sum(
                bool(shown and entry.comment and not shown.line.comment) for entry, shown in pairs
            ):
                self.refused.emit(reason_text("comment", lost))

    def copy_last_roll(self) -> None:
        rolls = (
            entry
            for entry in self._journal.recent()
            if isinstance(entry, Roll) and not (entry.withdrawn or entry.author)
        )
        if roll := next(rolls, None):
            self.copy_entries([roll])
        else:
            self.refused.emit(tr("There is no roll to copy yet."))

    def copy_post(self, post: str) -> None:
        """Copy a text that is written in `markup`, or its first part."""
        from ls_sheet.wording.post_parts import post_parts

        self._post, self.parts, self.part = post, post_parts(post, self.markup), 0
        self.copy_next_part()

    def copy_whole(self) -> None:
        """Copy the last post again in one piece, for a mail or a document."""
        self.parts, self.part = [self._post], 0
        self.copy_next_part()

    def copy_next_part(self) -> None:
        if self.part < len(self.parts):
            self.part += 1
            self.copied.emit(self.parts[self.part - 1])
