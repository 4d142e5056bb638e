"""A banner for each file that has a problem, with the ways out of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject

from ls_sheet.app.documents.autosave import FileProblem
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.renames import RenameFollower
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.ui.dialogs.files.merges import quoted_names
from ls_sheet.ui.widgets.banners import Banners, Buttons
from ls_sheet.ui.widgets.dialogs import (
    choose_destination,
    choose_file,
    choose_folder,
    documents_folder,
    json_filter,
)
from ls_sheet.wording.language import tr, trn

_JOURNAL, _FOLDER, _FOLDER_AT_START = "journal", "folder", "folder at start"
_VANISHED = "vanished sheets"


def report_missing_campaign(banners: Banners, folder: Path, open_campaign: Callable[[Path], object]) -> None:
    """For a start at which the last campaign's folder is not there."""

    def find() -> None:
        question = tr("Where is “{name}” now?", name=folder.name)
        if found := folder if folder.is_dir() else choose_folder(banners, question):
            open_campaign(found)

    text = tr(
        "The last campaign is no longer at {path}. Was it moved, or its drive removed?", path=str(folder)
    )
    banners.post(_FOLDER_AT_START, text, [(tr("Find the folder…"), find)], closable=True)


class ProblemBanners(QObject):
    def __init__(
        self,
        workspace: Workspace,
        renames: RenameFollower,
        banners: Banners,
        save_as: Callable[[SheetDocument], object],
    ) -> None:
        super().__init__(banners)
        self._workspace, self._banners, self._save_as = workspace, banners, save_as
        self._renames = renames
        self._shown: list[Document[Any]] = []
        workspace.watched.problems_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        workspace = self._workspace
        failing, journal_problem = workspace.watched.with_problems(), workspace.journal.problem
        # One banner says it for all the files of a campaign.
        if workspace.is_campaign and (failing or journal_problem) and not workspace.folder.exists():
            failing, journal_problem = [], None
            text = tr(
                "The campaign's folder is no longer at {path}. Your changes are kept.",
                path=str(workspace.folder),
            )
            self._banners.post(_FOLDER, text, [(tr("Find the folder…"), self._find_folder)])
        else:
            self._banners.withdraw(_FOLDER)
        vanished = workspace.vanished_sheets() if failing else []
        self._show_vanished(vanished)
        failing = [each for each in failing if each not in vanished]
        for document in self._shown:
            if document not in failing:
                self._banners.withdraw(document)
        self._shown = failing
        for document in failing:
            if document.file.problem:
                self._banners.post(document, *self._describe(document, document.file.problem))
        if error := journal_problem:
            text = tr(
                "The journal cannot be written. Rolls are held until it can. {cause}", cause=error.problems[0]
            )
            self._banners.post(_JOURNAL, text, [(tr("Save a copy…"), self._copy_journal)])
        else:
            self._banners.withdraw(_JOURNAL)

    def _show_vanished(self, documents: list[SheetDocument]) -> None:
        text = trn(
            "{names} has disappeared from the shared folder. The sheet is kept here.",
            "{names} have disappeared from the shared folder. The sheets are kept here.",
            len(documents),
            names=quoted_names(documents),
        )
        settle = self._workspace.settle_vanished
        buttons = [
            (tr("Put back in the folder"), partial(settle, put_back=True)),
            (tr("Move to the trash"), partial(settle, put_back=False)),
        ]
        self._banners.post_if(documents, _VANISHED, text, buttons)

    def _describe(self, document: Document[Any], problem: FileProblem) -> tuple[str, Buttons]:
        name = document.name
        cause = problem.error.problems[0]
        elsewhere = (
            (tr("Save As…"), partial(self._save_as, document))
            if isinstance(document.value, Character)
            else (tr("Save a copy…"), partial(self._copy, document))
        )
        if problem.kind == "missing":
            text = tr(
                "The file of “{name}” is gone: was it moved, or its drive removed? Your changes are kept.",
                name=name,
            )
            again = (tr("Make it again"), document.file.write_back)
            # A campaign finds its own characters, wherever they are in its folder.
            find = (
                []
                if self._workspace.is_campaign
                else [(tr("Find the file…"), partial(self._find_sheet, document))]
            )
            return text, [*(find if isinstance(document.value, Character) else ()), again, elsewhere]
        if problem.kind == "failed":
            return tr(
                "“{name}” could not be saved. Your changes are kept. {cause}", name=name, cause=cause
            ), [elsewhere]
        text = tr(
            "The file of “{name}” cannot be read, so the last good version is in use. {cause}",
            name=name,
            cause=cause,
        )
        repair = (tr("Write this version back"), document.file.write_back)
        return text, [repair, elsewhere] if problem.kind == "damaged" else [elsewhere]

    def _find_sheet(self, document: SheetDocument) -> None:
        if path := choose_file(
            self._banners, tr("Where is “{name}” now?", name=document.path.name), json_filter()
        ):
            self._renames.follow_sheet(document, path)

    def _find_folder(self) -> None:
        if folder := choose_folder(
            self._banners, tr("Where is “{name}” now?", name=self._workspace.folder.name)
        ):
            self._renames.follow_folder(folder)

    def _copy(self, document: Document[Any]) -> None:
        suggestion = documents_folder() / f"{safe_stem(document.name)}.json"
        if path := choose_destination(self._banners, tr("Save a copy…"), json_filter(), suggestion):
            document.file.tracked.format.write(path, document.value)

    def _copy_journal(self) -> None:
        suggestion = documents_folder() / "journal.jsonl"
        if path := choose_destination(
            self._banners, tr("Save a copy…"), f"{tr('Journal')} (*.jsonl)", suggestion
        ):
            self._workspace.journal.file.copy_unwritten(path)
