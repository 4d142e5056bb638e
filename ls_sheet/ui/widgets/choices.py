"""Lists to choose from: ticked menu entries, suggestions, and drop-down boxes."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, QStringListModel, Qt, Signal
from PySide6.QtGui import QActionGroup, QFocusEvent, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QCompleter, QListView, QMenu, QStyledItemDelegate, QWidget

from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import Slot, button, plain_tip
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.painting import fitted
from ls_sheet.ui.widgets.theme import apply_style_sheet, em
from ls_sheet.wording.language import tr

Choices = Sequence[tuple[str, str]]
# In pixels, as `style.qss` sets them.
_FRAME_AND_ARROW = 34


def add_choice(
    menu: QMenu, text: str, choose: Slot, *, checked: bool, tip: str = "", one_of: bool = False
) -> None:
    """A menu line with a tick box, or with a radio button if it is `one_of` several that exclude each other."""
    action = menu.addAction(text, choose)
    action.setCheckable(True)
    action.setChecked(checked)
    if one_of:
        action.setActionGroup(QActionGroup(action))
    action.setToolTip(plain_tip(tip))


def suggestion_list(field: QWidget, lines: QStringListModel) -> QCompleter:
    """Shows all the `lines` under a field, which chooses them itself."""
    completer, popup = QCompleter(lines, field), QListView(uniformItemSizes=True)
    completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
    completer.setMaxVisibleItems(10)
    completer.setWidget(field)
    popup.setProperty("role", "popup")
    popup.setAccessibleName(tr("Suggestions"))
    completer.setPopup(popup)
    # The completer's own delegate ignores the style sheet.
    popup.setItemDelegate(QStyledItemDelegate(popup))
    apply_style_sheet(popup)
    return completer


class ComboBox(QComboBox):
    """A drop-down list of (key, label) pairs. The mouse wheel turns it only while it has the focus."""

    def __init__(self, name: str, letters: int = 14) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # On Linux, Qt gives the current choice in place of the name.
        self.setAccessibleDescription(name)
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

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice that is too long ends in an ellipsis, where Qt would cut it in mid-letter."""
        text = self.currentText()
        shown = fitted(self.fontMetrics(), text, self.width() - _FRAME_AND_ARROW)
        if shown == text or self.isEditable():
            super().paintEvent(event)
            return
        from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter  # Slow to load.

        self.initStyleOption(option := QStyleOptionComboBox())
        option.currentText = shown
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class _AddingBox(ComboBox):
    """The box of a `MultiPicker`. It asks for its choices only when used, as a campaign may have thousands."""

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
