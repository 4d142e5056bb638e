"""A banner for each file that has a problem, with the ways out of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from ls_sheet.app.autosave import FileProblem
from ls_sheet.app.document import Document, SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.character import Character
from ls_sheet.storage.file_names import safe_stem
from ls_sheet.ui.files.merges import MergeBanners
from ls_sheet.ui.widgets.banners import Banners, Buttons
from ls_sheet.ui.widgets.dialogs import (
    choose_destination,
    documents_folder,
    json_filter,
    show_error,
)
from ls_sheet.wording.language import tr

_JOURNAL = "journal"


class ProblemBanners(QObject):
    def __init__(
        self, workspace: Workspace, banners: Banners, save_as: Callable[[SheetDocument], object]
    ) -> None:
        super().__init__(banners)
        self._workspace, self._banners, self._save_as = workspace, banners, save_as
        self._shown: list[Document[Any]] = []
        workspace.watched.problems_changed.connect(self._refresh)
        self._refresh()
        MergeBanners(workspace, banners)

    def _refresh(self) -> None:
        failing = self._workspace.watched.with_problems()
        for document in self._shown:
            if document not in failing:
                self._banners.withdraw(document)
        self._shown = failing
        for document in failing:
            if document.file.problem:
                self._banners.post(document, *self._describe(document, document.file.problem))
        if error := self._workspace.journal.problem:
            text = tr(
                "The journal cannot be written. Rolls are held until it can. {cause}", cause=error.problems[0]
            )
            self._banners.post(_JOURNAL, text, [(tr("Save a copy…"), self._copy_journal)])
        else:
            self._banners.withdraw(_JOURNAL)

    def _describe(self, document: Document[Any], problem: FileProblem) -> tuple[str, Buttons]:
        name = document.name
        cause = problem.error.problems[0]
        elsewhere = (
            (tr("Save As…"), partial(self._save_as, document))
            if isinstance(document.value, Character)
            else (tr("Save a copy…"), partial(self._copy, document))
        )
        if problem.kind in ("failed", "missing"):
            return tr(
                "“{name}” could not be saved. Your changes are kept. {cause}", name=name, cause=cause
            ), [elsewhere]
        text = tr(
            "The file of “{name}” cannot be read, so the last good version is in use. {cause}",
            name=name,
            cause=cause,
        )
        repair = (tr("Write this version back"), partial(self._guarded, document.file.write_back))
        return text, [repair, elsewhere] if problem.kind == "damaged" else [elsewhere]

    def _copy(self, document: Document[Any]) -> None:
        suggestion = documents_folder() / f"{safe_stem(document.name)}.json"
        if path := choose_destination(self._banners, tr("Save a copy…"), json_filter(), suggestion):
            self._guarded(lambda: document.file.tracked.format.write(path, document.value))

    def _copy_journal(self) -> None:
        suggestion = documents_folder() / "journal.jsonl"
        if path := choose_destination(
            self._banners, tr("Save a copy…"), f"{tr('Journal')} (*.jsonl)", suggestion
        ):
            self._guarded(lambda: self._workspace.journal.file.copy_unwritten(path))

    def _guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except UserError as error:
            show_error(self._banners, error)
