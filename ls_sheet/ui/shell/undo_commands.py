"""The Undo and Redo commands, which name the step that they would take."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.undo import Step
from ls_sheet.app.rolling.roller import RollResult
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.shell.commands import add_command, from_any_window
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import literal
from ls_sheet.wording.language import tr

_OFFER = "undo after a roll"


class UndoCommands(QObject):
    """The Edit menu's Undo and Redo.

    Undo never takes a roll back. Just after one, it says what it undid, and offers to withdraw the roll.
    """

    def __init__(self, menu: QMenu, workspace: Workspace, banners: Banners) -> None:
        super().__init__(menu)
        stack, secrecy = workspace.undo_stack, workspace.secrecy
        self._stack, self._secrecy, self._workspace, self._banners = stack, secrecy, workspace, banners
        # The ids of the latest rolls, and the step that was the latest when they were made.
        self._rolled: list[str] = []
        self._step_at_roll: Step | None = None
        workspace.roller.rolled.connect(self._note_roll)
        self._undo = add_command(menu, tr("Undo"), self._undo_step, QKeySequence.StandardKey.Undo)
        self._redo = add_command(menu, tr("Redo"), stack.redo, QKeySequence.StandardKey.Redo, "Ctrl+Y")
        # A scene's rounds are steps too, and a scene has its own window.
        from_any_window(self._undo, self._redo)
        stack.changed.connect(self._show)
        secrecy.mask_changed.connect(self._show)
        self._show()

    @property
    def _follows_roll(self) -> bool:
        return bool(self._rolled) and self._stack.next_undo() is self._step_at_roll

    def _note_roll(self, results: list[RollResult]) -> None:
        self._rolled, self._step_at_roll = [each.roll.id for each in results], self._stack.next_undo()
        self._show()

    def _undo_step(self) -> None:
        step, rolled = self._stack.next_undo(), self._rolled if self._follows_roll else []
        self._rolled = []
        self._stack.undo()
        self._show()

        def withdraw() -> None:
            if step:
                self._stack.redo()
            self._workspace.chronicle.set_withdrawn(rolled, True)

        if any(not roll.withdrawn for roll in self._workspace.journal.find(rolled).values()):
            done = tr("The last edit is undone.") if step else ""
            if step and (label := self._secrecy.shown_text(step.label)):
                done = tr("Undone: “{step}”.", step=label)
            offer = tr("Withdraw the roll instead") if step else tr("Withdraw the roll")
            text = f"{done} {tr('The last roll still stands.')}".strip()
            self._banners.post(_OFFER, text, [(offer, withdraw)], serious=False, closable=True)

    def _show(self) -> None:
        self._banners.withdraw(_OFFER)
        undo, redo = self._stack.next_undo(), self._stack.next_redo()
        # A step may bear the name of a secret roll or state.
        undone, redone = (self._secrecy.shown_text(each.label) if each else "" for each in (undo, redo))
        self._undo.setText(literal(tr("Undo “{step}”", step=undone)) if undone else tr("Undo"))
        self._redo.setText(literal(tr("Redo “{step}”", step=redone)) if redone else tr("Redo"))
        self._undo.setEnabled(undo is not None or self._follows_roll)
        self._redo.setEnabled(redo is not None)
