"""A banner for each file that is in trouble, with the ways out of it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from ls_sheet.messages import UserError
from ls_sheet.storage.file_names import safe_stem
from ls_sheet.ui.document import Document
from ls_sheet.ui.keeper import Keeper, Trouble
from ls_sheet.ui.widgets.banners import Banners, Buttons
from ls_sheet.ui.widgets.dialogs import (
    choose_destination,
    documents_folder,
    json_filter,
    run_dialog,
    show_error,
)
from ls_sheet.ui.workspace import Workspace
from ls_sheet.wording.language import say, tr

_JOURNAL = "journal"


class TroubleBanners(QObject):
    def __init__(self, workspace: Workspace, banners: Banners, save_as: Callable[[Document], object]) -> None:
        super().__init__(banners)
        self._workspace, self._banners, self._save_as = workspace, banners, save_as
        self._shown: list[Keeper[Any]] = []
        workspace.troubles_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        troubled = self._workspace.troubled()
        for keeper in self._shown:
            if keeper not in troubled:
                self._banners.withdraw(keeper)
        self._shown = troubled
        for keeper in troubled:
            if keeper.trouble:
                self._banners.post(keeper, *self._describe(keeper, keeper.trouble))
        if error := self._workspace.journal.trouble:
            text = tr(
                "The journal cannot be written. Rolls are held until it can. {cause}", cause=error.problems[0]
            )
            self._banners.post(_JOURNAL, text, [(tr("Save a copy…"), self._copy_journal)])
        else:
            self._banners.withdraw(_JOURNAL)

    def _describe(self, keeper: Keeper[Any], trouble: Trouble) -> tuple[str, Buttons]:
        name = _name(keeper)
        if trouble.kind == "conflict":
            text = tr("“{name}” was changed elsewhere while you were changing it here.", name=name)
            return text, [(tr("Compare and choose…"), partial(self._settle, keeper))]
        cause, owner = trouble.error.problems[0], keeper.parent()
        elsewhere = (
            (tr("Save As…"), partial(self._save_as, owner))
            if isinstance(owner, Document)
            else (tr("Save a copy…"), partial(self._copy, keeper))
        )
        if trouble.kind == "failed":
            return tr(
                "“{name}” could not be saved. Your changes are kept. {cause}", name=name, cause=cause
            ), [elsewhere]
        text = tr(
            "The file of “{name}” cannot be read, so the last good version is in use. {cause}",
            name=name,
            cause=cause,
        )
        repair = (tr("Write this version back"), partial(self._guarded, keeper.keep_mine))
        return text, [repair, elsewhere] if trouble.kind == "damaged" else [elsewhere]

    def _settle(self, keeper: Keeper[Any]) -> None:
        from ls_sheet.ui.windows.versions import ChoiceDialog, differences_between

        def choose() -> None:
            dialog = ChoiceDialog(
                self._banners,
                _name(keeper),
                tr("Whichever you choose, the other version stays among the earlier versions."),
                (tr("Here"), tr("In the file")),
                differences_between(keeper.value, keeper.theirs()),
                (tr("Keep mine"), tr("Take the file's")),
            )
            if run_dialog(dialog):
                (keeper.take_theirs if dialog.choice else keeper.keep_mine)()

        self._guarded(choose)

    def _copy(self, keeper: Keeper[Any]) -> None:
        suggestion = documents_folder() / f"{safe_stem(_name(keeper))}.json"
        if path := choose_destination(self._banners, tr("Save a copy…"), json_filter(), suggestion):
            self._guarded(lambda: keeper.file.format.write(path, keeper.value))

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


def _name(keeper: Keeper[Any]) -> str:
    owner = keeper.parent()
    return owner.character.name if isinstance(owner, Document) else say(keeper.name)
