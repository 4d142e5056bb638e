"""The player's open sheets, one to a tab."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QTabBar

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.drafts import is_draft
from ls_sheet.text import shorten
from ls_sheet.ui.sheet.view import SheetView
from ls_sheet.ui.widgets.basics import literal, plain_tip
from ls_sheet.ui.widgets.tabs import Tabs
from ls_sheet.wording.language import tr

_TITLE_LETTERS = 24


class SheetTabs(Tabs):
    """A tab for each open sheet."""

    def __init__(self) -> None:
        super().__init__(tabsClosable=True, movable=True)
        self.tabBar().setAccessibleName(tr("Open sheets"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        # Qt would show the first sheet at its least size, and so have it arranged twice.
        if not self.isVisible() and (pages := self.findChild(QStackedWidget)):
            pages.resize(self.width(), self.height() - self.tabBar().sizeHint().height())
        super().resizeEvent(event)

    def views(self) -> list[SheetView]:
        return [view for index in range(self.count()) if isinstance(view := self.widget(index), SheetView)]

    def view_of(self, document: SheetDocument) -> SheetView | None:
        return next((each for each in self.views() if each.document is document), None)

    def add(self, view: SheetView) -> None:
        position = self.addTab(view, "")
        for side in QTabBar.ButtonPosition:
            if closer := self.tabBar().tabButton(position, side):
                closer.setAccessibleName(tr("Close the sheet"))

    def step(self, by: int) -> None:
        self.setCurrentIndex((self.currentIndex() + by) % self.count())

    def show_titles(self) -> None:
        for position, view in enumerate(self.views()):
            document = view.document
            title = literal(shorten(document.name, _TITLE_LETTERS))
            if title != self.tabText(position):
                self.setTabText(position, title)
            self.setTabToolTip(
                position, plain_tip(tr("No file yet") if is_draft(document) else str(document.path))
            )
