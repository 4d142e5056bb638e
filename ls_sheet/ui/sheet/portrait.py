"""The portrait on the sheet, with the commands to change it."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QMenu, QToolButton

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.ui.sheet.portrait_files import (
    PICTURE_SUFFIXES,
    clipboard_has_picture,
    paste_portrait,
    set_portrait,
)
from ls_sheet.ui.widgets.basics import lazy_menu
from ls_sheet.ui.widgets.dialogs import choose_file, files_filter
from ls_sheet.ui.widgets.icons import picture
from ls_sheet.ui.widgets.theme import colour, em, keep_size
from ls_sheet.wording.language import tr

PORTRAIT_LINES = 5.6


class Portrait(QToolButton):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self._document = document
        self._text = ""
        self.image = QImage()
        self.setAccessibleName(tr("Portrait"))
        self.setToolTip(tr("Click to choose or paste a portrait, or drop a picture on the window."))
        self.set_lines(PORTRAIT_LINES)
        self.setMenu(lazy_menu(QMenu(self), self._fill_menu))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.installEventFilter(self)
        self.menu().installEventFilter(self)

    def set_lines(self, lines: float) -> None:
        self._lines = lines
        keep_size(self.setFixedSize, lines, lines)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu().popup(event.globalPos())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the portrait or its menu has the keyboard, Paste is its own, and not the window's."""
        if isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            if event.type() == QEvent.Type.KeyPress:
                self._paste()
            event.accept()
            return True
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline = QPainterPath()
        outline.addRoundedRect(box, 8, 8)
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.fillPath(outline, colour("tint"))
            if self.image.isNull():
                corner = em(self._lines * 0.23)
                painter.drawPixmap(corner, corner, picture("user-round", "accent", self._lines * 0.54))
            else:
                # Faces are near the top of a tall picture.
                side = min(self.image.width(), self.image.height())
                source = QRectF((self.image.width() - side) / 2, (self.image.height() - side) / 5, side, side)
                painter.setClipPath(outline)
                painter.drawImage(box, self.image, source)
                painter.setClipping(False)
            painter.strokePath(outline, QPen(colour("accent" if self.hasFocus() else "line"), 1.5))

    def show_document(self, document: SheetDocument) -> None:
        self._document = document
        if self._document.value.portrait != self._text:
            from ls_sheet.ui.widgets.pictures import portrait_image

            self._text = self._document.value.portrait
            image, side = portrait_image(self._text), em(PORTRAIT_LINES) * 2
            fill, smooth = (
                Qt.AspectRatioMode.KeepAspectRatioByExpanding,
                Qt.TransformationMode.SmoothTransformation,
            )
            self.image = (
                image.scaled(side, side, fill, smooth) if min(image.width(), image.height()) > side else image
            )
            self.update()

    def _fill_menu(self, menu: QMenu) -> None:
        menu.addAction(tr("Choose a picture…"), self._choose)
        keys = QKeySequence(QKeySequence.StandardKey.Paste).toString(QKeySequence.SequenceFormat.NativeText)
        paste = menu.addAction(tr("Paste the picture") + f"\t{keys}", self._paste)
        paste.setEnabled(clipboard_has_picture())
        remove = menu.addAction(tr("Remove the portrait"), self._remove)
        remove.setEnabled(bool(self._text))

    def _choose(self) -> None:
        if path := choose_file(self, tr("Portrait"), files_filter(tr("Pictures"), *PICTURE_SUFFIXES)):
            set_portrait(self._document, path)

    def _paste(self) -> None:
        self.menu().close()
        paste_portrait(self._document)

    def _remove(self) -> None:
        self._document.edit(tr("Portrait"), lambda sheet: replace(sheet, portrait=""))
