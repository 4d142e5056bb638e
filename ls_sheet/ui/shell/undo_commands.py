"""The Undo and Redo commands, which name the step that they would take."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.app.undo import UndoStack
from ls_sheet.ui.shell.commands import add_command, from_any_window
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import tr


class UndoCommands(QObject):
    def __init__(self, menu: QMenu, stack: UndoStack) -> None:
        super().__init__(menu)
        self._stack = stack
        self._undo = add_command(menu, tr("Undo"), stack.undo, QKeySequence.StandardKey.Undo)
        self._redo = add_command(menu, tr("Redo"), stack.redo, QKeySequence.StandardKey.Redo, "Ctrl+Y")
        # A scene's rounds are steps too, and a scene has its own window.
        from_any_window(self._undo, self._redo)
        stack.changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        undo, redo = self._stack.next_undo(), self._stack.next_redo()
        self._undo.setText(literal(tr("Undo “{step}”", step=undo.label)) if undo else tr("Undo"))
        self._redo.setText(literal(tr("Redo “{step}”", step=redo.label)) if redo else tr("Redo"))
        self._undo.setEnabled(undo is not None)
        self._redo.setEnabled(redo is not None)
