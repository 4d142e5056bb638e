"""The dialog in which clashes are settled one by one. Play and saving go on while it is open."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from ls_sheet.app.documents.document import Document
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.rules.changes import ABSENT, ORDER, value_at
from ls_sheet.storage.merge.merge import Clash, with_other
from ls_sheet.ui.dialogs.files.versions import differing_parts
from ls_sheet.ui.widgets.basics import (
    GAP,
    MARGIN,
    STRETCH,
    Slot,
    button,
    clear_layout,
    column,
    frame,
    label,
    row,
    scrolled,
    set_title,
)
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.wording.differences import Difference, describe
from ls_sheet.wording.language import tr


class ClashDialog(QDialog):
    def __init__(self, parent: QWidget, document: Document[Any], secrecy: Secrecy) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        set_title(self, document.name)
        self.document, self._secrecy = document, secrecy
        self.shown: list[Difference] = []
        self._listed: list[Clash] = []
        self._list = column(gap=MARGIN)
        hint = label(tr("These were changed in two places at once. All the rest has been merged."), wrap=True)
        buttons = row(
            button(tr("Decide later"), self.close), STRETCH, button(tr("Keep all as it is"), self._keep_all)
        )
        self.setLayout(column(hint, scrolled(self._list), buttons, gap=MARGIN, margin=MARGIN))
        document.file.status_changed.connect(self._refresh)
        document.changed.connect(self._refresh)
        secrecy.mask_changed.connect(self._refresh)
        self._refresh()
        fit_screen(self, 38, 8 + 7 * min(len(self.shown), 3))

    def _refresh(self) -> None:
        clashes = self.document.file.clashes
        # A value that was set aside may be a secret, and there is no public form of half a record.
        if not clashes or self._secrecy.masked:
            self.close()
            return
        found = [self._described(clash) for clash in clashes]
        if (clashes, found) != (self._listed, self.shown):
            self._listed, self.shown = clashes, found
            clear_layout(self._list)
            for clash, difference in zip(clashes, found, strict=True):
                self._list.addWidget(self._question(clash, difference))
            self._list.addStretch()

    def _described(self, clash: Clash) -> Difference:
        now = self.document.value
        then = with_other(now, clash)
        other = clash.other if clash.path[-1] is ORDER else value_at(then, clash.path)
        return describe(clash.path, value_at(now, clash.path), other, now, then)

    def _question(self, clash: Clash, difference: Difference) -> QFrame:
        def side(caption: str, text: str, answer: str, slot: Slot) -> QFrame:
            choice = button(answer, slot)
            choice.setAccessibleDescription(f"{difference.field}, {text}")
            words = label(text or "–", wrap=True)
            lines = column(label(caption, "muted"), words, STRETCH)
            return frame(row(lines, choice, grow=lines, margin=GAP), "card")

        now, other = differing_parts(difference.first, difference.second)
        is_deletion = clash.other is ABSENT
        sides = row()
        for card in (
            side(tr("Now"), now, tr("Keep"), partial(self._keep, clash)),
            side(
                tr("The other change"),
                tr("Deleted") if is_deletion else other,
                tr("Delete") if is_deletion else tr("Take"),
                partial(self._take, clash),
            ),
        ):
            sides.addWidget(card, 1)
        return frame(column(label(difference.field, "heading", wrap=True), sides))

    def _keep(self, clash: Clash) -> None:
        self.document.file.forget_clashes([clash])

    def _take(self, clash: Clash) -> None:
        if self.document.edit(
            tr("Take the other change"), lambda value: with_other(value, clash), setting=True
        ):
            self._keep(clash)

    def _keep_all(self) -> None:
        self.document.file.forget_clashes(self._listed)
