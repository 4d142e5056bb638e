"""The text of one page: stored as it is typed, with its links coloured and one click away."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QShowEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QToolTip

from ls_sheet.app.notebook.links import Link, LinkFinder
from ls_sheet.app.notebook.notebook import Notebook
from ls_sheet.app.notebook.search import first_match
from ls_sheet.app.notebook.targets import Target
from ls_sheet.messages import UserError
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import literal, plain_tip
from ls_sheet.ui.widgets.text_changes import units
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextArea
from ls_sheet.ui.widgets.theme import colour, follow_look
from ls_sheet.wording.language import say_error, tr


class _Highlighter(QSyntaxHighlighter):
    """Colours the links, and sets in bold a line that starts with `# `."""

    finder = LinkFinder(())
    # The page in view, which is no link to itself.
    own: tuple[str, str] | None = None

    def links(self, line: str) -> list[Link]:
        """Their positions count UTF-16 units, as Qt does."""
        found = (each for each in self.finder.links(line) if each.target.place != self.own)
        if units(line) == len(line):
            return list(found)
        return [Link(units(line[:start]), units(line[:end]), target) for start, end, target in found]

    def highlightBlock(self, text: str) -> None:
        plain = QTextCharFormat()
        if text.startswith("#") and text.lstrip("#").startswith(" "):
            plain.setFontWeight(QFont.Weight.Bold)
            self.setFormat(0, units(text), plain)
        for start, end, target in self.links(text):
            look = QTextCharFormat(plain)
            look.setForeground(colour("accent"))
            if target.kind in ("dice", "test"):
                look.setBackground(colour("tint"))
            else:
                look.setFontUnderline(True)
            self.setFormat(start, end - start, look)


class PageText(TextArea):
    """One page of a notebook. A click on a link follows it, as does Alt+Enter with the cursor in it."""

    link_chosen = Signal(object)
    # The context menu, to add commands to.
    menu_filling = Signal(QMenu)

    def __init__(self, notebook: Notebook, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder)
        self.page: Target | None = None
        # Whether the change that the notebook announces is this field's own typing.
        self.is_writing = False
        self._notebook = notebook
        # The page's text as last read or written. Colouring signals a change too, and must store nothing.
        self._known = ""
        self._pressed: Target | None = None
        self._highlighter = _Highlighter(self.document())
        self.viewport().setMouseTracking(True)
        self.textChanged.connect(self._store)
        notebook.changed.connect(self._follow)
        follow_look(self, self._highlighter.rehighlight, now=False)

    def open(self, page: Target | None) -> None:
        self.page = page
        self._highlighter.own = page.place if page else None
        self._load("")
        self._follow()

    def reveal(self, query: str) -> None:
        """Select the word that a search found."""
        if found := first_match(text := self.text(), query):
            cursor = self.textCursor()
            cursor.setPosition(units(text[: found[0]]))
            cursor.setPosition(units(text[: found[1]]), QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)
            self.centerCursor()

    def selected_text(self) -> str:
        return self.textCursor().selectedText().replace("\u2029", "\n").strip()

    def link_at(self, point: QPoint) -> Target | None:
        """Not in the blank beside or under a line, where a click is to put the cursor."""
        cursor = self.cursorForPosition(point)
        caret = self.cursorRect(cursor)
        link = self._link_around(cursor)
        if not link or not caret.top() <= point.y() <= caret.bottom():
            return None
        at, beyond = cursor.positionInBlock(), point.x() - caret.x()
        is_outside = (at == link.start and beyond < 0) or (at == link.end and beyond >= 0)
        return None if is_outside or abs(beyond) > caret.height() else link.target

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_plain = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        self._pressed = self.link_at(event.position().toPoint()) if is_plain else None
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed = self._pressed, None
        if pressed and not self.textCursor().hasSelection():
            self.link_chosen.emit(pressed)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_link = not event.buttons() and self.link_at(event.position().toPoint())
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if on_link else Qt.CursorShape.IBeamCursor
        )

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent) and self.page:
            target = self.link_at(event.pos())
            tip = plain_tip(self._notebook.tip(target, self.page)) if target else ""
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            if link := self._link_around(self.textCursor()):
                self.link_chosen.emit(link.target)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.textCursor().hasSelection() and event.reason() == QContextMenuEvent.Reason.Mouse:
            self.setTextCursor(self.cursorForPosition(event.pos()))
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        # Qt's own Undo and Redo, which come first, are off: the window has those.
        for action in menu.actions()[:3]:
            menu.removeAction(action)
        menu.addSeparator()
        if link := self._link_around(self.textCursor()):
            text = f"{literal(shorten(link.target.name))}\t{tr('Alt+Enter')}"
            menu.addAction(text, partial(self.link_chosen.emit, link.target))
        self.menu_filling.emit(menu)
        menu.popup(event.globalPos())

    def _link_around(self, cursor: QTextCursor) -> Link | None:
        links, at = self._highlighter.links(cursor.block().text()), cursor.positionInBlock()
        return next((each for each in links if each.start <= at <= each.end), None)

    def _load(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setPlainText(text)
        self.show_text(text)
        self._known = self.text()

    def _follow(self) -> None:
        """Out of sight it waits, but the mask empties it at once."""
        article = self.page and self._notebook.read(self.page)
        if self.isReadOnly() == bool(article):
            self.setReadOnly(not article)  # It repaints the page.
        if not article:
            self._load("")
        elif self.isVisible():
            if (finder := self._notebook.finder) is not self._highlighter.finder:
                self._highlighter.finder = finder
                self._highlighter.rehighlight()
            if not self._known:
                self._load(article.text)
            elif article.text != self._known:
                self.show_text(article.text)
                self._known = self.text()

    def _store(self) -> None:
        if self.page and (text := self.text()) != self._known:
            self._known, self.is_writing = text, True
            try:
                self._notebook.write(self.page, text)
            except UserError as error:
                self._follow()
                self.hint.say(say_error(error), refused=True, under=self.cursorRect())
                self.hint.linger()
            finally:
                self.is_writing = False
