"""The one place where pictures are decoded and encoded, for the window and for print.

It makes no widget, so it can run on a second thread.
"""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QPainter, QTransform

from ls_sheet.messages import UserError, msg
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.picture_headers import UPRIGHT, exif_orientation, is_unfinished_jpeg
from ls_sheet.storage.disk.text_files import read_limited

SIDE = 512
MAX_SOURCE_BYTES = 40 * 2**20
# At four bytes a pixel, this is just under the 256 MiB that Qt allows a picture.
MAX_SOURCE_PIXELS = 65_000_000

_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp", b"tiff")
_UNREADABLE = msg("This is not a picture that can be read. Try a PNG or a JPEG.")
_DAMAGED = msg("The picture is damaged or incomplete.")
# EXIF orientation → the matrix that stands the picture up.
_TURNS = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}


def portrait_image(text: str) -> QImage:
    """A stored portrait. It is a null image when there is none, or it can't be read."""
    try:
        return _decoded(base64.b64decode(text))
    except (UserError, ValueError):
        return QImage()


def portrait_from_file(path: Path) -> str:
    """Raises `UserError`."""
    with about_file(path):
        data = read_limited(path, MAX_SOURCE_BYTES)
        if is_unfinished_jpeg(data):
            raise UserError(_DAMAGED)
        return portrait_from_image(_decoded(data))


def portrait_from_image(image: QImage) -> str:
    """The picture as a sheet stores it: a JPEG, which is small and has no transparency, in base64."""
    if image.isNull():
        raise UserError(_UNREADABLE)
    flat = QImage(_fitted(image.size()), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(
            flat.rect(), image.scaled(flat.size(), mode=Qt.TransformationMode.SmoothTransformation)
        )
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    flat.save(buffer, "JPEG", 88)  # type: ignore[call-overload]
    return base64.b64encode(buffer.data().data()).decode()


def _decoded(data: bytes) -> QImage:
    """Upright, and no larger than a portrait."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    try:
        image = _read(reader)
        is_turned = reader.transformation() != QImageIOHandler.Transformation.TransformationNone
    finally:
        # Some formats still use the buffer as their reader is destroyed, so it must let go first.
        reader.setDevice(None)  # type: ignore[arg-type]
    orientation = UPRIGHT if is_turned else exif_orientation(data)
    return image if orientation == UPRIGHT else image.transformed(QTransform(*_TURNS[orientation], 0, 0))


def _read(reader: QImageReader) -> QImage:
    if reader.format().data() not in _FORMATS:
        raise UserError(_UNREADABLE)
    size = reader.size()
    depth = max(32, QImage.toPixelFormat(reader.imageFormat()).bitsPerPixel())
    limit = MAX_SOURCE_PIXELS * 32 // depth
    if size.width() * size.height() > limit:
        raise UserError(
            msg("The picture is too large: the limit is {limit} megapixels.", limit=limit // 10**6)
        )
    reader.setAutoTransform(True)
    # A JPEG is then decoded at a fraction of its size, and never held whole.
    reader.setScaledSize(_fitted(size))
    image = reader.read()
    if image.isNull():
        raise UserError(_DAMAGED)
    return image


def _fitted(size: QSize) -> QSize:
    if max(size.width(), size.height()) <= SIDE:
        return size
    return size.scaled(SIDE, SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))
