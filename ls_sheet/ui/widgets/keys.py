"""The keys that a Mac lacks, or keeps for itself."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

IS_MAC = sys.platform == "darwin"


def is_delete_key(event: QKeyEvent) -> bool:
    """The delete key of a Mac sends Backspace."""
    return event.key() == Qt.Key.Key_Delete or (IS_MAC and event.key() == Qt.Key.Key_Backspace)


def key_sequence(keys: str) -> QKeySequence:
    """On a Mac, Qt's Ctrl is Command, and Command+Tab switches programs. Qt calls the Control key Meta."""
    if IS_MAC:
        keys = keys.replace("Ctrl", "Meta") if keys.endswith("+Tab") else {"Del": "Backspace"}.get(keys, keys)
    return QKeySequence(keys)
