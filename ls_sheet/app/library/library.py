"""The library that all of a user's campaigns and sheets share. It reads a file only when asked for it."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.autosave import AutosavedFile
from ls_sheet.app.documents.document import Document
from ls_sheet.app.documents.undo import Reversible, UndoStack
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.rules.library.entries import KINDS, Kind, LibraryEntry, without_notes
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.storage.campaign.folder import Progress, path_of
from ls_sheet.storage.campaign.trash import Discarded, discard, discarded, recover
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.storage.library import (
    ENTRY,
    Listed,
    add_entries,
    kind_folder,
    library_folder,
    list_folder,
    list_library,
)
from ls_sheet.storage.versions.conflict_copies import original_names
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.text import fold
from ls_sheet.wording.language import say_error, tr

Finder = Callable[[str], Listed | None]


def matching(listed: Sequence[Listed], text: str, *, from_start: bool = False) -> list[Listed]:
    """Those whose name has every word of `text`, if need be at the start of a word. The closest come first."""
    wanted = fold(safe_stem(text))
    found = list(listed)
    for word in wanted.split():
        found = [each for each in found if word in each.words]
        found = [each for each in found if f" {word}" in f" {each.words}"] if from_start else found
    return sorted(found, key=lambda each: not each.words.startswith(wanted))


class Library(QObject):
    """The library's entries, read on demand.

    An entry that is edited, or that has a conflict copy, becomes a `Document`, and merges like any other.
    """

    # Entries came or went, or one of them changed.
    changed = Signal()

    def __init__(self, undo_stack: UndoStack, watched: WatchedFiles) -> None:
        super().__init__(watched)
        self.folder = library_folder()
        self.undo_stack, self._watched = undo_stack, watched
        self._documents: dict[Path, Document[LibraryEntry]] = {}
        # Those whose file is in the trash. Undo steps still refer to them.
        self._aside: dict[Path, Document[LibraryEntry]] = {}

    def listed(self, kind: Kind) -> list[Listed]:
        """In order of name, once the copies that a sync tool has left are merged."""
        found = list_folder(self.folder / kind_folder(kind))
        copied = {name for each in found if "-" in each.file for name in original_names(each.file)}
        originals = [each for each in found if each.file in copied]
        for each in originals:
            with suppress(UserError):
                self.document(each).file.poll()
        return list_folder(self.folder / kind_folder(kind)) if originals else found

    def everything(self) -> list[Listed]:
        return [each for kind in KINDS for each in self.listed(kind)]

    def read(self, listed: Listed) -> LibraryEntry:
        """With its unsaved edits. Raises `UserError`."""
        document = self._documents.get(listed.path)
        return document.value if document else listed.read()

    def readable(self, listed: Iterable[Listed]) -> Iterable[LibraryEntry]:
        """The entries of the files that can be read. Only the library's dialog says what is wrong with the others."""
        for each in listed:
            with suppress(UserError):
                yield self.read(each)

    def finder(self, kind: Kind) -> Finder:
        """Finds entries by their whole name, among those that the library has now."""
        listed = self.listed(kind)

        def find(name: str) -> Listed | None:
            stem = fold(safe_stem(name))
            # A file whose name was taken ends with "(2)".
            numbered = f"{stem} ("
            for each in (each for each in listed if each.words == stem or each.words.startswith(numbered)):
                if any(fold(entry.name) == fold(name) for entry in self.readable([each])):
                    return each
            return None

        return find

    def document(self, listed: Listed) -> Document[LibraryEntry]:
        """Raises `UserError`."""
        if listed.path not in self._documents:
            file = TrackedFile(listed.path, ENTRY)
            entry = file.load().value
            document = Document(AutosavedFile(file, entry), self.undo_stack, entry.name)
            document.changed.connect(self.changed)
            self._documents[listed.path] = document
            self._watched.add(document)
        return self._documents[listed.path]

    def keep(
        self, entries: Sequence[LibraryEntry], *, replacing: bool = False, progress: Progress | None = None
    ) -> None:
        """Add entries of one kind as one undo step, if need be `replacing` their namesakes. Raises `UserError`."""
        label, find = tr("Keep in the library"), self.finder(entries[0].kind)
        places = [(entry, find(entry.name) if replacing else None) for entry in entries]
        with self.undo_stack.step(label):
            self._add(label, [replace(entry, id=new_id()) for entry, old in places if not old], progress)
            for entry, old in places:
                if old:
                    document = self.document(old)
                    new = replace(entry, id=document.value.id)
                    document.apply(label, lambda _, new=new: new)  # type: ignore[misc]

    def delete(self, listed: Sequence[Listed]) -> None:
        """Their files go to the library's trash. Raises `UserError`."""
        away, back = self._trips([each.link for each in listed])
        away()
        self.undo_stack.add(tr("Delete"), Reversible(self._reported(back), self._reported(away)))

    def rename(self, listed: Listed, name: str) -> None:
        """It gets a new file, since lists go by file name. Raises `UserError`."""
        with self.undo_stack.step(tr("Rename")):
            self._add(tr("Rename"), [replace(self.read(listed), name=name)])
            self.delete([listed])

    def take_in(self, source: Path, progress: Progress) -> tuple[int, list[Message]]:
        """Bring in what a copy of a library has that this one lacks, as one undo step.

        Gives how many entries came or changed, and why any could not be read. Raises `UserError`.
        """
        if not (theirs := list_library(source)):
            problem = msg("This folder holds no library. Choose the folder that has “npcs” or “items” in it.")
            raise UserError(located(str(source), problem))
        label, problems = tr("Add a library"), []
        ours: list[tuple[Listed, LibraryEntry]] = []
        for each in self.everything():
            ours += ((each, entry) for entry in self.readable([each]))
            progress(0)
        by_id = {entry.id: each for each, entry in ours if entry.id}
        known = {repr(replace(form, id="")) for _, entry in ours for form in (entry, without_notes(entry))}
        new, versions = [], []
        for done, each in enumerate(theirs, 1):
            try:
                entry = each.read()
            except UserError as error:
                problems.append(error.problems[0])
                continue
            if repr(replace(entry, id="")) not in known:
                if entry.id in by_id:
                    versions.append((by_id[entry.id], each.path))
                else:
                    new.append(entry if entry.id else replace(entry, id=new_id()))
            progress(done)
        with self.undo_stack.step(label):
            for kind in KINDS:
                self._add(label, [entry for entry in new if entry.kind == kind])
            merged = sum(self.document(own).merge_copy(label, path) for own, path in versions)
        return len(new) + merged, problems

    def _add(self, label: str, entries: Sequence[LibraryEntry], progress: Progress | None = None) -> None:
        if entries:
            # A newcomer must not take over the history of a deleted entry.
            reserved = [each.link for each in discarded(self.folder)]
            away, back = self._trips(add_entries(self.folder, entries, reserved, progress))
            self.undo_stack.add(label, Reversible(self._reported(away), self._reported(back)))
            self.changed.emit()

    def _trips(self, links: Sequence[str]) -> tuple[Callable[[], None], Callable[[], None]]:
        """Functions that take these files to the trash, and back."""
        paths, in_trash = {path_of(self.folder, link) for link in links}, list[Discarded]()

        def away() -> None:
            opened = paths & self._documents.keys()
            for path in opened:
                self._documents[path].file.flush()
            in_trash[:] = discard(self.folder, links)
            for path in opened:
                self._aside[path] = self._documents.pop(path)
                self._watched.remove(self._aside[path])
            self.changed.emit()

        def back() -> None:
            recover(self.folder, in_trash)
            for path in paths & self._aside.keys():
                self._documents[path] = self._aside.pop(path)
                self._watched.add(self._documents[path])
            self.changed.emit()

        return away, back

    def _reported(self, trip: Callable[[], None]) -> Callable[[], None]:
        """The same trip, which announces an error rather than raise it, since an undo step must not fail."""

        def guarded() -> None:
            try:
                trip()
            except UserError as error:
                self._watched.refused.emit(say_error(error))

        return guarded
