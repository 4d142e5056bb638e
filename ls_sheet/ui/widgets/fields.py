"""Input controls. None changes under a passing wheel, and numbers read the same in every locale."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFrame,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QToolTip,
    QWidget,
)

from ls_sheet.records import MAX_NAME, MAX_NUMBER
from ls_sheet.text import plain_signs, shorten, whole_number
from ls_sheet.ui.widgets.basics import button, icon_button, plain_tip, row, set_look
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, signed

_FLASH_MS = 700
Choices = Sequence[tuple[str, str]]


class _ShortcutPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier == Qt.KeyboardModifier.ControlModifier
            and Qt.Key.Key_A < event.key() <= Qt.Key.Key_Z
            and event.key() not in (Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X)
        )


def share_shortcuts(widget: QWidget) -> None:
    """Leave Ctrl and a letter to the window. A text field would take Undo, and on Linux Ctrl+D, E and K."""
    widget.installEventFilter(_ShortcutPasser(widget))


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", limit: int = MAX_NAME) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(limit)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        share_shortcuts(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.TabFocusReason):
            self.setCursorPosition(0)  # A long text then shows its start.

    def show_text(self, text: str) -> None:
        """Follow a value without disturbing someone who is typing it."""
        if self.text().strip() != text:
            self.setText(text)
            self.setCursorPosition(0)


class TextArea(QPlainTextEdit):
    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setUndoRedoEnabled(False)
        share_shortcuts(self)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str) -> None:
        if self.text() != text:
            with QSignalBlocker(self):
                self.setPlainText(text)


class NumberField(QSpinBox):
    """A whole number. An `optional` one may be empty, which it stores as one under its range."""

    def __init__(
        self,
        name: str,
        low: int = -MAX_NUMBER,
        high: int = MAX_NUMBER,
        *,
        sign: bool = False,
        optional: bool = False,
    ) -> None:
        super().__init__()
        self._low, self._sign, self._optional = low, sign, optional
        self.setAccessibleName(name)
        self.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setRange(low - optional, high)
        self.set_number(None if optional else max(low, 0))
        self.lineEdit().setAcceptDrops(False)
        self.lineEdit().textEdited.connect(self._explain_range)
        if optional:
            self.lineEdit().setPlaceholderText("–")
        share_shortcuts(self)

    def number(self) -> int | None:
        return self.value() if self.value() >= self._low else None

    def set_number(self, value: int | None) -> None:
        self.setValue(self.minimum() if value is None else value)

    def show_number(self, value: int | None) -> None:
        """Follow a value, with no signal, and without disturbing someone who is typing it."""
        if value != self.number():
            with QSignalBlocker(self):
                self.set_number(value)

    def textFromValue(self, value: int) -> str:
        return "" if value < self._low else signed(value) if self._sign and value else number(value)

    def valueFromText(self, text: str) -> int:
        value = whole_number(text)
        if value is None:
            return self.minimum() if self._optional else self.value()
        return max(self._low, min(value, self.maximum()))

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if whole_number(text) is not None or (self._optional and not text.strip()):
            return QValidator.State.Acceptable, text, position
        unfinished = plain_signs(text).strip() in ("", "+", "-")
        return QValidator.State.Intermediate if unfinished else QValidator.State.Invalid, text, position

    def _explain_range(self, text: str) -> None:
        value = whole_number(text)
        if value is not None and not self._low <= value <= self.maximum():
            bounds = tr("From {low} to {high}", low=number(self._low), high=number(self.maximum()))
            QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), bounds, self)

    def stepBy(self, steps: int) -> None:
        if self.number() is None:
            self.setValue(max(self._low, min(int(steps > 0), self.maximum())))
        else:
            super().stepBy(steps)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("−888") + 10, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("88") + 6, super().sizeHint().height())


class Stepper(QFrame):
    """A number between a minus and a plus button. The keyboard has the arrows instead."""

    def __init__(self, field: NumberField) -> None:
        super().__init__()
        self.field = field
        name = field.accessibleName()
        self.less = icon_button("minus", tr("Lower {name}", name=name), lambda: self._step(-1))
        self.more = icon_button("plus", tr("Raise {name}", name=name), lambda: self._step(1))
        for stepping in (self.less, self.more):
            stepping.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            stepping.setAutoRepeat(True)
            stepping.setIconSize(QSize(em(0.8), em(0.8)))
            stepping.setFixedSize(em(1.3), em(1.5))
        self.setProperty("role", "stepper")
        self.setLayout(row(self.less, field, self.more, grow=field, gap=0))

    def flash(self) -> None:
        """Draw the eye to a value that the program has just changed."""
        set_look(self, "flash", True)
        QTimer.singleShot(_FLASH_MS, self, lambda: set_look(self, "flash", False))

    def _step(self, by: int) -> None:
        self.field.stepBy(by)
        self.field.lineEdit().deselect()


class ComboBox(QComboBox):
    """Choices are (key, label) pairs."""

    def __init__(self, name: str, letters: int = 14) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(letters)
        self.setMaxVisibleItems(20)
        self._choices: Choices = ()

    def key(self) -> str:
        return self._choices[self.currentIndex()][0] if self.currentIndex() >= 0 else ""

    def set_key(self, key: str) -> bool:
        index = next((index for index, choice in enumerate(self._choices) if choice[0] == key), None)
        if index is not None:
            self.setCurrentIndex(index)
        return index is not None

    def set_choices(self, choices: Choices) -> None:
        """With no signal. The current key stays if it is still on offer."""
        if choices != self._choices:
            key = self.key()
            with QSignalBlocker(self):
                self.clear()
                self._choices = choices
                self.addItems([text for _, text in choices])
                self.set_key(key)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + em(2), em(34)))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _AddingBox(ComboBox):
    """Asks for its choices only when it is about to be used, since a campaign may have thousands."""

    wanted = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self.wanted.emit()
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.wanted.emit()
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # In a closed box an arrow or a letter would add whatever it passes over.
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) or event.text().isalnum():
            self.showPopup()
        else:
            super().keyPressEvent(event)


class MultiPicker(Flow):
    """Several choices, as chips that a click removes, and a list to add from."""

    changed = Signal()

    def __init__(
        self, name: str, prompt: str, listing: Callable[[], Choices], most: int | None = None
    ) -> None:
        super().__init__()
        self._prompt, self._listing, self._most = prompt, listing, most
        self._chosen: dict[str, str] = {}
        self.adder = _AddingBox(name, len(prompt))
        self.adder.set_choices([("", prompt)])
        self.adder.wanted.connect(self.list_choices)
        self.adder.activated.connect(self._add)
        self.set_widgets([self.adder])

    def keys(self) -> tuple[str, ...]:
        return tuple(self._chosen)

    def chosen(self) -> Choices:
        return list(self._chosen.items())

    def set_chosen(self, chosen: Choices) -> None:
        """With no signal."""
        if list(self._chosen.items()) != list(chosen):
            self._chosen = dict(chosen)
            self.set_widgets([*(self._chip(key, text) for key, text in chosen), self.adder])

    def list_choices(self) -> None:
        self.adder.set_choices(
            [("", self._prompt), *(each for each in self._listing() if each[0] not in self._chosen)]
        )

    def _chip(self, key: str, text: str) -> QWidget:
        chip = button(shorten(text, 28), lambda: self._remove(key), "chip", "x")
        chip.setAccessibleName(tr("Remove {name}", name=text))
        chip.setToolTip(plain_tip(chip.accessibleName()))
        return chip

    def _add(self) -> None:
        if key := self.adder.key():
            chosen = [*self._chosen.items(), (key, self.adder.currentText())]
            self.set_chosen(chosen[-self._most :] if self._most else chosen)
            self.adder.setCurrentIndex(0)
            self.changed.emit()

    def _remove(self, key: str) -> None:
        self.set_chosen([each for each in self._chosen.items() if each[0] != key])
        self.adder.setFocus()
        self.changed.emit()
