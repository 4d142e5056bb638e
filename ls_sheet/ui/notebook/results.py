"""A search field, and the list of what it finds."""

from PySide6.QtCore import QModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ls_sheet.app.notebook.search import Article, excerpt
from ls_sheet.app.notebook.targets import Target
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.widgets.basics import add_leading_icon, announce_line
from ls_sheet.ui.widgets.painting import CENTRE, RIGHT, draw_text, fill_rounded
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField
from ls_sheet.ui.widgets.theme import SMALL, em, scaled_font
from ls_sheet.wording.language import tr

_STEPS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Delegate(QStyledItemDelegate):
    """A name with its group. For a search, the words around what was found go under it."""

    def __init__(self, view: "ArticleList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, em(2.4 if self._view.query else 1.5))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        article, query, box = self._view.articles[index.row()], self._view.query, QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            fill_rounded(painter, box, "selection", em(0.25))
        box.adjust(em(0.4), em(0.15), -em(0.4), -em(0.15))
        second = excerpt(article.text, query) if query else ""
        if second:
            box.setHeight(box.height() / 2)
            draw_text(painter, box.translated(0, box.height()), second, scaled_font(SMALL), "muted")
        draw_text(painter, box, article.group, scaled_font(SMALL), "muted", RIGHT)
        box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(article.group) - em(0.3))
        draw_text(painter, box, article.target.name, scaled_font(bold=bool(query)), "text")


class ArticleList(QListView):
    """A notebook's contents, or what a `query` found. A click or Enter chooses one."""

    chosen = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__(uniformItemSizes=True)
        self.articles: list[Article] = []
        self.query = ""
        self._names = QStringListModel(self)
        self.setAccessibleName(name)
        self.setModel(self._names)
        self.setItemDelegate(_Delegate(self))
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.clicked.connect(self.choose_current)

    def show_articles(self, articles: list[Article], query: str = "", current: Target | None = None) -> None:
        """A new query starts on its first result."""
        targets, is_new = [each.target for each in articles], query != self.query
        if is_new or targets != [each.target for each in self.articles]:
            scrolled = 0 if is_new else self.verticalScrollBar().value()
            self.articles, self.query = articles, query
            self._names.setStringList([each.name for each in targets])
            self.verticalScrollBar().setValue(scrolled)
        self.articles = articles
        if current and not query:
            self.setCurrentIndex(
                self._names.index(targets.index(current)) if current in targets else QModelIndex()
            )
        elif not self.currentIndex().isValid():
            self.setCurrentIndex(self._names.index(0))

    def choose_current(self) -> None:
        if self.currentIndex().isValid():
            self.chosen.emit(self.articles[self.currentIndex().row()].target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.choose_current()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.query and not self.articles:
            with QPainter(self.viewport()) as painter:
                box = QRectF(0, 0, self.viewport().width(), em(3))
                draw_text(painter, box, tr("Nothing was found."), scaled_font(), "muted", CENTRE)


class SearchField(TextField):
    """The arrows and Enter act on its `results`, and Escape clears it."""

    escaped = Signal()

    def __init__(self, placeholder: str, results: ArticleList) -> None:
        super().__init__(tr("Find"), placeholder)
        self._results = results
        add_leading_icon(self, "search", "muted")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, *_STEPS):
            self._results.keyPressEvent(event)
            announce_line(self._results)
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.escaped.emit()
        else:
            super().keyPressEvent(event)
