"""Laid-out pages onto a PDF or a printer."""

from collections.abc import Sequence

import shiboken6
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QWidget

from ls_sheet.ui.printing.ink import PAGE_HEIGHT, PAGE_WIDTH, Page
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import one_line

_A4 = QPageSize.PageSizeId.A4
# One dot is then one of the layout's tenths of a millimetre.
_DOTS_PER_INCH = 254


def paint_pages(pages: Sequence[Page], device: QPagedPaintDevice) -> None:
    """On other paper than A4, each page is scaled to fit and centred."""
    painter = QPainter()
    if not painter.begin(device):
        return
    try:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        scale = min(device.width() / PAGE_WIDTH, device.height() / PAGE_HEIGHT)
        painter.translate((device.width() - PAGE_WIDTH * scale) / 2, 0)
        painter.scale(scale, scale)
        for index, page in enumerate(pages):
            if index:
                device.newPage()
            for mark in page:
                mark.paint(painter)
    finally:
        painter.end()


def pdf_bytes(pages: Sequence[Page], title: str) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(one_line(title))
    writer.setCreator("ls-sheet")
    writer.setResolution(_DOTS_PER_INCH)
    writer.setPageLayout(QPageLayout(QPageSize(_A4), QPageLayout.Orientation.Portrait, QMarginsF()))
    paint_pages(pages, writer)
    return bytes(buffer.data().data())


def print_pages(pages: Sequence[Page], printer: QPrinter) -> None:
    """Only the pages that the print dialog asked for."""
    ranges = printer.pageRanges()
    chosen = [page for count, page in enumerate(pages, 1) if ranges.isEmpty() or ranges.contains(count)]
    # The pages have margins of their own.
    printer.setFullPage(True)
    paint_pages(chosen or pages, printer)


def preview(parent: QWidget | None, pages: Sequence[Page], title: str) -> None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(_A4))
    printer.setDocName(one_line(title))
    dialog = QPrintPreviewDialog(printer, parent)
    dialog.setWindowTitle(tr("Print preview – {name}", name=one_line(title)))
    dialog.paintRequested.connect(lambda device: print_pages(pages, device))
    # The theme pads both a combo box and a text field, which together would clip the zoom.
    dialog.setStyleSheet("QComboBox QLineEdit { padding: 0; border: none; }")
    room = dialog.screen().availableGeometry()
    dialog.resize(min(room.width(), room.height() * 6 // 5), room.height() * 9 // 10)
    dialog.exec()
    # The dialog only borrows the printer, so it has to go first.
    shiboken6.delete(dialog)
