"""The top of the sheet: portrait, name, moral, states and the five bonuses."""

from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules import edits
from ls_sheet.rules.character import BONUSES, Character, State, StateKind
from ls_sheet.rules.states import STATES, has_state, new_state, with_states
from ls_sheet.ui.sheet.binding import Binding, bind_field
from ls_sheet.ui.sheet.portrait import PORTRAIT_LINES, Portrait
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    column,
    frame,
    label,
    menu_button,
    plain_tip,
    row,
)
from ls_sheet.ui.widgets.fields import NumberField, Stepper, TextField
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import colour, em
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.states import state_effect, state_label


class _Gauge(QWidget):
    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self._document = document
        self._moral = document.value.moral
        document.changed.connect(self._follow)

    def _follow(self) -> None:
        if self._document.value.moral != self._moral:
            self._moral = self._document.value.moral
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        thickness = em(0.5)
        track = QRectF(0, (self.height() - thickness) / 2, self.width(), thickness)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for ink, share in (("line", 1.0), ("accent", self._moral / 100)):
                painter.setBrush(colour(ink))
                painter.drawRoundedRect(
                    track.adjusted(0, 0, (share - 1) * track.width(), 0), thickness / 2, thickness / 2
                )


class StateChips(Flow):
    """A chip for each temporary state, which a click removes."""

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__(gap=4)
        self._document, self._secrecy = document, workspace.secrecy
        self._states: tuple[State, ...] | None = None
        self.add_button = menu_button(tr("States"), self._fill_menu, "flat")
        self.next_button = button(tr("Next turn"), workspace.next_turn, "flat", "skip-forward")
        self.next_button.setToolTip(tr("Moves the temporary states on."))
        document.changed.connect(self._follow)
        self._secrecy.mask_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        if (states := self._secrecy.shown_states(self._document.value.states)) != self._states:
            self._states = states
            self.chips = [self._chip(state) for state in self._states]
            self.set_widgets([*self.chips, self.add_button, self.next_button])

    def _chip(self, state: State) -> QWidget:
        role = "chip" if STATES[state.kind].helpful else "warning-chip"
        chip = button(state_label(state), partial(self._toggle, state.kind), role, "x")
        chip.setAccessibleName(tr("Remove {name}", name=state_label(state)))
        chip.setToolTip(plain_tip(state_effect(state)))
        return chip

    def _fill_menu(self, menu: QMenu) -> None:
        for kind, rule in STATES.items():
            present = has_state(self._secrecy.shown_sheet(self._document.value), kind)
            # A streak has a figure, which only its scene can give.
            if kind != "terror_streak" or present:
                action = menu.addAction(say(rule.label), partial(self._toggle, kind))
                action.setCheckable(True)
                action.setChecked(present)
                action.setToolTip(plain_tip(say(rule.effect)))

    def _toggle(self, kind: StateKind) -> None:
        def change(sheet: Character) -> Character:
            return (
                with_states(sheet, lost=[kind])
                if has_state(sheet, kind)
                else with_states(sheet, [new_state(kind)])
            )

        self._document.edit(say(STATES[kind].label), change)


class SheetHeader(QWidget):
    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self.portrait = Portrait(document)
        self.name = TextField(tr("Name"), tr("Name"))
        self.name.setProperty("role", "title")
        bind_field(document, self.name, "name")
        self.moral = NumberField(tr("Moral"), 0, 100)
        bind_field(document, self.moral, "moral")
        self.states = StateChips(document, workspace)
        self.bonuses = {key: NumberField(say(text), sign=True) for key, text in BONUSES.items()}
        gauge = _Gauge(document)
        moral = row(label(tr("Moral"), "muted"), gauge, Stepper(self.moral), grow=gauge)
        moral.setContentsMargins(4, 0, 0, 0)
        self._identity = identity = column(self.name, moral, self.states, STRETCH, gap=3)
        top = row(self.portrait, identity, grow=identity, gap=MARGIN)
        top.setAlignment(self.portrait, Qt.AlignmentFlag.AlignTop)
        self._column = column(top, row(*(self._tile(document, key) for key in BONUSES), gap=4))
        self._narrow = False
        self.setLayout(self._column)

    def set_narrow(self, narrow: bool) -> None:
        """Where room is short, the portrait shrinks and the states take the whole width under it."""
        if narrow != self._narrow:
            self._narrow = narrow
            self.portrait.set_lines(3.8 if narrow else PORTRAIT_LINES)
            (self._identity if narrow else self._column).removeWidget(self.states)
            if narrow:
                self._column.insertWidget(1, self.states)
            else:
                self._identity.insertWidget(2, self.states)

    def _tile(self, document: SheetDocument, key: str) -> QWidget:
        field = self.bonuses[key]
        field.setProperty("role", "figure")
        Binding(
            document,
            field,
            lambda sheet: sheet.bonus(key),
            lambda sheet, value: edits.with_bonus(sheet, key, value),
        )
        caption = label(field.accessibleName(), "caption")
        caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return frame(column(caption, field, gap=0, margin=3), "inset")
