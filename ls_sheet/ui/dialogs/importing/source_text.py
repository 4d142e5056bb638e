"""The text of an import, coloured by what became of each piece, and open to correction."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate

from PySide6.QtCore import QSignalBlocker, QTimer, Signal
from PySide6.QtGui import QSyntaxHighlighter, QTextCharFormat, QTextDocument
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

from ls_sheet.importing.grammar.pieces import Role, Span
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, column, label, row
from ls_sheet.ui.widgets.theme import colour, follow_look
from ls_sheet.wording.language import tr

# A longer text is too slow to read again at each pause, and is mended in its own file.
LONGEST_SHOWN = 200_000
_PAUSE_MS = 300
_INKS: dict[Role, str] = {"read": "good", "prose": "muted", "secret": "accent", "unread": "awful"}


class _Colours(QSyntaxHighlighter):
    """Paints spans, which count code points where Qt counts UTF-16 units."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self.spans: Sequence[Span] = ()
        self.line_starts: Sequence[int] = ()

    def highlightBlock(self, text: str) -> None:
        number = self.currentBlock().blockNumber()
        if number + 1 >= len(self.line_starts):
            return
        start, end = self.line_starts[number : number + 2]
        units = list(accumulate((1 + (letter > "\uffff") for letter in text), initial=0))
        # The span before may run on from the line above.
        low, high = (bisect_left(self.spans, (each,)) for each in (start, end))
        for span in self.spans[max(0, low - 1) : high]:
            first, last = (units[min(max(0, each - start), len(text))] for each in span[:2])
            self.setFormat(first, last - first, _look(span.role))


def _look(role: Role) -> QTextCharFormat:
    """Each role has a shape as well as a colour."""
    letters = QTextCharFormat()
    letters.setForeground(colour(_INKS[role]))
    letters.setFontItalic(role in ("prose", "secret"))
    if role == "unread":
        letters.setFontUnderline(True)
        letters.setBackground(colour("warning"))
    return letters


class SourceText(QWidget):
    """An editor with its legend."""

    # The user has changed the text, and paused.
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.editor = QPlainTextEdit(tabChangesFocus=True)
        self.editor.setAccessibleName(tr("Text to import"))
        self._colours = _Colours(self.editor.document())
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.edited)
        self.editor.textChanged.connect(self._pause.start)
        names = (tr("Read"), tr("Notes"), tr("Secret"), tr("Not understood"))
        self._legend: dict[Role, QLabel] = dict(zip(_INKS, map(label, names), strict=True))
        legend = row(
            *self._legend.values(), STRETCH, label(tr("You can correct it here."), "muted"), gap=MARGIN
        )
        self.setLayout(column(self.editor, legend, grow=self.editor))
        follow_look(self, self._take_look)

    def text(self) -> str:
        """Unlike `toPlainText`, this keeps no-break spaces."""
        return self.editor.document().toRawText().replace("\u2029", "\n")

    def show_text(self, text: str) -> None:
        with QSignalBlocker(self.editor):
            self.editor.setPlainText(text)

    def show_spans(self, spans: Sequence[Span]) -> None:
        self._colours.spans = sorted(spans)
        self._colours.line_starts = list(
            accumulate((len(each) + 1 for each in self.text().split("\n")), initial=0)
        )
        with QSignalBlocker(self.editor):
            self._colours.rehighlight()

    def finish_editing(self) -> None:
        """Tell of an edit now, without waiting for the pause."""
        if self._pause.isActive():
            self._pause.stop()
            self.edited.emit()

    def _take_look(self) -> None:
        for role, name in self._legend.items():
            shape = (
                "text-decoration: underline" if role == "unread" else "font-style: italic" * (role != "read")
            )
            name.setStyleSheet(f"color: {colour(_INKS[role]).name()}; {shape}")
        self.show_spans(self._colours.spans)
