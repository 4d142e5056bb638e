"""Banners for the merges that the user should know of: a clash to settle, or an old copy that was not obeyed."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from ls_sheet.app.document import Document
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.dialogs import run_dialog
from ls_sheet.wording.language import tr, trn


class MergeBanners(QObject):
    def __init__(self, workspace: Workspace, banners: Banners) -> None:
        super().__init__(banners)
        self._workspace, self._banners = workspace, banners
        self._clashing: list[Document[Any]] = []
        workspace.watched.problems_changed.connect(self._refresh)
        workspace.watched.outdated.connect(self._notify_outdated)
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
        for document in documents:
            if document.file.opened_stale:
                document.file.opened_stale = False
                buttons = [(tr("Earlier versions…"), partial(self._show_history, document))]
                self._banners.post("outdated", _outdated(document), buttons, serious=False, closable=True)

    def _notify_outdated(self, document: Document[Any]) -> None:
        if not self._workspace.secrecy.masked:
            self._banners.notify(_outdated(document))

    def _settle(self, document: Document[Any]) -> None:
        from ls_sheet.ui.files.clashes import ClashDialog

        self._close_dialog_of(document)
        ClashDialog(self._banners, document, self._workspace.secrecy).show()

    def _close_dialog_of(self, document: Document[Any]) -> None:
        for dialog in self._banners.findChildren(QDialog):
            if getattr(dialog, "document", None) is document:
                dialog.close()

    def _show_history(self, document: Document[Any]) -> None:
        from ls_sheet.ui.files.versions import HistoryDialog

        self._banners.withdraw("outdated")
        dialog = HistoryDialog(self._banners, document.file, self._workspace.secrecy)
        if run_dialog(dialog):
            document.restore(dialog.chosen)


def _outdated(document: Document[Any]) -> str:
    return tr(
        "An older copy had replaced “{name}”. The later changes are back, "
        "and that copy is among the earlier versions.",
        name=document.name,
    )
