"""Fields for text. They refuse what is too long, and follow a changing value without moving the cursor."""

from functools import cached_property

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor, QValidator
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.ui.widgets.hints import Hint
from ls_sheet.ui.widgets.text_changes import moved_position, replacements
from ls_sheet.wording.language import say_error, tr

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_CTRL = Qt.KeyboardModifier.ControlModifier
# Reasons for which a field loses the focus while the user has not left it.
_INTERRUPTIONS = (
    Qt.FocusReason.ActiveWindowFocusReason,
    Qt.FocusReason.PopupFocusReason,
    Qt.FocusReason.MenuBarFocusReason,
)


class _ShortcutPasser(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and event.modifiers() in (_CTRL, _CTRL | Qt.KeyboardModifier.ShiftModifier)
            and Qt.Key.Key_A < event.key() <= Qt.Key.Key_Z
            and event.key() not in (Qt.Key.Key_C, Qt.Key.Key_V, Qt.Key.Key_X)
            and not (event.key() == Qt.Key.Key_Z and isinstance(watched, EntryField) and watched.is_typing)
        )


def share_shortcuts(widget: QWidget) -> None:
    """Leave Ctrl and a letter to the window. A text field would take Undo, and on Linux Ctrl+D, E and K."""
    widget.installEventFilter(_ShortcutPasser(widget))


def is_leaving(event: QFocusEvent) -> bool:
    return event.lostFocus() and event.reason() not in _INTERRUPTIONS


def _too_long(limit: int) -> str:
    return tr("That would be too long: this holds {limit} characters at most.", limit=limit)


class _LengthLimit(QValidator):
    """Refuses a whole paste, where `setMaxLength` would keep its start without a word."""

    def __init__(self, field: QLineEdit, limit: int) -> None:
        super().__init__(field)
        self.limit = limit

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        fits = len(text) <= self.limit
        return QValidator.State.Acceptable if fits else QValidator.State.Invalid, text, position


class TextField(QLineEdit):
    """A line of text, with a name for screen readers and a limit on its length."""

    def __init__(self, name: str, placeholder: str = "", limit: int = MAX_NAME) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self._length = _LengthLimit(self, limit)
        self.setMaxLength(2**30)
        self.setValidator(self._length)
        self.inputRejected.connect(self._refuse_length)
        self.setAcceptDrops(False)  # A dropped file is for the window.
        share_shortcuts(self)

    @cached_property
    def hint(self) -> Hint:
        return Hint(self)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in (Qt.FocusReason.MouseFocusReason, Qt.FocusReason.TabFocusReason):
            self.setCursorPosition(0)  # A long text then shows its start.

    def show_text(self, text: str) -> None:
        """Follow a value without disturbing someone who is typing it."""
        if self.text().strip() != text:
            cursor = moved_position(self.cursorPosition(), replacements(self.text(), text))
            self.setText(text)
            self.setCursorPosition(cursor if self.hasFocus() else 0)

    def _refuse_length(self) -> None:
        self.hint.say(_too_long(self._length.limit), refused=True)
        self.hint.linger()


class EntryField(TextField):
    """Text that counts only once it is entered, by Enter or by leaving the field. Escape gives it up.

    A subclass says what the text would give, how it is stored, and what the field shows at rest.
    """

    # The typed text was stored or given up.
    settled = Signal()

    def __init__(self, name: str, placeholder: str = "", limit: int = MAX_NAME) -> None:
        super().__init__(name, placeholder, limit)
        self.is_typing = False
        self.textEdited.connect(self._start_typing)

    @property
    def is_pending(self) -> bool:
        """Whether leaving the field would store something."""
        return self.is_typing

    def preview(self, text: str) -> str:
        """What to show under the field before Enter. Raises `UserError`."""
        return ""

    def store(self, text: str) -> None:
        """Raises `UserError`."""
        raise NotImplementedError

    def resting_text(self) -> str:
        return ""

    def enter(self) -> bool:
        """Store what was typed. If it is refused, say why and leave it to be mended."""
        if self.is_typing:
            self.is_typing = False
            try:
                self.store(self.text())
            except UserError as error:
                self.is_typing = True
                self.hint.say(say_error(error), refused=True)
                return False
            self.give_up()
        return True

    def leave(self) -> None:
        """Store what was typed. If it is refused, go back to the value and let the reason be read."""
        if not self.enter():
            reason = self.hint.text()
            self.give_up()
            self.hint.say(reason, refused=True)
            self.hint.linger()

    def give_up(self) -> None:
        self.is_typing = False
        self.hint.hide()
        self.setText(self.resting_text())
        self.settled.emit()

    def show_preview(self) -> None:
        try:
            self.hint.say(self.preview(self.text()))
        except UserError as error:
            self.hint.say(say_error(error), refused=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        giving_up = event.key() == Qt.Key.Key_Escape or event.matches(QKeySequence.StandardKey.Undo)
        if giving_up and self.is_typing:
            self.give_up()
        elif event.key() not in ENTER_KEYS or self.enter():
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if is_leaving(event):
            self.leave()
        super().focusOutEvent(event)

    def _start_typing(self) -> None:
        self.is_typing = True
        self.show_preview()


def enter_fields(holder: QWidget) -> bool:
    """Before a dialog acts or a window closes, enter what is typed in it. Say whether all was accepted."""
    refused = [field for field in holder.findChildren(EntryField) if field.is_pending and not field.enter()]
    return not refused


class TextArea(QPlainTextEdit):
    """Several lines of plain text. Undo is left to the window."""

    def __init__(self, name: str, placeholder: str = "", limit: int = MAX_TEXT) -> None:
        super().__init__()
        self._limit = limit
        self._accepted = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setUndoRedoEnabled(False)
        # Connected first, so that nobody else ever reads text that is too long.
        self.textChanged.connect(self._check_length)
        share_shortcuts(self)

    @cached_property
    def hint(self) -> Hint:
        return Hint(self)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def setPlaceholderText(self, text: str) -> None:
        """Qt would go on showing the one before."""
        if text != self.placeholderText():
            super().setPlaceholderText(text)
            self.viewport().update()

    def show_text(self, text: str) -> None:
        """Follow a value, with no signal. The cursor, the selection and the scrolling stay on their words."""
        text = self._accepted = text.replace("\r\n", "\n")
        if self.text() == text:
            return
        changes, cursor = replacements(self.text(), text), self.textCursor()
        anchor, position = (moved_position(each, changes) for each in (cursor.anchor(), cursor.position()))
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            for start, end, inserted in reversed(changes):
                _select(cursor, start, end)
                cursor.insertText(inserted)
            _select(cursor, anchor, position)
            self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scrolled)

    def _check_length(self) -> None:
        text = self.text()
        if len(text) <= self._limit:
            self._accepted = text
        else:
            self.show_text(self._accepted)
            self.hint.say(_too_long(self._limit), refused=True, under=self.cursorRect())
            self.hint.linger()


def _select(cursor: QTextCursor, anchor: int, position: int) -> None:
    cursor.setPosition(anchor)
    cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
