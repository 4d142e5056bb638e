"""A portrait as it is stored: brought in from a picture file, scaled down, and read back."""

import base64
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from ls_sheet.app.document import SheetDocument
from ls_sheet.messages import UserError, msg
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.text_files import read_limited
from ls_sheet.wording.language import tr

SIDE = 512
MAX_SOURCE_BYTES = 40 * 2**20
MAX_SOURCE_PIXELS = 50_000_000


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


def set_portrait(document: SheetDocument, path: Path) -> None:
    document.edit(tr("Portrait"), lambda sheet: replace(sheet, portrait=portrait_from_file(path)))
