"""A roll that the MJ asks of a player: what for, her odds, and the button that answers."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QFrame

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.player import PlayerSeat
from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.rolls import cautions
from ls_sheet.rules.remote.calls import Call
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.preview import Preview
from ls_sheet.ui.widgets.basics import GAP, announce, column, icon_button, label, row, show_text
from ls_sheet.wording.language import say_error, tr, trn
from ls_sheet.wording.remote import call_title

Asking = tuple[PlayerSeat, SheetDocument, Call]


class CallCard(QFrame):
    """The oldest request that waits for this player.

    It never takes the focus: she may be typing, and Enter must not roll for her.
    """

    # The result of her answer.
    answered = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._asking: Asking | None = None
        self.title, self.context = label(role="strong", wrap=True), label(wrap=True)
        self.note = label(role="muted", wrap=True)
        self.preview = Preview()
        self.dice_bar = DiceBar(workspace, tr("Roll"), self._answer)
        self.decline = icon_button("x", tr("Leave this roll to the MJ"), self._decline)
        self.setProperty("role", "notice")
        heading = row(self.title, self.decline, grow=self.title)
        self.setLayout(
            column(heading, self.context, self.preview, self.note, self.dice_bar, gap=2, margin=GAP)
        )
        self.hide()

    def show_calls(self, waiting: list[Asking]) -> None:
        """The oldest of them."""
        before, self._asking = self._asking, next(iter(waiting), None)
        self.setVisible(bool(waiting))
        if not self._asking:
            return
        seat, document, call = self._asking
        request, subject = seat.request(document, call), ""
        try:
            plan = self._workspace.roller.plan(request)
        except UserError as error:
            self.preview.show_note(say_error(error))
            self.dice_bar.set_ready(False)
        else:
            subject = plan.subject
            self.preview.show_plan(plan, cautions(document.value, plan))
            # Totals that nothing judges here are no odds, and would crowd the sheet out.
            self.preview.totals.hide()
            self.dice_bar.set_ready(True)
        roll = call_title(call, subject, request.given)
        self.title.setText(tr("The MJ asks {name} for: {roll}", name=shorten(document.name), roll=roll))
        show_text(self.context, tr("“{text}”", text=call.context) if call.context else "")
        notes = [tr("The MJ has the other figures, and gives the result.")] if call.judged else []
        if more := len(waiting) - 1:
            notes.append(trn("{count} more request follows.", "{count} more requests follow.", more))
        show_text(self.note, " ".join(notes))
        if not before or (before[1], before[2].id) != (document, call.id):
            self.dice_bar.cancel()
            announce(self, f"{self.title.text()} {self.context.text()}")
            QApplication.alert(self.window())

    def _answer(self, faces: Faces) -> None:
        if self._asking:
            seat, document, call = self._asking
            self.answered.emit(seat.answer(document, call, faces))

    def _decline(self) -> None:
        if self._asking:
            seat, document, call = self._asking
            seat.decline(document, call)
