"""The portrait: shown round-cornered, and scaled down when it is brought in."""

import base64
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QMenu, QToolButton

from ls_sheet.messages import UserError, msg
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.text_files import read_limited
from ls_sheet.ui.document import Document
from ls_sheet.ui.icons import picture
from ls_sheet.ui.theme import colour, em
from ls_sheet.ui.widgets.basics import lazy_menu
from ls_sheet.ui.widgets.dialogs import choose_file
from ls_sheet.wording.language import tr

SIDE = 512
PORTRAIT_LINES = 5.6
MAX_SOURCE_BYTES = 40 * 2**20
MAX_SOURCE_PIXELS = 50_000_000
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def _decoded(data: QByteArray) -> QImage:
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MAX_SOURCE_PIXELS:
        raise UserError(
            msg(
                "The picture is too large: the limit is {limit} megapixels.", limit=MAX_SOURCE_PIXELS // 10**6
            )
        )
    if max(size.width(), size.height()) > SIDE:
        reader.setScaledSize(
            size.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
        )
    return reader.read()


def portrait_image(text: str) -> QImage:
    """A null image when there is no portrait, or it can't be read."""
    try:
        return _decoded(QByteArray.fromBase64(text.encode())) if text else QImage()
    except UserError:
        return QImage()


def portrait_from_file(path: Path) -> str:
    with about_file(path):
        image = _decoded(QByteArray(read_limited(path, MAX_SOURCE_BYTES)))
        if image.isNull():
            raise UserError(msg("This is not a picture that can be read. Try a PNG or a JPEG."))
    # JPEG keeps the file small, and has no transparency.
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    flat.save(buffer, "JPEG", 88)  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()


def set_portrait(document: Document, path: Path) -> None:
    document.edit(tr("Portrait"), lambda sheet: replace(sheet, portrait=portrait_from_file(path)))


class Portrait(QToolButton):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._text = ""
        self.image = QImage()
        self.setAccessibleName(tr("Portrait"))
        self.setToolTip(tr("Click to choose a portrait, or drop a picture on the window."))
        self.set_lines(PORTRAIT_LINES)
        self.setMenu(lazy_menu(QMenu(self), self._fill_menu))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        document.changed.connect(self._follow)
        self._follow()

    def set_lines(self, lines: float) -> None:
        self._lines = lines
        self.setFixedSize(em(lines), em(lines))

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

    def _follow(self) -> None:
        if self._document.character.portrait != self._text:
            self._text = self._document.character.portrait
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
        remove = menu.addAction(tr("Remove the portrait"), self._remove)
        remove.setEnabled(bool(self._text))

    def _choose(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in PICTURE_SUFFIXES)
        if path := choose_file(self, tr("Portrait"), f"{tr('Pictures')} ({patterns})"):
            set_portrait(self._document, path)

    def _remove(self) -> None:
        self._document.edit(tr("Portrait"), lambda sheet: replace(sheet, portrait=""))
