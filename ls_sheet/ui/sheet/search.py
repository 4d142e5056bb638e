"""The sheet's one search: a field, over the list of the skills, items, powers and pages that it finds."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.notebook.notebook import SheetNotebook
from ls_sheet.app.notebook.targets import Target
from ls_sheet.ui.notebook.results import ArticleList, SearchField
from ls_sheet.ui.widgets.basics import column, icon_button, row
from ls_sheet.wording.language import tr


class SheetSearch(QWidget):
    # A `Target`, and the words that found it.
    chosen = Signal(object, str)
    closed = Signal()

    def __init__(self, notebook: SheetNotebook) -> None:
        super().__init__()
        self._notebook = notebook
        self.results = ArticleList(tr("Results"))
        self.field = SearchField(tr("A skill, an item, a power, a word of the notes…"), self.results)
        top = row(self.field, icon_button("x", tr("Close"), self.closed.emit), grow=self.field, gap=2)
        self.setLayout(column(top, self.results, grow=self.results, gap=3))
        self.field.textChanged.connect(self.refresh)
        self.field.escaped.connect(self.closed)
        self.results.chosen.connect(self._choose)
        notebook.changed.connect(self.refresh)

    def start(self, document: SheetDocument) -> None:
        """The last search is still there, ready to be typed over."""
        self.show()
        self._notebook.set_document(document)
        self.field.setFocus()
        self.field.selectAll()

    def refresh(self) -> None:
        query = self.field.text().strip() if self.isVisible() else ""
        self.results.show_articles(self._notebook.search(query) if query else [], query)

    def _choose(self, target: Target) -> None:
        self.chosen.emit(target, self.field.text())
