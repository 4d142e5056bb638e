"""The Undo and Redo commands, which name the step that they would take."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.undo import UndoStack
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.ui.shell.commands import add_command, from_any_window
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import tr


class UndoCommands(QObject):
    def __init__(self, menu: QMenu, stack: UndoStack, secrecy: Secrecy) -> None:
        super().__init__(menu)
        self._stack, self._secrecy = stack, secrecy
        self._undo = add_command(menu, tr("Undo"), stack.undo, QKeySequence.StandardKey.Undo)
        self._redo = add_command(menu, tr("Redo"), stack.redo, QKeySequence.StandardKey.Redo, "Ctrl+Y")
        # A scene's rounds are steps too, and a scene has its own window.
        from_any_window(self._undo, self._redo)
        stack.changed.connect(self._show)
        secrecy.mask_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        undo, redo = self._stack.next_undo(), self._stack.next_redo()
        # A step may bear the name of a secret roll or state.
        undone, redone = (self._secrecy.shown_text(each.label) if each else "" for each in (undo, redo))
        self._undo.setText(literal(tr("Undo “{step}”", step=undone)) if undone else tr("Undo"))
        self._redo.setText(literal(tr("Redo “{step}”", step=redone)) if redone else tr("Redo"))
        self._undo.setEnabled(undo is not None)
        self._redo.setEnabled(redo is not None)
