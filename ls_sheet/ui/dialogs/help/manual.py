"""The manual's window: the contents and a search, beside the page."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from ls_sheet.text import fold
from ls_sheet.ui.dialogs.help.page_view import PageView
from ls_sheet.ui.dialogs.help.pages import contents, page_path, page_words
from ls_sheet.ui.widgets.basics import GAP, MARGIN, STRETCH, button, column, frame, label, row
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import SMALL, colour, em, follow_look, scaled_font
from ls_sheet.wording.language import language, tr

_PAGE = Qt.ItemDataRole.UserRole


class ManualDialog(QDialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Manual"))
        self._code = language()
        self.page = PageView(page_path(self._code, page))
        self.search = TextField(tr("Search the manual"), tr("Search the manual"))
        self.search.setClearButtonEnabled(True)
        self.contents = QListWidget()
        self.contents.setAccessibleName(tr("Contents"))
        self._items = [self._add_title(*each) for each in contents(self._code)]
        self.nothing_found = label(tr("No page has all these words."), "muted", wrap=True)
        self.nothing_found.hide()
        self.back = button(tr("Back"), self.page.go_back, icon_name="undo-2")
        self._side = frame(column(self.search, self.nothing_found, self.contents, margin=GAP), "card")
        pages = row(self._side, frame(column(self.page, margin=MARGIN), "card"))
        pages.setStretch(1, 1)
        buttons = row(self.back, STRETCH, button(tr("Close"), self.close))
        self.setLayout(column(pages, buttons, grow=pages, margin=MARGIN))
        follow_look(self, self._style_contents)
        self._follow_page()
        self.page.page_shown.connect(self._follow_page)
        self.contents.itemSelectionChanged.connect(self._open_selected)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        QShortcut(QKeySequence.StandardKey.Find, self, self.search.setFocus)
        QShortcut(QKeySequence.StandardKey.Back, self, self.page.go_back)
        fit_screen(self, 74, 48)
        self.page.setFocus()

    def open_page(self, page: str) -> None:
        self.page.open(page_path(self._code, page))

    def _add_title(self, title: str, page: str) -> QListWidgetItem:
        item = QListWidgetItem(title if page else title.upper())
        item.setData(_PAGE, page)
        if not page:
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.contents.addItem(item)
        return item

    def _style_contents(self) -> None:
        for item in self._items:
            if not item.data(_PAGE):
                item.setFont(scaled_font(SMALL, bold=True))
                item.setForeground(colour("accent"))
        self._side.setFixedWidth(self.contents.sizeHintForColumn(0) + em(3))

    def _follow_page(self) -> None:
        self.back.setEnabled(bool(self.page.visited))
        if item := next((each for each in self._items if each.data(_PAGE) == self.page.path.stem), None):
            self.contents.setCurrentItem(item)
        else:
            self.contents.clearSelection()

    def _open_selected(self) -> None:
        for item in self.contents.selectedItems():
            if item.data(_PAGE) != self.page.path.stem:
                self.open_page(item.data(_PAGE))

    def _filter(self, text: str) -> None:
        """Keep the pages that have every word, and show the first unless the open one is among them."""
        words, found = fold(text).split(), []
        for item in self._items:
            page = item.data(_PAGE)
            held = page_words(self._code, page) if page else ""
            item.setHidden(not all(word in held for word in words))
            found += [page] if page and not item.isHidden() else []
        self.nothing_found.setVisible(not found)
        if words and found:
            self.open_page(self.page.path.stem if self.page.path.stem in found else found[0])
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        self.page.select_next(self.search.text())
