"""Banners for the merges that the user should know of: a clash to settle, or an old copy that was not obeyed."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from ls_sheet.app.documents.document import Document
from ls_sheet.app.workspace import Workspace
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.wording.language import tr, trn

_OLD_COPIES = "old copies"
_NAMES_SHOWN = 5


class MergeBanners(QObject):
    def __init__(self, workspace: Workspace, banners: Banners) -> None:
        super().__init__(banners)
        self._workspace, self._banners = workspace, banners
        self._clashing: list[Document[Any]] = []
        self._dialogs: dict[Document[Any], QDialog] = {}
        workspace.watched.problems_changed.connect(self._refresh)
        workspace.secrecy.mask_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        # Under the mask they wait: the values in question may be the MJ's secrets.
        documents = [] if self._workspace.secrecy.masked else self._workspace.watched.with_merges_to_review()
        counts = {each: count for each in documents if (count := len(each.file.clashes))}
        for document in self._clashing:
            if document not in counts:
                self._banners.withdraw(("clash", document))
                self._close_dialog_of(document)
        self._clashing = list(counts)
        for document, count in counts.items():
            text = trn(
                "In “{name}”, one thing was changed in two places at once.",
                "In “{name}”, {count} things were changed in two places at once.",
                count,
                name=document.name,
            )
            self._banners.post(("clash", document), text, [(tr("Choose…"), partial(self._settle, document))])
        self._show_old_copies([each for each in documents if each.file.old_copy])

    def _show_old_copies(self, documents: list[Document[Any]]) -> None:
        """One banner for them all: a backup that is put back on purpose replaces a whole campaign."""
        if not documents:
            self._banners.withdraw(_OLD_COPIES)
            return
        names = sorted(tr("“{text}”", text=shorten(each.name)) for each in documents)
        text = trn(
            "An older copy had replaced {names}. The later changes are back.",
            "Older copies had replaced {names}. The later changes are back.",
            len(names),
            names=(*names[:_NAMES_SHOWN], "…") if names[_NAMES_SHOWN:] else tuple(names),
        )
        back = trn("Go back to that copy", "Go back to those copies", len(names))
        buttons = [(tr("Keep the changes"), self._keep_changes), (back, self._go_back)]
        self._banners.post(_OLD_COPIES, text, buttons, serious=False)

    def _keep_changes(self) -> None:
        self._workspace.settle_old_copies(go_back=False)

    def _go_back(self) -> None:
        self._workspace.settle_old_copies(go_back=True)

    def _settle(self, document: Document[Any]) -> None:
        from ls_sheet.ui.dialogs.files.clashes import ClashDialog

        self._close_dialog_of(document)
        dialog = self._dialogs[document] = ClashDialog(self._banners, document, self._workspace.secrecy)
        dialog.show()

    def _close_dialog_of(self, document: Document[Any]) -> None:
        if (dialog := self._dialogs.pop(document, None)) and isValid(dialog):
            dialog.close()
