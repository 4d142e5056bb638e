"""The characters that are open, and the links that name them in scenes and choices."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.autosave import AutosavedFile, loaded
from ls_sheet.app.documents.document import Change, Document, SheetDocument
from ls_sheet.app.documents.drafts import is_draft, new_draft_path
from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.storage.disk.folders import real_path
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile


class OpenDocuments(QObject):
    """A player's sheets, which may be anywhere. Their links are file URIs."""

    # A document was opened, closed, or saved under another name.
    changed = Signal()
    # Files have new names: the argument maps old links to new.
    moved = Signal(object)
    # The user's own edit of any character, while its undo step is open: document, before, after, reason.
    edited = Signal(object, object, object, str)
    # This document is about to be changed from here.
    editing = Signal(object)

    def __init__(self, undo_stack: UndoStack, watched: WatchedFiles, parent: QObject) -> None:
        super().__init__(parent)
        self.undo_stack, self._watched = undo_stack, watched
        self._open: list[SheetDocument] = []
        # The key of the shared table that each of a player's sheets sits at, if any.
        self.tables: dict[SheetDocument, str] = {}
        # The file that each copy was made from by Save As, for as long as both have one name.
        self._originals: dict[SheetDocument, Path] = {}

    @property
    def documents(self) -> Sequence[SheetDocument]:
        return self._open

    def link(self, document: SheetDocument) -> str:
        """Text that names a document from one start to the next."""
        return document.path.as_uri()

    def get(self, link: str) -> SheetDocument | None:
        return next((each for each in self._open if self.link(each) == link), None)

    def get_all(self, links: Iterable[str]) -> list[SheetDocument]:
        return [document for link in links if (document := self.get(link))]

    def with_id(self, id: str, name: str) -> SheetDocument | None:
        """`name` decides between two files that have one id."""
        found = [each for each in self.documents if each.identified.id == id]
        return max(found, key=lambda each: each.name == name, default=None)

    def sheet(self, link: str) -> Character | None:
        document = self.get(link)
        return document.value if document else None

    def at(self, path: Path) -> SheetDocument | None:
        real = real_path(path)
        return next((each for each in self.documents if real_path(each.path) == real), None)

    def require_not_open(self, path: Path, unless: SheetDocument | None = None) -> None:
        """Raise `UserError` if an open sheet, other than `unless`, has this file."""
        if self.at(path) not in (None, unless):
            raise UserError(located(str(path), msg("This file is open here. Choose another name.")))

    def choices(self) -> list[tuple[str, str]]:
        """Everyone who can take part in a roll or a scene, as (link, name). No two names are alike."""
        links: dict[str, str] = {}
        for each in self._open:
            name, rank = each.name, 1
            while name in links:
                rank += 1
                name = f"{each.name} ({rank})"
            links[name] = self.link(each)
        return [(link, name) for name, link in links.items()]

    def party(self) -> list[str]:
        """The links of a campaign's player characters. A player's own sheets make no party."""
        return []

    def is_players(self, document: SheetDocument) -> bool:
        """Whether a player may read this document's file, so that no secret may be written in it."""
        return document.value.kind == "player"

    def for_each(self, label: str, links: Sequence[str], act: Callable[[SheetDocument], object]) -> None:
        """Act on each of these characters, as one undo step."""
        with self.undo_stack.step(label):
            for document in self.get_all(links):
                act(document)

    def edit_all(self, label: str, changes: Iterable[tuple[SheetDocument, Change]]) -> None:
        """Edit several characters in one undo step, which the journal tells in full."""
        with self.undo_stack.step(label):
            self.undo_stack.mark_as_play()
            for document, change in changes:
                document.edit(label, change)

    def open(self, path: Path) -> SheetDocument:
        """The document of that file, opened only once. Raises `UserError`."""
        if document := self.at(path):
            return document
        file = TrackedFile(path.absolute(), CHARACTER)
        return self._add(self._new_document(file, loaded(file).value, file.warnings))

    def add_draft(self, character: Character) -> SheetDocument:
        """A character with no file of its own. From its first edit it is kept among the drafts."""
        return self._add(self._new_document(TrackedFile(new_draft_path(), CHARACTER), character))

    def stand_in(self, character: Character) -> SheetDocument:
        """A document for rolling as someone who has no open sheet. It is never saved."""
        file = AutosavedFile(TrackedFile(Path(os.devnull), CHARACTER), character)
        document = Document(file, UndoStack(self))
        document.changed.connect(file.stop)
        return document

    def close(self, document: SheetDocument) -> None:
        """Stop keeping a document, saved or not."""
        self._open.remove(document)
        self._watched.remove(document)
        self.undo_stack.forget(document)
        self.changed.emit()

    def save_as(self, document: SheetDocument, path: Path, *, is_move: bool = False) -> None:
        """Unless this `is_move`, it makes a copy, which gets its own id if it is renamed. Raises `UserError`."""
        before, draft = self.link(document), document.path if is_draft(document) else None
        original = document.path
        document.file.move_to(path)
        if not (is_move or draft) and real_path(original) != real_path(path):
            self._originals[document] = original
        if draft and draft != path:
            with suppress(OSError):
                draft.unlink()
        self.moved.emit({before: self.link(document)})
        self.changed.emit()

    def _new_document(
        self, file: TrackedFile[Character], character: Character, warnings: tuple[Message, ...] = ()
    ) -> SheetDocument:
        document = Document(AutosavedFile(file, character), self.undo_stack, warnings=warnings)
        document.editing.connect(partial(self._pass_on_editing, document))
        document.edited.connect(partial(self._pass_on_edit, document))
        return document

    def _pass_on_editing(self, document: SheetDocument) -> None:
        self.editing.emit(document)

    def _pass_on_edit(
        self, document: SheetDocument, before: Character, after: Character, reason: str
    ) -> None:
        self.edited.emit(document, before, after, reason)
        if (
            before.name != after.name
            and (original := self._originals.pop(document, None))
            and original.exists()
        ):
            document.edit_without_undo(partial(replace, id=new_id()))

    def _add(self, document: SheetDocument) -> SheetDocument:
        self._open.append(document)
        self._watched.add(document)
        self.changed.emit()
        return document
