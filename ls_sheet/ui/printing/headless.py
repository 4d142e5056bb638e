"""Enough of Qt to lay out text where there is no display."""

import os
import sys
from functools import cache
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from ls_sheet.messages import UserError, msg


@cache
def _application() -> QCoreApplication:
    if sys.platform == "win32":
        # Windows' own platform needs no screen. The offscreen one, if asked for, knows of no font.
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")))
        return QApplication(["ls-sheet"])
    # GTK's theme would end the process for want of a display.
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    return QApplication(["ls-sheet", "-platform", "offscreen"])


def require_text() -> None:
    """Start Qt if no window did, and refuse to write a PDF of empty boxes."""
    if QCoreApplication.instance() is None:
        _application()
    if not QFontDatabase.families():
        raise UserError(msg("This system has no font to write a PDF with. Install one, such as DejaVu Sans."))
