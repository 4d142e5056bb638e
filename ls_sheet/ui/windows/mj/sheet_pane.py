"""Beside the roster: the full sheet of the current row, with the scenario's page on that character."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.notebook.targets import Target
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.ui.campaign.page_box import PageBox
from ls_sheet.ui.campaign.stage_box import StageBox
from ls_sheet.ui.sheet.view import SheetView
from ls_sheet.ui.widgets.basics import GAP, MARGIN, STRETCH, Slot, button, clear_layout, column, frame, label
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


class SheetPane(QFrame):
    def __init__(self, workspace: CampaignWorkspace, make_view: Callable[[SheetDocument], SheetView]) -> None:
        super().__init__()
        self.view: SheetView | None = None
        self._workspace, self._make_view = workspace, make_view
        self._sheet_view: SheetView | None = None
        self._awaited: SheetDocument | None = None
        self._message = column()
        self._holder = column(self._message, gap=0)
        hint = tr("Your page on this character. It is never in the sheet or an export.")
        self.page = PageBox(workspace, tr("MJ's notes"), hint, self._page)
        keep_size(self.page.setFixedHeight, 4.4)
        self.stage = StageBox(workspace, named=True)
        self._notes_card = frame(column(self.stage, self.page, gap=2, margin=GAP), "card")
        self.setLayout(column(self._holder, self._notes_card, grow=self._holder))
        workspace.campaign_changed.connect(self.page.refresh)
        workspace.roster.moved.connect(self.page.refresh)
        self.show_nobody()

    def show_sheet(self, document: SheetDocument) -> None:
        """One view serves every character. Out of sight it waits until it is shown, so a turn passes quickly."""
        if not self.isVisible():
            self.view, self._awaited = None, document
            return
        if self._sheet_view:
            self._sheet_view.set_document(document)
        else:
            self._sheet_view = self._make_view(document)
            self._holder.addWidget(self._sheet_view)
        self._show(self._sheet_view)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._awaited:
            self.show_sheet(self._awaited)

    def show_nobody(self) -> None:
        self._show_card(label(tr("Choose a character to see their sheet here."), "muted", wrap=True))

    def show_damaged(self, row: Row, repair: Slot) -> None:
        reasons = label("\n".join(map(say, row.problems[:8])), wrap=True)
        reasons.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._show_card(
            label(row.name, "heading", wrap=True),
            label(tr("This file cannot be read. It is left as it is."), "error", wrap=True),
            reasons,
            button(tr("Look for a good version…"), repair),
        )

    def _show_card(self, *parts: QWidget) -> None:
        self._show(None)
        self._message.addWidget(
            frame(column(STRETCH, *parts, STRETCH, gap=MARGIN, margin=2 * MARGIN), "card")
        )

    def _show(self, view: SheetView | None) -> None:
        self.view, self._awaited = view, None
        clear_layout(self._message)
        if self._sheet_view:
            self._sheet_view.setVisible(view is not None)
        self._notes_card.setVisible(view is not None)
        self.stage.set_document(view.document if view else None)
        self.page.refresh()

    def _page(self) -> Target | None:
        return Target("character", self._workspace.characters.link(self.view.document)) if self.view else None
