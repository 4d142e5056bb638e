"""Watches all the files of a workspace: looks for changes from outside, and saves them all on request."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from ls_sheet.app.document import Document
from ls_sheet.app.journal import JournalWriter

POLL_MS = 1000


class WatchedFiles(QObject):
    # Some file's problem began or ended.
    problems_changed = Signal()
    # Some document refused an edit: the argument says why.
    refused = Signal(str)

    def __init__(self, journal: JournalWriter, parent: QObject) -> None:
        super().__init__(parent)
        self._journal = journal
        # Document → whether it is polled even when it has no problem.
        self._documents: dict[Document[Any], bool] = {}
        journal.problem_changed.connect(self.problems_changed)
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def add(self, document: Document[Any], *, polled: bool = True) -> None:
        """A campaign's characters are not `polled`: they may be thousands, and the roster watches them."""
        self._documents[document] = polled
        document.file.status_changed.connect(self.problems_changed)
        document.refused.connect(self.refused)

    def remove(self, document: Document[Any]) -> None:
        """Stop saving a document, even if it has unsaved changes."""
        del self._documents[document]
        document.file.stop()
        document.file.status_changed.disconnect(self.problems_changed)
        document.refused.disconnect(self.refused)
        if document.file.problem:
            self.problems_changed.emit()

    def with_problems(self) -> list[Document[Any]]:
        return [document for document in self._documents if document.file.problem]

    def poll(self) -> None:
        for document, polled in list(self._documents.items()):
            if polled or document.file.problem:
                document.file.poll()
        self._journal.poll()

    def flush(self) -> bool:
        """Save everything now, and say whether it all reached its file."""
        return all([self._journal.flush(), *(document.file.flush() for document in list(self._documents))])

    def stop(self) -> None:
        self._timer.stop()
        for document in self._documents:
            document.file.stop()
