"""Banners for the merges that the user should know of: clashes, doubles, old or replaced files, bad values."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from ls_sheet.app.documents.document import Document
from ls_sheet.app.workspace import Workspace
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.wording.language import first_few, say, tr, trn

if TYPE_CHECKING:
    from ls_sheet.storage.versions.news import Double

_OLD_COPIES, _REPLACED, _DOUBLE = "old copies", "replaced", "double"
_OLDER, _WARNINGS = "older files", "warnings of a reload"
_NAMES_SHOWN = 5
_WARNINGS_SHOWN = 3


def quoted_names(documents: Iterable[Document[Any]], *others: str) -> tuple[str, ...]:
    names = sorted(
        tr("“{text}”", text=shorten(name)) for name in (*(each.name for each in documents), *others)
    )
    return tuple(first_few(names, _NAMES_SHOWN))


class MergeBanners(QObject):
    """The banners about merges, which are posted and withdrawn as the documents change."""

    def __init__(self, workspace: Workspace, banners: Banners) -> None:
        super().__init__(banners)
        self._workspace, self._banners = workspace, banners
        self._clashing: list[Document[Any]] = []
        self._double: list[tuple[Document[Any], Double]] = []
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
        self._show_old_copies([each for each in documents if each.file.tracked.old_copy])
        self._show_replaced([each for each in documents if each.file.tracked.replaced])
        self._show_older([each for each in documents if each.file.tracked.later])
        self._show_warnings([each for each in documents if each.file.warnings])
        self._show_double([(each, double) for each in documents for double in each.file.doubles])

    def _show_double(self, doubles: list[tuple[Document[Any], "Double"]]) -> None:
        """One at a time."""
        if doubles[:1] != self._double:
            self._banners.withdraw(_DOUBLE)
        self._double = doubles[:1]
        for document, double in self._double:
            from ls_sheet.storage.versions.news import tally_changes
            from ls_sheet.wording.remote import change_text, double_line

            for change in tally_changes(document.identified, {double.tally}).values():
                move = change_text(change, double.later.amount, document.value)
                text = double_line(document.name, move, (double.earlier.made.who, double.later.made.who))
                buttons = [
                    (tr("Count it once"), partial(self._workspace.chronicle.cancel_double, document, double)),
                    (tr("Keep both"), partial(document.file.forget_double, double)),
                ]
                self._banners.post(_DOUBLE, text, buttons, serious=False)

    def _show_warnings(self, documents: list[Document[Any]]) -> None:
        """One file at a time."""
        if not documents:
            self._banners.withdraw(_WARNINGS)
            return
        file = documents[0].file
        text = "\n".join(map(say, file.warnings[:_WARNINGS_SHOWN]))
        self._banners.post(_WARNINGS, text, [(tr("Dismiss"), file.forget_warnings)], serious=False)

    def _show_older(self, documents: list[Document[Any]]) -> None:
        """One banner for a whole campaign that was restored."""
        workspace = self._workspace
        journal = (
            [tr("Journal")] if workspace.journal.file.has_later_lines and not workspace.secrecy.masked else []
        )
        count = len(documents) + len(journal)
        text = trn(
            "{names} lacks changes that this computer had. Was the file restored or replaced on purpose?",
            "{names} lack changes that this computer had. Were the files restored or replaced on purpose?",
            count,
            names=quoted_names(documents, *journal),
        )
        buttons = [
            (tr("Keep it so"), partial(workspace.settle_older_files, bring_back=False)),
            (tr("Bring back the later changes"), partial(workspace.settle_older_files, bring_back=True)),
        ]
        self._banners.post_if(count, _OLDER, text, buttons)

    def _show_replaced(self, documents: list[Document[Any]]) -> None:
        text = trn(
            "Another program replaced {names}, and some of what it held is gone.",
            "Another program replaced {names}, and some of what they held is gone.",
            len(documents),
            names=quoted_names(documents),
        )
        settle = self._workspace.settle_replaced
        buttons = [
            (tr("Keep it so"), partial(settle, go_back=False)),
            (tr("Go back to what was here"), partial(settle, go_back=True)),
        ]
        self._banners.post_if(documents, _REPLACED, text, buttons, serious=False)

    def _show_old_copies(self, documents: list[Document[Any]]) -> None:
        """One banner for them all: a backup that is put back on purpose replaces a whole campaign."""
        text = trn(
            "An older copy had replaced {names}. The later changes are back.",
            "Older copies had replaced {names}. The later changes are back.",
            len(documents),
            names=quoted_names(documents),
        )
        back = trn("Go back to that copy", "Go back to those copies", len(documents))
        settle = self._workspace.settle_old_copies
        buttons = [
            (tr("Keep the changes"), partial(settle, go_back=False)),
            (back, partial(settle, go_back=True)),
        ]
        self._banners.post_if(documents, _OLD_COPIES, text, buttons, serious=False)

    def _settle(self, document: Document[Any]) -> None:
        from ls_sheet.ui.dialogs.files.clashes import ClashDialog

        self._close_dialog_of(document)
        dialog = self._dialogs[document] = ClashDialog(self._banners, document, self._workspace.secrecy)
        dialog.show()

    def _close_dialog_of(self, document: Document[Any]) -> None:
        if (dialog := self._dialogs.pop(document, None)) and isValid(dialog):
            dialog.close()
