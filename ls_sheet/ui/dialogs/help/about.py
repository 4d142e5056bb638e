"""The About box."""

import platform

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QDialog, QWidget

from ls_sheet import __version__
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, button, column, icon_label, label, row
from ls_sheet.ui.widgets.dialogs import run_dialog
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr


def show_about(parent: QWidget | None) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("About ls-sheet"))
    logo = icon_label("ls-sheet", lines=4)
    paragraphs = (
        tr("A character sheet and dice roller for players and MJs. It never uses the network."),
        tr(
            "Its rules come from two French role-playing games: the dice rolls of Lights and Shadows, and the "
            "“Autres actions” of a science-fiction game. Both belong to their authors."
        ),
        tr("This program is unofficial: it is not published by those authors."),
        tr(
            "Made with Qt {qt} and PySide6 (LGPL v3), on Python {python}. The icons are from Lucide (ISC licence).",
            qt=qVersion(),
            python=platform.python_version(),
        ),
    )
    close = button(tr("Close"), dialog.accept)
    close.setDefault(True)
    text = column(
        label(f"ls-sheet {__version__}", "title"),
        *(label(paragraph, wrap=True) for paragraph in paragraphs),
        row(STRETCH, close),
        gap=MARGIN,
    )
    layout = row(logo, text, grow=text, gap=2 * MARGIN, margin=2 * MARGIN)
    layout.setAlignment(logo, Qt.AlignmentFlag.AlignTop)
    dialog.setLayout(layout)
    dialog.resize(em(34), layout.totalHeightForWidth(em(34)))
    run_dialog(dialog)
