"""The menu commands that open the journal's window and copy from it."""

from PySide6.QtWidgets import QMenu

from ls_sheet.ui.journal.commands import NEXT_PART_KEY, ClipboardLink
from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.wording.language import tr


def add_journal_commands(window: MainWindow, menu: QMenu) -> None:
    def show_progress() -> None:
        """An MJ sees the whole party's, and a player her character's."""
        own = None if window.workspace.is_campaign else window.document
        window.side_dialogs.show_progress(own.name if own else "")

    posting = window.workspace.posting
    ClipboardLink(posting, window.banners)
    add_command(menu, tr("Whole journal…"), window.side_dialogs.browse_journal, "Ctrl+J")
    add_command(
        menu,
        tr("Recap of the evening…"),
        lambda: window.side_dialogs.browse_journal().show_recap(),
        "Ctrl+Shift+J",
    )
    add_command(menu, tr("Progress by evening…"), show_progress)
    add_command(menu, tr("Copy the last roll"), posting.copy_last_roll, "Ctrl+Shift+C")
    add_command(menu, tr("Copy the next part"), posting.copy_next_part, NEXT_PART_KEY)
