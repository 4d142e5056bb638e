"""The dialog that says what a rest will restore to each sheet, and then takes it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.rests import nothing_restored, restored, take_rest
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.face_prompt import with_faces
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    check_box,
    column,
    label,
    literal,
    scrolled,
    show_text,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.wording.language import say, say_error, tr


class RestDialog(FormDialog):
    """A rest for one sheet, or for a party in which whoever keeps watch is unticked."""

    def __init__(self, parent: QWidget, workspace: Workspace, documents: Sequence[SheetDocument]) -> None:
        super().__init__(parent, tr("Rest"), tr("Take the rest"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._documents = workspace, documents
        self._rests = workspace.rules_for(*documents[:1]).rests
        self.choice = ComboBox(tr("Rest"))
        self.choice.set_choices([(str(at), say(each.title)) for at, each in enumerate(self._rests)])
        self.choice.currentIndexChanged.connect(self._show_restored)
        self.ticks: list[QCheckBox] = [
            check_box(literal(shorten(each.name)), ticked=True) for each in documents
        ]
        self.lines = [label(wrap=True) for _ in documents]
        grid = QGridLayout()
        grid.setHorizontalSpacing(MARGIN)
        grid.setColumnStretch(1, 1)
        for at, (tick, line) in enumerate(zip(self.ticks, self.lines, strict=True)):
            grid.addWidget(tick, at, 0, Qt.AlignmentFlag.AlignTop)
            grid.addWidget(line, at, 1)
            if len(documents) == 1:
                tick.hide()
            documents[at].changed.connect(self._show_restored)
        self.problem = label(role="error", wrap=True)
        note = label(
            tr("The house rules say what a rest does. Click a counter's name to have rest refill it."),
            "muted",
            wrap=True,
        )
        title, body = label(say(self._rests[0].title), "strong"), scrolled(column(grid, STRETCH))
        self.lay_out(title, self.choice, body, note, self.problem)
        (title if self._rests[1:] else self.choice).hide()
        self._show_restored()
        self.go.setFocus()
        fit_screen(self, 34, 11 + 1.6 * min(len(documents), 12))

    def accept(self) -> None:
        still_open = self._workspace.characters.documents
        resting = [
            each
            for each, tick in zip(self._documents, self.ticks, strict=True)
            if tick.isChecked() and each in still_open
        ]
        roller, rest = self._workspace.roller, self._rests[self.choice.currentIndex()]
        try:
            if with_faces(self, roller, partial(take_rest, roller, rest, resting)):
                super().accept()
        except UserError as error:
            show_text(self.problem, say_error(error))

    def _show_restored(self) -> None:
        if self._workspace.undo_stack.gesture.puts_off(self._show_restored):
            return
        self.problem.hide()
        rest, secrecy = self._rests[self.choice.currentIndex()], self._workspace.secrecy
        for document, line in zip(self._documents, self.lines, strict=True):
            try:
                parts = restored(rest, secrecy.shown_sheet(document.value))
            except UserError as error:
                parts = [say_error(error)]
            line.setText("  ·  ".join(parts) or nothing_restored([document.value]))
