"""Watches all the files of a workspace: looks for changes from outside, and saves them all on request."""

from functools import partial
from typing import Any

from PySide6.QtCore import QMetaObject, QObject, QTimer, Signal

from ls_sheet.app.documents.document import Document
from ls_sheet.app.documents.journal_writer import JournalWriter
from ls_sheet.app.documents.rescue import Rescuer
from ls_sheet.storage.versions.history import trim_histories

POLL_MS = 1000


class WatchedFiles(QObject):
    # Some file's problem, clash or old copy came or went.
    problems_changed = Signal()
    # What other people changed in a document: the document, and a list of `News`.
    arrived = Signal(object, object)
    # Files are about to be looked at or saved, so renamed ones must be found first.
    polling = Signal()
    # This document's file has changed outside, and is about to be read.
    reloading = Signal(object)
    # Some document refused an edit: the argument says why.
    refused = Signal(str)

    def __init__(self, journal: JournalWriter, rescuer: Rescuer, parent: QObject) -> None:
        super().__init__(parent)
        self._journal, self._rescuer = journal, rescuer
        # Document → whether it is polled even when it has no problem.
        self._documents: dict[Document[Any], bool] = {}
        # Those that are polled or need attention. The others may be thousands, and are seldom gone through.
        self._notable: dict[Document[Any], None] = {}
        self._connections: dict[Document[Any], list[QMetaObject.Connection]] = {}
        journal.problem_changed.connect(self.problems_changed)
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def add(self, document: Document[Any], *, polled: bool = True) -> None:
        """A campaign's characters are not `polled`: they may be thousands, and the roster watches them."""
        self._documents[document] = polled
        self._sort_out(document)
        # Not `sender()`, which goes through the connections of every document at each call.
        self._connections[document] = [
            document.file.status_changed.connect(partial(self._follow_status, document)),
            document.file.arrived.connect(partial(self._pass_on_news, document)),
            document.file.reloading.connect(partial(self.reloading.emit, document)),
            document.refused.connect(self.refused),
        ]
        if document.file.needs_review:
            self.problems_changed.emit()

    def remove(self, document: Document[Any]) -> None:
        """Stop saving a document, even if it has unsaved changes."""
        del self._documents[document]
        self._notable.pop(document, None)
        document.file.stop()
        for connection in self._connections.pop(document):
            QObject.disconnect(connection)
        if document.file.problem or document.file.needs_review:
            self.problems_changed.emit()

    def documents(self) -> list[Document[Any]]:
        return list(self._documents)

    def with_problems(self) -> list[Document[Any]]:
        return [document for document in self._notable if document.file.problem]

    def with_merges_to_review(self) -> list[Document[Any]]:
        return [each for each in self._notable if each.file.needs_review]

    def _sort_out(self, document: Document[Any]) -> None:
        file = document.file
        if self._documents[document] or file.problem or file.needs_review:
            self._notable[document] = None
        else:
            self._notable.pop(document, None)

    def _follow_status(self, document: Document[Any]) -> None:
        self._sort_out(document)
        if document.file.problem or not document.file.dirty:
            self._rescuer.follow_document(document)
        self.problems_changed.emit()

    def _pass_on_news(self, document: Document[Any], news: object) -> None:
        self.arrived.emit(document, news)

    def poll(self) -> None:
        self.polling.emit()
        for document in list(self._notable):
            if self._documents.get(document) or document.file.problem:
                document.file.poll()
        self._journal.poll()
        self._rescuer.follow_journal(self._journal.file)

    def flush(self) -> bool:
        """Save everything now, and say whether it all reached its file."""
        self.polling.emit()
        saved = all([self._journal.flush(), *(document.file.flush() for document in list(self._documents))])
        self._rescuer.follow_journal(self._journal.file)
        return saved

    def all_is_safe(self) -> bool:
        """Whether all that is unsaved has a copy that will be offered at the next start."""
        documents = map(self._rescuer.follow_document, list(self._documents))
        return all([self._rescuer.follow_journal(self._journal.file), *documents])

    def stop(self) -> None:
        self._timer.stop()
        for document in self._documents:
            document.file.stop()
        trim_histories()
