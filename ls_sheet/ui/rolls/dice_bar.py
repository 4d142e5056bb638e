"""The button that rolls, and the field that asks for real dice one by one."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.dice.sources import FaceNeeded, parse_faces
from ls_sheet.messages import UserError
from ls_sheet.ui.rolls.face_prompt import face_request
from ls_sheet.ui.widgets.basics import (
    STRETCH,
    announce,
    button,
    check_box,
    column,
    frame,
    icon_button,
    label,
    row,
    show_text,
)
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField, enter_fields
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say_error, tr


class DiceBar(QWidget):
    """The Roll button, with its prompt for real dice.

    `perform` makes the roll with the given faces, and raises `FaceNeeded` for as long as they are too few.
    """

    def __init__(
        self, workspace: Workspace, text: str, perform: Callable[[Faces], object], *, bare: bool = False
    ) -> None:
        """A `bare` one only asks for faces, on behalf of other buttons that call `start`."""
        super().__init__()
        self._workspace, self._perform = workspace, perform
        self._faces: list[int] | None = None
        self.button = button(text or tr("Roll"), self.start, "primary", "dices")
        self.button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        tip = tr("Roll your own dice and type their faces. 00 counts as 100.")
        self.real = check_box(tr("Real dice"), tip, ticked=workspace.roller.real_dice)
        self.real.clicked.connect(workspace.roller.set_real_dice)
        workspace.roller.real_dice_changed.connect(self._follow_mode)
        self.prompt = label(role="strong", wrap=True)
        self.entry = TextField(tr("Face of the die"), tr("Face"))
        keep_size(self.entry.setFixedWidth, 5)
        self.entry.installEventFilter(self)
        enter = button(tr("OK"), self._take_entry)
        enter.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        give_up = icon_button("x", tr("Give up this roll"), self.cancel)
        self._asking = frame(
            row(self.prompt, self.entry, enter, give_up, grow=self.prompt, margin=4), "notice"
        )
        self.problem = label(role="error", wrap=True)
        # Every way of rolling says so, since a floating panel or a scene may cover the window's switch.
        self.secret_mark = label(tr("in secret"), "strong")
        workspace.secrecy.rolling_changed.connect(self._mark_secret)
        self.line = row(self.button, self.secret_mark, self.real, STRETCH, gap=10)
        line = frame(self.line)
        self.setLayout(column(line, self._asking, self.problem))
        line.setHidden(bare)
        self._mark_secret()
        self._follow_mode(workspace.roller.real_dice)

    @property
    def is_asking(self) -> bool:
        return self._faces is not None

    def set_ready(self, ready: bool) -> None:
        """The bar itself holds the focus while there is nothing to roll, so that one Space too many does nothing."""
        if not ready and self.button.hasFocus():
            self.setFocus()
        self.button.setEnabled(ready)
        if ready and self.hasFocus():
            self.button.setFocus()

    def start(self) -> None:
        form = self.parentWidget()
        # A number that its field refuses must not be rolled as the one before it.
        if (form and not enter_fields(form)) or not self.button.isEnabled():
            return
        if self.is_asking and self.entry.text().strip():
            self._take_entry()
        else:
            self._attempt([] if self._workspace.roller.real_dice else None)

    def start_face(self, digit: str) -> None:
        """Begin a roll with real dice, whose first face starts with `digit`."""
        if self.button.isEnabled():
            self._attempt([])
            self.entry.insert(digit if self.is_asking else "")

    def cancel(self) -> None:
        if self.entry.hasFocus():
            (self.button if self.button.isEnabled() else self).setFocus()
        self._faces = None
        self.entry.clear()
        self._asking.hide()
        self.problem.hide()

    def eventFilter(self, watched: object, event: object) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QKeyEvent.Type.KeyPress:
            if event.key() in ENTER_KEYS:
                self._take_entry()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.cancel()
                return True
        return False

    def _mark_secret(self) -> None:
        self.secret_mark.setVisible(self._workspace.secrecy.rolls_are_secret)

    def _follow_mode(self, real: bool) -> None:
        self.real.setChecked(real)
        self.real.setText(
            tr("Real dice (players)") if self._workspace.roller.players_only else tr("Real dice")
        )
        self.cancel()

    def _take_entry(self) -> None:
        try:
            faces = parse_faces(self.entry.text())
        except UserError as error:
            self._refuse(error)
        else:
            self._attempt([*(self._faces or ()), *faces])

    def _attempt(self, faces: list[int] | None) -> None:
        try:
            self._perform(faces)
        except FaceNeeded as needed:
            self._ask(faces or [], needed)
        except UserError as error:
            self._refuse(error)
        else:
            self.cancel()

    def _ask(self, faces: list[int], needed: FaceNeeded) -> None:
        self._faces = faces
        prompt = face_request(needed)
        if faces:
            prompt = tr("After {faces}. {request}", faces=tuple(faces[-8:]), request=prompt)
        self.prompt.setText(prompt)
        self.problem.hide()
        self._asking.show()
        self.entry.clear()
        self.entry.setFocus()
        announce(self, prompt)

    def _refuse(self, error: UserError) -> None:
        show_text(self.problem, say_error(error))
        self.entry.selectAll()
        announce(self, self.problem.text())
