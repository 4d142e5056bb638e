"""Giving a sheet its portrait, from a file or from the clipboard."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError
from ls_sheet.ui.widgets.background import Background
from ls_sheet.wording.language import say_error, tr

# Every build reads these.
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff")
# These may be refused, but then as pictures, and not as damaged sheets.
_OTHER_PICTURES = (".heic", ".heif", ".avif", ".svg")


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in PICTURE_SUFFIXES + _OTHER_PICTURES


def set_portrait(document: SheetDocument, path: Path) -> None:
    from ls_sheet.ui.widgets.pictures import portrait_from_file

    _bring_in(document, partial(portrait_from_file, path))


def clipboard_has_picture() -> bool:
    data = QGuiApplication.clipboard().mimeData()
    return bool(data) and (data.hasImage() or _copied_file() is not None)


def paste_portrait(document: SheetDocument) -> None:
    """A copied file comes first, because some systems offer its icon as the clipboard's picture."""
    from ls_sheet.ui.widgets.pictures import portrait_from_image

    if path := _copied_file():
        set_portrait(document, path)
    elif clipboard_has_picture():
        _bring_in(document, partial(portrait_from_image, QGuiApplication.clipboard().image()))
    else:
        document.refused.emit(tr("There is no picture to paste. Copy one first."))


def _copied_file() -> Path | None:
    data = QGuiApplication.clipboard().mimeData()
    paths = (Path(url.toLocalFile()) for url in (data.urls() if data else ()) if url.isLocalFile())
    return next(filter(is_picture, paths), None)


class _Arrival(Background):
    """The decoding of a portrait, on a second thread since a large photo takes about a second."""

    def __init__(self, document: SheetDocument) -> None:
        super().__init__(document)
        self._document = document
        self.done.connect(self._store)

    def _store(self, portrait: str | UserError) -> None:
        if isinstance(portrait, UserError):
            self._document.refused.emit(say_error(portrait))
        else:
            self._document.edit(tr("Portrait"), lambda sheet: replace(sheet, portrait=portrait))


def _bring_in(document: SheetDocument, job: Callable[[], str]) -> None:
    (document.findChild(_Arrival) or _Arrival(document)).start(job)
