"""Sheets for the player's window, from a post, a stat block or a table."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.rules.character import Character
from ls_sheet.ui.importing.preview import preview_import


def imported_sheets(parent: QWidget, path: Path | None) -> list[Character]:
    """From a file, or else from the clipboard. Empty unless the user accepts the preview."""
    preview = preview_import(parent, path)
    return [each.sheet(kind="player") for each in preview.imported()] if preview else []
