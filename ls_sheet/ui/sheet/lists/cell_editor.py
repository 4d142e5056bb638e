"""The field that opens over a cell. It follows its entry by key, and stores nothing before it is entered."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.rules.typed_numbers import is_unfinished
from ls_sheet.text import tidy_name
from ls_sheet.ui.sheet.lists.section import Cell
from ls_sheet.ui.widgets.number_fields import number_text, result_preview, typed_value
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField, is_leaving

_ROW_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class CellEditor(EntryField):
    # Editing is over. The arguments say how many cells, and how many rows, to go on by.
    finished = Signal(int, int)
    # The click that opened it was the first half of a double click.
    double_clicked = Signal()

    def __init__(
        self,
        parent: QWidget,
        name: str,
        cell: Cell,
        write: Callable[[Any], object],
        foresee: Callable[[Any], str],
    ) -> None:
        """`write` stores a value, and `foresee` says what else storing it would change. Both may refuse it."""
        super().__init__(name)
        self._cell, self._write, self._foresee = cell, write, foresee
        self._opened = time.monotonic()
        # Enter goes on to the next cell.
        self.runs_on = False
        self.setParent(parent)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter if cell.kind else Qt.AlignmentFlag.AlignLeft)
        self.setText(self.resting_text())
        self.selectAll()

    def follow(self, cell: Cell) -> None:
        """Take the cell as it now is. A typed move applies to that value."""
        if cell != self._cell:
            self._cell = cell
            if self.is_typing:
                self.show_preview()
            else:
                self.setText(self.resting_text())
                self.selectAll()

    def resting_text(self) -> str:
        kind, value = self._cell.kind, self._cell.value
        return number_text(float(value or 0), kind) if kind else str(value)

    def preview(self, text: str) -> str:
        kind = self._cell.kind
        if not kind or is_unfinished(text):
            return ""
        lines = (result_preview(text, kind, float(self._cell.value or 0)), self._foresee(self._read(text)))
        return "\n".join(filter(None, lines))

    def store(self, text: str) -> None:
        self._write(self._read(text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key == Qt.Key.Key_Escape:
            self.give_up()
            self.finished.emit(0, 0)
        elif key not in (*ENTER_KEYS, *_ROW_STEPS):
            super().keyPressEvent(event)
        elif self.enter():
            self.finished.emit(int(self.runs_on and key in ENTER_KEYS), _ROW_STEPS.get(key, 0))
        event.accept()  # The list must not take a key that the field had no use for.

    def focusNextPrevChild(self, next: bool) -> bool:
        if self.enter():
            self.finished.emit(1 if next else -1, 0)
        return True

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if is_leaving(event):
            self.finished.emit(0, 0)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if time.monotonic() - self._opened < QApplication.doubleClickInterval() / 1000:
            self.finished.emit(0, 0)
            self.double_clicked.emit()
        else:
            super().mouseDoubleClickEvent(event)

    def _read(self, text: str) -> str | float:
        kind = self._cell.kind
        return typed_value(text, kind, float(self._cell.value or 0)) if kind else tidy_name(text)
