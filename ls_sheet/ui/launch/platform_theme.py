"""Which of Qt's platform themes to ask for. The theme decides whose file dialog the user gets."""

import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo


def platform_theme_arguments() -> tuple[str, ...]:
    """On a Linux desktop, the XDG portal's theme, which shows the desktop's own file dialog.

    Qt takes it by itself only inside a Flatpak or a Snap. Where no portal answers, it shows Qt's dialog.
    """
    if sys.platform != "linux" or not os.environ.get("XDG_CURRENT_DESKTOP"):
        return ()
    # Distributions set this to a theme of their own Qt, such as qt6ct, which ours cannot load.
    wanted = os.environ.get("QT_QPA_PLATFORMTHEME")
    themes = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platformthemes")
    if wanted and (themes / f"libq{wanted}.so").exists():
        return ()
    return "-platformtheme", "xdgdesktopportal"
