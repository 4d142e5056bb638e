"""Fields for numbers. All read what is typed with `rules.typed_numbers`, and show the result before Enter."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.typed_numbers import NumberKind, is_move, is_unfinished, read_decimal, read_number
from ls_sheet.ui.widgets.basics import announce, icon_button, row, set_look
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, EntryField, TextField, is_leaving
from ls_sheet.ui.widgets.theme import em, follow_look, keep_size
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.numbers import decimal, signed

_FLASH_MS = 700
_STEPS = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 10, Qt.Key.Key_PageDown: -10}


def number_text(value: float, kind: NumberKind) -> str:
    return signed(int(value)) if kind.signed and value else decimal(value, kind.places)


def is_setting(text: str, kind: NumberKind, current: float) -> bool:
    # The minus sign that the field itself shows is part of the value, and not a move.
    return (current < 0 and text.startswith("−")) or not is_move(text, kind)


def typed_value(text: str, kind: NumberKind, current: float) -> float:
    """What `text` makes of `current`: an `int` unless the kind has decimals. Raises `UserError`."""
    if is_setting(text, kind, current) and is_move(text, kind):
        text = f"={text}"
    return read_decimal(text, kind, current) if kind.places else read_number(text, kind, int(current))


def result_preview(text: str, kind: NumberKind, current: float) -> str:
    """`9 → 15`, or nothing when the text is its own result or not finished. Raises `UserError`."""
    if is_unfinished(text):
        return ""
    result = number_text(typed_value(text, kind, current), kind)
    is_plain = result.replace("−", "-").lstrip("+") == text.strip().replace("−", "-").lstrip("+")
    return "" if is_plain else f"{number_text(current, kind)} → {result}"


class NumberField(EntryField):
    """A whole number. An `optional` one may be empty.

    In a form, `valueChanged` follows the typing. A field that shows a stored value is given to `store_with`
    instead: nothing is stored before Enter, and a value that arrives meanwhile leaves the typing alone.
    """

    valueChanged = Signal(object)

    def __init__(
        self,
        name: str,
        low: int = -MAX_NUMBER,
        high: int = MAX_NUMBER,
        *,
        sign: bool = False,
        optional: bool = False,
    ) -> None:
        super().__init__(name, "–" if optional else "")
        self.kind = NumberKind(low, high, sign)
        # The number that is being stored comes from an arrow or a button, and was not typed.
        self.is_stepping = False
        # It was typed as a value, and not as a move such as `+6`.
        self.is_setting = False
        self._optional = optional
        self._write: Callable[[int], object] | None = None
        # What the field held before the typing, and what the typing makes of it.
        self._held = self._number = None if optional else min(max(low, 0), high)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setText(self.resting_text())
        self.textEdited.connect(self._follow_typing)
        self.settled.connect(self._follow_typing)

    def store_with(self, write: Callable[[int], object]) -> None:
        """`write` takes each entered number, and may raise `UserError`. `show_number` brings it back."""
        self._write = write

    def number(self) -> int | None:
        return self._number

    def value(self) -> int:
        return self._number or 0

    def set_number(self, value: int | None) -> None:
        """As if it had been entered."""
        if self._write and value is not None:
            self._write(value)
        else:
            self._held = value
        self.give_up()

    def show_number(self, value: int | None) -> None:
        """Follow a value, with no signal."""
        if value == self._number:
            return
        width = self._wanted_width()
        self._held = self._number = value
        if self.is_typing and self._write:
            self.show_preview()
        elif self.is_typing:
            self.give_up()
        else:
            selected = self.hasSelectedText()
            self.setText(self.resting_text())
            if selected:
                self.selectAll()
        if self._wanted_width() != width:
            self.updateGeometry()

    def step(self, by: int) -> None:
        if self.enter():
            value = int(by > 0) if self._held is None else self._held + by
            self.is_stepping = True
            with suppress(UserError):
                self.set_number(max(self.kind.low, min(value, self.kind.high)))
            self.is_stepping = False

    def resting_text(self) -> str:
        return "" if self._held is None else number_text(self._held, self.kind)

    def preview(self, text: str) -> str:
        return result_preview(text, self.kind, self._held or 0)

    def store(self, text: str) -> None:
        self.is_setting = is_setting(text, self.kind, self._held or 0)
        try:
            self.set_number(self._read(text))
        finally:
            self.is_setting = False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(Qt.Key(event.key())):
            self.step(step)
        else:
            super().keyPressEvent(event)
        if (step or event.key() in ENTER_KEYS) and not self.is_typing:
            self.selectAll()  # The next thing typed is a new entry.

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self._select_unless_typing)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus() and event.angleDelta().y():
            self.step(1 if event.angleDelta().y() > 0 else -1)
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(self._wanted_width(), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("88") + 6, super().sizeHint().height())

    def _wanted_width(self) -> int:
        least = "88" if self.property("role") == "figure" else "−888"
        return max(map(self.fontMetrics().horizontalAdvance, (least, self.resting_text()))) + 14

    def _read(self, text: str) -> int | None:
        if self._optional and not text.strip() and (self._held is None or not self._write):
            return None
        return int(typed_value(text, self.kind, self._held or 0))

    def _follow_typing(self) -> None:
        number = self._held
        if self.is_typing and not self._write:
            with suppress(UserError):
                number = self._read(self.text())
        if number != self._number:
            self._number = number
            self.valueChanged.emit(number)

    def _select_unless_typing(self) -> None:
        if not self.is_typing:
            self.selectAll()


class TallyField(NumberField):
    """Wounds, money and the like. While a move is typed, Tab offers a line for its reason."""

    @cached_property
    def reason_field(self) -> TextField:
        field = TextField(tr("Reason"), tr("Tab: a reason, if you like"))
        field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        field.installEventFilter(self)
        self.hint.add(field)
        return field

    def reason(self) -> str:
        return "" if self.is_stepping else self.reason_field.text().strip()

    def preview(self, text: str) -> str:
        self.reason_field.show()
        if is_unfinished(text):
            return ""
        return f"{self.resting_text() or '–'} → {number_text(self._read(text) or 0, self.kind)}"

    def set_number(self, value: int | None) -> None:
        before = self.resting_text()
        super().set_number(value)
        move = f"{before or '–'} → {self.resting_text()}"
        announce(self, labelled(self.accessibleName(), move))

    def give_up(self) -> None:
        self.is_typing = False
        if self.reason_field.hasFocus():
            self.setFocus()
        self.reason_field.clear()
        super().give_up()

    def leave(self) -> None:
        if self.is_typing and not self.reason_field.hasFocus():
            super().leave()

    def focusNextPrevChild(self, next: bool) -> bool:
        if next and self.is_typing and self.reason_field.isVisible():
            self.reason_field.setFocus()
            return True
        return super().focusNextPrevChild(next)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in (*ENTER_KEYS, Qt.Key.Key_Escape, Qt.Key.Key_Tab):
                self.give_up() if event.key() == Qt.Key.Key_Escape else self.enter()
                self.selectAll()
                return True
        elif isinstance(event, QFocusEvent) and is_leaving(event) and not self.hasFocus():
            self.leave()
        return False


def _make_small(stepping: QToolButton) -> None:
    stepping.setIconSize(QSize(em(0.8), em(0.8)))
    stepping.setMinimumWidth(em(0.9))
    stepping.setMaximumSize(em(1.3), em(1.5))


class Stepper(QFrame):
    """A number between a minus and a plus button. The keyboard has the arrows instead."""

    def __init__(self, field: NumberField) -> None:
        super().__init__()
        self.field = field
        name = field.accessibleName()
        self.less = icon_button("minus", tr("Lower {name}", name=name), lambda: field.step(-1))
        self.more = icon_button("plus", tr("Raise {name}", name=name), lambda: field.step(1))
        for stepping in (self.less, self.more):
            stepping.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            stepping.setAutoRepeat(True)
            follow_look(stepping, partial(_make_small, stepping))
        self.setProperty("role", "stepper")
        self.setLayout(row(self.less, field, self.more, grow=field, gap=0))

    @classmethod
    def narrow(cls, field: NumberField) -> "Stepper":
        """One that keeps the width of a few digits, however much room its row has."""
        stepper = cls(field)
        keep_size(stepper.setFixedWidth, 5.8)
        return stepper

    def flash(self) -> None:
        """Draw the eye to a value that the program has just changed."""
        set_look(self, "flash", True)
        QTimer.singleShot(_FLASH_MS, self, lambda: set_look(self, "flash", False))
