"""The icon and the version details, in the form that each system wants."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from ls_sheet import __version__
from ls_sheet.resources import resource

_ICO_SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
_PAPER = "#f1ece1"
_FRENCH, _UNICODE = 0x040C, 1200

MACOS_PROPERTIES = {
    "CFBundleShortVersionString": __version__,
    "CFBundleVersion": __version__,
    # What Qt's libraries were built for. An older system then says so, instead of closing the program.
    "LSMinimumSystemVersion": "14.4",
    # Without these, the system's own dialogs and menus stay in English.
    "CFBundleLocalizations": ["fr", "en"],
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    # The Finder then sends file-open events, without making ls-sheet the owner of every JSON file.
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "ls-sheet",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": ["public.json", "public.folder"],
        }
    ],
}


def write_icon(folder: Path, platform: str) -> Path | None:
    """Linux takes the SVG as it is. Qt's own writers would put a single size in the file."""
    if platform == "linux":
        return None
    path = folder / ("ls-sheet.ico" if platform == "win32" else "ls-sheet.icns")
    path.write_bytes(_ico() if platform == "win32" else _icns())
    return path


def write_installer_panel(folder: Path) -> Path:
    """The picture beside the installer's first and last pages, at the size that NSIS wants."""
    image = QImage(164, 314, QImage.Format.Format_RGB32)
    image.fill(_PAPER)
    _draw_icon(image, QRectF(22, 40, 120, 120))
    path = folder / "installer.bmp"
    image.save(str(path))
    return path


def windows_version(file_name: str) -> object:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")[:3]), 0)
    details = {
        "FileDescription": "ls-sheet",
        "FileVersion": __version__,
        "InternalName": "ls-sheet",
        "OriginalFilename": file_name,
        "ProductName": "ls-sheet",
        "ProductVersion": __version__,
    }
    table = info.StringTable(
        f"{_FRENCH:04X}{_UNICODE:04X}", [info.StringStruct(*each) for each in details.items()]
    )
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table]),
            info.VarFileInfo([info.VarStruct("Translation", [_FRENCH, _UNICODE])]),
        ],
    )


def _draw_icon(image: QImage, place: QRectF) -> None:
    with QPainter(image) as painter:
        QSvgRenderer(resource("icons", "ls-sheet.svg").read_bytes()).render(painter, place)


def _png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    _draw_icon(image, QRectF(image.rect()))
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def _ico() -> bytes:
    directory, pictures = struct.pack("<3H", 0, 1, len(_ICO_SIDES)), b""
    start = len(directory) + 16 * len(_ICO_SIDES)
    for side in _ICO_SIDES:
        png = _png(side)
        # A side takes one byte, in which 0 means 256.
        directory += struct.pack("<2B2x2H2I", side % 256, side % 256, 1, 32, len(png), start + len(pictures))
        pictures += png
    return directory + pictures


def _icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(data)) + data

    return block(b"icns", b"".join(block(kind, _png(side)) for kind, side in _ICNS_SIDES.items()))
