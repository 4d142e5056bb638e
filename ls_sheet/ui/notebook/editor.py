"""The notebook editor: a list of pages beside the open page or, where room is short, in its place."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.notebook.notebook import Notebook
from ls_sheet.app.notebook.targets import FIRST_PAGE, Target
from ls_sheet.messages import UserError
from ls_sheet.text import shorten
from ls_sheet.ui.notebook.results import ArticleList, SearchField
from ls_sheet.ui.notebook.text import PageText
from ls_sheet.ui.widgets.basics import (
    GAP,
    button,
    column,
    frame,
    icon_button,
    label,
    literal,
    row,
    set_role,
    show_text,
)
from ls_sheet.ui.widgets.painting import draw_text
from ls_sheet.ui.widgets.text_fields import EntryField
from ls_sheet.ui.widgets.theme import digits
from ls_sheet.wording.language import say_error, tr

# From this width on, the list of pages stands beside the text.
_WIDE_DIGITS = 72
# Under this one, the button of that list leaves its word's room to the title.
_NARROW_DIGITS = 52
_LONGEST_SELECTED_TITLE = 60


class _Title(EntryField):
    def __init__(self, editor: "NotebookEditor") -> None:
        super().__init__(tr("Title of the page"))
        self._editor = editor
        set_role(self, "figure")

    def store(self, text: str) -> None:
        self._editor.notebook.rename(self._editor.page, text)

    def resting_text(self) -> str:
        article = self._editor.notebook.read(self._editor.page)
        return article.target.name if article else ""

    def paintEvent(self, event: QPaintEvent) -> None:
        """At rest, a long title shows its start and an ellipsis."""
        box = QRectF(self.rect()).adjusted(GAP, 0, -GAP, 0)
        if self.hasFocus() or self.fontMetrics().horizontalAdvance(self.text()) <= box.width():
            super().paintEvent(event)
        else:
            with QPainter(self) as painter:
                draw_text(painter, box, self.text(), self.font())


class NotebookEditor(QWidget):
    """Shows one `page` of a notebook. With a `search_hint` it has a search field of its own."""

    def __init__(
        self, notebook: Notebook, placeholder: str, search_hint: str = "", page: Target = FIRST_PAGE
    ) -> None:
        super().__init__()
        self.notebook, self.page = notebook, page
        self._history: list[Target] = []
        self.list = ArticleList(tr("Pages"))
        self.search = SearchField(search_hint, self.list)
        self.title = _Title(self)
        self.text = PageText(notebook, notebook.first_title, placeholder)
        self.list_button = button(tr("Pages"), self._arrange, "flat", "layers")
        self.list_button.setCheckable(True)
        self.list_button.setToolTip(tr("Pages"))
        self.back_button = icon_button("back", tr("Back to the previous page"), self.go_back)
        self.new_button = icon_button("file-plus", tr("New page"), self.new_page)
        self.delete_button = icon_button("trash-2", tr("Delete the page"), self._delete)
        self.note = label(role="caption", wrap=True)
        # New comes last, so that Delete never appears under the pointer that has just clicked it.
        tools = (self.back_button, self.delete_button, self.new_button)
        self.top = row(self.list_button, self.title, *tools, grow=self.title, gap=2)
        self._top = frame(self.top)
        self._contents = frame(column(self.search, self.list, grow=self.list, gap=3))
        self._page_column = column(self._top, self.text, self.note, grow=self.text, gap=3)
        self._page_column.insertWidget(1, self._contents, 2)
        self._columns = row(self._page_column)
        self._columns.setStretch(0, 5)
        self.setLayout(self._columns)
        self.search.setVisible(bool(search_hint))
        self._has_search = bool(search_hint)
        self.search.textChanged.connect(self._list_pages)
        self.search.escaped.connect(self._back_to_text)
        self.list.chosen.connect(self._choose)
        self.title.returnPressed.connect(self.text.setFocus)
        self.text.link_chosen.connect(self.follow)
        self.text.menu_filling.connect(self._fill_menu)
        notebook.changed.connect(self._refresh)
        self.text.open(self.page)

    def open(self, page: Target, query: str = "") -> None:
        """Show a page, on the word that `query` found."""
        if page.place != self.page.place:
            self._history.append(self.page)
        self._show(page)
        self.text.reveal(query)

    def follow(self, target: Target) -> None:
        if target.kind == "page":
            self.open(target)
        else:
            self.notebook.followed.emit(target, self.page)

    def go_back(self) -> None:
        if self._history:
            self._show(self._history.pop())

    def start_over(self) -> None:
        """For a notebook that now holds someone else's pages."""
        self._history.clear()
        self.page = FIRST_PAGE
        self.text.open(self.page)
        self._refresh()

    def new_page(self, title: str = "") -> None:
        self.title.leave()
        try:
            with self.notebook.document.undo_stack.gesture:
                self.open(self.notebook.add(title or tr("New page")))
        except UserError as error:
            self.notebook.document.refused.emit(say_error(error))
            return
        self.search.clear()
        (self.text if title else self.title).setFocus()
        self.title.setSelection(0, 0 if title else len(self.title.text()))

    def start_search(self) -> None:
        self.list_button.setChecked(True)
        self._arrange()
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Back):
            self.go_back()
        else:
            super().keyPressEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _show(self, page: Target) -> None:
        self.title.leave()
        if page.place != self.page.place:
            self.page = page
            self.text.open(page)
        self.list_button.setChecked(False)
        self._refresh()

    def _choose(self, target: Target) -> None:
        if self.notebook.read(target):
            self.open(target, self.search.text())
            self.text.setFocus()
        if target.kind != "page":
            self.notebook.followed.emit(target, self.page)

    def _back_to_text(self) -> None:
        self._show(self.page)
        self.text.setFocus()

    def _delete(self) -> None:
        self.title.give_up()
        self.notebook.delete(self.page)

    def _fill_menu(self, menu: QMenu) -> None:
        title = self.text.selected_text()
        if 0 < len(title) <= _LONGEST_SELECTED_TITLE and "\n" not in title:
            text = tr("New page “{name}”", name=shorten(title))
            menu.addAction(literal(text), partial(self.new_page, title))

    def _refresh(self) -> None:
        if self.notebook.document.undo_stack.gesture.puts_off(self._refresh):
            return
        masked = self.notebook.is_masked
        if masked:
            self.title.give_up()
            self.search.clear()
        elif not self.isVisible() or self.text.is_writing:
            return
        elif not self.notebook.read(self.page):
            # It was deleted, here or elsewhere.
            self.title.give_up()
            self._show(self._history.pop() if self._history else FIRST_PAGE)
            return
        if not self.title.is_typing:
            self.title.show_text(self.title.resting_text())
        is_own = self.page.kind == "page" and bool(self.page.key)
        self.title.setReadOnly(not is_own)
        self.delete_button.setEnabled(is_own)
        self.back_button.setEnabled(bool(self._history))
        show_text(self.note, tr("The MJ's notes are masked.") if masked else self.notebook.readers())
        self._arrange()

    def _arrange(self) -> None:
        shown, wide = not self.notebook.is_masked, self.width() >= digits(_WIDE_DIGITS)
        has_choice = self._has_search or bool(self.notebook.pages)
        listing = has_choice and (wide or self.list_button.isChecked())
        holder, place = (self._columns, 0) if wide else (self._page_column, 1)
        if holder.indexOf(self._contents) < 0:
            (self._page_column if wide else self._columns).removeWidget(self._contents)
            holder.insertWidget(place, self._contents, 2)
        self._top.setVisible(shown)
        self.list_button.setVisible(has_choice and not wide)
        self.list_button.setText(tr("Pages") if self.width() >= digits(_NARROW_DIGITS) else "")
        for part in (self.back_button, self.delete_button):
            part.setVisible(has_choice)
        self._contents.setVisible(shown and listing)
        self.text.setVisible(shown and (wide or not listing))
        self._list_pages()

    def _list_pages(self) -> None:
        query, article = self.search.text().strip(), self.notebook.read(self.page)
        if self._contents.isHidden():
            self.list.show_articles([])
        else:
            found = self.notebook.search(query) if query else self.notebook.contents()
            self.list.show_articles(found, query, article.target if article else None)
