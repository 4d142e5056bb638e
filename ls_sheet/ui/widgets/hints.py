"""A note that floats under a control: what the typed text will give, or why it is refused."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.ui.widgets.basics import announce, column, label, set_look
from ls_sheet.ui.widgets.theme import em

_LINGER_MS = 5000
_WIDEST_LINES = 22
_PADDING = 6


class Hint(QFrame):
    """The note under one control. It is a child of the window, since the next key would dismiss a tooltip."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner.window())
        self._owner = owner
        self._extra: QWidget | None = None
        self._line = label(wrap=True)
        self._column = column(self._line, gap=4, margin=_PADDING)
        self._timer = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._timer.timeout.connect(self.hide)
        self.setProperty("role", "hint")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(self._column)
        self.hide()
        owner.installEventFilter(self)
        owner.destroyed.connect(self.deleteLater)

    def text(self) -> str:
        """What is on show, if anything."""
        return "" if self.isHidden() else self._line.text()

    def add(self, control: QWidget) -> None:
        """Offer a control under the text."""
        self._extra = control
        self._column.addWidget(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, False)

    def say(self, text: str, *, refused: bool = False, under: QRect | None = None) -> None:
        """Show `text` under the owner, or under a part of it. Empty text hides the hint."""
        self._timer.stop()
        if not text:
            self.hide()
            return
        if self.parentWidget() is not self._owner.window():
            self.setParent(self._owner.window())
        set_look(self, "refused", refused)
        self._line.setText(text)
        if self._extra:
            self._extra.setVisible(not refused)
        self._place(under or self._owner.rect())
        self.show()
        self.raise_()
        if refused:
            announce(self._owner, text)

    def linger(self) -> None:
        """Stay long enough to be read, then go."""
        self._timer.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide:
            self.hide()
        return False

    def _place(self, anchor: QRect) -> None:
        window = self._owner.window()
        self.ensurePolished()
        wanted = max(map(self._line.fontMetrics().horizontalAdvance, self._line.text().split("\n")))
        if self._extra:
            wanted = max(wanted, em(13))
        width = min(wanted + 2 * _PADDING + 6, em(_WIDEST_LINES), window.width())
        self._column.invalidate()
        height = self._column.totalHeightForWidth(width)
        corner = self._owner.mapTo(window, anchor.topLeft())
        below = corner.y() + anchor.height() + 2
        top = below if below + height <= window.height() else max(0, corner.y() - height - 2)
        self.move(QPoint(max(0, min(corner.x(), window.width() - width)), top))
        self.resize(width, height)
