"""The newest rolls beside the sheet, the very newest large."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QGuiApplication, QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QFrame, QListView, QMenu, QStyledItemDelegate, QStyleOptionViewItem

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.outcomes import outcome_tone
from ls_sheet.rules.rolls import Roll
from ls_sheet.ui.journal.model import Index, JournalModel
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, column, icon_button, label, lazy_menu, row
from ls_sheet.ui.widgets.first_frame import after_first_frame
from ls_sheet.ui.widgets.theme import HEADING, SMALL, TITLE, colour, em, scaled_font
from ls_sheet.wording import rolls as words
from ls_sheet.wording.language import say, tr


def add_copy_commands(menu: QMenu, rolls: Sequence[Roll], heading: str = "", closing: str = "") -> None:
    """One command for each markup, which copies the public part of `rolls`, given oldest first."""
    from ls_sheet.wording.markup import MARKUPS, Markup
    from ls_sheet.wording.posts import rolls_post

    def copy(markup: Markup) -> None:
        QGuiApplication.clipboard().setText(rolls_post(rolls, markup, heading, closing))

    for markup, name in MARKUPS.items():
        action = menu.addAction(tr("Copy as {format}", format=say(name)), partial(copy, markup))
        action.setEnabled(any(roll.public() for roll in rolls))


class _RollDelegate(QStyledItemDelegate):
    def __init__(self, journal: JournalModel, parent: QListView) -> None:
        super().__init__(parent)
        self._journal, self._view = journal, parent
        self._line = em()
        self._fonts = {
            scale: scaled_font(scale, bold=scale > SMALL) for scale in (SMALL, 1.0, HEADING, TITLE)
        }
        self._plain = scaled_font()

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._line * 8, round(self._line * (3.6 if index.row() else 6.2)))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        roll, newest = self._journal.shown(index.row()), index.row() == 0
        box = option.rect.adjusted(0, 2, 0, -2)
        selected = self._view.selectionModel().isSelected(index)
        tone = outcome_tone(roll.outcome) if roll and not roll.withdrawn else "neutral"
        painter.save()
        if selected or newest:
            painter.fillRect(box, colour("selection" if selected else "window"))
        painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), colour(tone))
        box.adjust(9, 4 if newest else 1, -4, 0)
        if roll is None:
            _write(painter, box, self._plain, "muted", tr("Secret roll"))
        else:
            strong = QFont(self._fonts[TITLE if newest else 1.0])
            strong.setStrikeOut(roll.withdrawn)
            _write(
                painter,
                box,
                self._fonts[SMALL],
                "muted",
                " · ".join(filter(None, (words.clock(roll), roll.who))),
            )
            if newest:
                _write(painter, box, self._fonts[HEADING], "text", words.title(roll))
                _write(painter, box, strong, tone, words.verdict(roll))
            else:
                beside = QRect(box)
                beside.setRight(box.right() - QFontMetrics(strong).horizontalAdvance(words.verdict(roll)) - 6)
                _write(painter, beside, self._plain, "text", words.title(roll))
                _write(painter, box, strong, tone, words.verdict(roll), Qt.AlignmentFlag.AlignRight)
            details = " · ".join(filter(None, (words.summary(roll), *words.marks(roll), roll.comment)))
            _write(painter, box, self._plain if newest else self._fonts[SMALL], "muted", details)
        painter.restore()


def _write(
    painter: QPainter,
    box: QRect,
    font: QFont,
    ink: str,
    text: str,
    side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft,
) -> None:
    """Draw one line at the top of `box`, and take it out of the box."""
    metrics = QFontMetrics(font)
    painter.setFont(font)
    painter.setPen(colour(ink))
    shown = metrics.elidedText(text.replace("\n", " "), Qt.TextElideMode.ElideRight, box.width())
    painter.drawText(box, side | Qt.AlignmentFlag.AlignTop, shown)
    box.setTop(box.top() + metrics.height() + 1)


class _RollList(QListView):
    copy_wanted = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)


class JournalList(QFrame):
    browse_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._journal = journal = JournalModel(workspace, self)
        self.view = _RollList()
        self.view.setAccessibleName(tr("Journal"))
        after_first_frame(self, self._show_rolls)
        self.view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.copy_wanted.connect(self._copy_text)
        self.view.activated.connect(self.browse_wanted)
        self.copy_button = icon_button("copy", tr("Copy the selected rolls, or the last one"))
        self.copy_button.setMenu(lazy_menu(QMenu(self), lambda menu: add_copy_commands(menu, self.chosen())))
        self.copy_button.setPopupMode(self.copy_button.ToolButtonPopupMode.InstantPopup)
        browse = icon_button("scroll-text", tr("Open the whole journal"), self.browse_wanted.emit)
        self._empty = label(
            tr("Every roll is kept here. Double-click a skill to make the first."), "muted", wrap=True
        )
        heading = row(label(tr("Journal"), "heading"), STRETCH, self.copy_button, browse, gap=0)
        self.setProperty("role", "card")
        self.setLayout(column(heading, self._empty, self.view, grow=self.view, margin=MARGIN))
        self._empty.setVisible(not journal.rolls)
        journal.modelReset.connect(self._show_newest)
        journal.rowsInserted.connect(self._show_newest)

    def chosen(self) -> list[Roll]:
        """The selection, or else the newest roll, oldest first."""
        rows = sorted((index.row() for index in self.view.selectedIndexes()), reverse=True)
        return [self._journal.rolls[row] for row in rows] or self._journal.rolls[:1]

    def _show_rolls(self) -> None:
        self.view.setItemDelegate(_RollDelegate(self._journal, self.view))
        self.view.setModel(self._journal)

    def _show_newest(self) -> None:
        self._empty.setVisible(not self._journal.rolls)
        self.view.clearSelection()
        self.view.scrollToTop()

    def _show_menu(self, point: QPoint) -> None:
        self.copy_button.menu().popup(self.view.viewport().mapToGlobal(point))

    def _copy_text(self) -> None:
        from ls_sheet.wording.posts import rolls_post

        if post := rolls_post(self.chosen(), "text"):
            QGuiApplication.clipboard().setText(post)
