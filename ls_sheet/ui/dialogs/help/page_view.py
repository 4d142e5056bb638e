"""Shows one page of the manual, and follows its links."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextTable,
)
from PySide6.QtWidgets import QApplication, QTextBrowser

from ls_sheet.text import fold
from ls_sheet.ui.dialogs.help.pages import anchor_of
from ls_sheet.ui.widgets.theme import colour, em, follow_look
from ls_sheet.wording.language import tr


class PageView(QTextBrowser):
    page_shown = Signal()

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        # The pages that were left, each with how far it was scrolled.
        self.visited: list[tuple[Path, int]] = []
        self._pictures: list[tuple[QTextCursor, QImage]] = []
        self.setAccessibleName(tr("Manual"))
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        # A bar that came and went would change the pictures' width, and so the need for it.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setOpenLinks(False)
        self.anchorClicked.connect(self._follow)
        follow_look(self, self._load_again)

    def open(self, path: Path, anchor: str = "") -> None:
        if path != self.path:
            self.visited.append((self.path, self.verticalScrollBar().value()))
            self._load(path)
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor_of(block.text()) == anchor:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))

    def go_back(self) -> None:
        if self.visited:
            self._load(*self.visited.pop())

    def select_next(self, words: str) -> None:
        """Select the next word that holds one of these, starting again from the top after the last."""
        cursor, wanted = self.textCursor(), fold(words).split()
        spans = [
            word.span()
            for word in re.finditer(r"[\w’'+]+", self.document().toRawText())
            if any(each in fold(word[0]) for each in wanted)
        ]
        if spans:
            start, end = next((span for span in spans if span[0] >= cursor.position()), spans[0])
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_pictures()

    def _follow(self, link: QUrl) -> None:
        self.open((self.path.parent / link.path()).resolve() if link.path() else self.path, link.fragment())

    def _load_again(self) -> None:
        self._load(self.path, self.verticalScrollBar().value())

    def _load(self, path: Path, scrolled: int = 0) -> None:
        self.path, self._pictures = path, []
        self.setMarkdown(path.read_text(encoding="utf-8"))
        editing = QTextCursor(self.document())
        editing.beginEditBlock()
        for block in self._blocks():
            _space_out(block)
            self._style_pieces(block)
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                _rule(table)
        editing.endEditBlock()
        self._fit_pictures()
        # Asking for the size lays the whole page out, so that the bar reaches that far.
        self.document().size()
        self.verticalScrollBar().setValue(scrolled)
        self.page_shown.emit()

    def _blocks(self) -> Iterator[QTextBlock]:
        document = self.document()
        return map(document.findBlockByNumber, range(document.blockCount()))

    def _style_pieces(self, block: QTextBlock) -> None:
        for piece in block.textFormats():
            cursor = QTextCursor(block)
            cursor.setPosition(block.position() + piece.start)
            cursor.setPosition(cursor.position() + piece.length, QTextCursor.MoveMode.KeepAnchor)
            if piece.format.isImageFormat():
                picture = QImage(self.path.parent / piece.format.toImageFormat().name())
                self._pictures.append((cursor, picture))
            elif piece.format.fontFixedPitch():
                # Qt gives these a size of their own, which would ignore the zoom.
                typed = QTextCharFormat()
                typed.setFontPointSize(QApplication.font().pointSizeF())
                typed.setBackground(colour("tint"))
                cursor.mergeCharFormat(typed)

    def _fit_pictures(self) -> None:
        """Scaled here, since the page would scale them without smoothing."""
        document, density = self.document(), self.devicePixelRatioF()
        room = max(1, round(self.viewport().width() - 2 * document.documentMargin()))
        for cursor, picture in self._pictures:
            look, width = cursor.charFormat().toImageFormat(), min(room, picture.width())
            scaled = picture.scaledToWidth(round(width * density), Qt.TransformationMode.SmoothTransformation)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(look.name()), scaled)
            look.setWidth(width)
            cursor.setCharFormat(look)


def _space_out(block: QTextBlock) -> None:
    """Qt's Markdown packs paragraphs tightly."""
    cursor, spacing = QTextCursor(block), block.blockFormat()
    if cursor.currentTable() or spacing.nonBreakableLines():
        return
    spacing.setTopMargin(em(1) if spacing.headingLevel() > 1 else em(0.2 if block.textList() else 0.6))
    spacing.setBottomMargin(em(0.3))
    spacing.setLineHeight(em(0.15), spacing.LineHeightTypes.LineDistanceHeight.value)
    cursor.setBlockFormat(spacing)


def _rule(table: QTextTable) -> None:
    """Qt's Markdown draws tables with raised borders, and their headings like any other row."""
    look = table.format()
    look.setBorderCollapse(True)
    look.setBorderStyle(look.BorderStyle.BorderStyle_Solid)
    look.setBorderBrush(colour("line"))
    look.setCellPadding(em(0.3))
    look.setTopMargin(em(0.4))
    look.setBottomMargin(em(0.6))
    table.setFormat(look)
    for column in range(table.columns()):
        cell = table.cellAt(0, column)
        heading = cell.format()
        heading.setBackground(colour("window"))
        cell.setFormat(heading)
