"""The order of play: its lines can be selected, dragged, typed in, and aimed at."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QItemSelectionModel, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyleOptionViewItem, QTreeView, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.forecaster import Forecast
from ls_sheet.text import plain_signs
from ls_sheet.ui.campaign.encounter.order_lines import BAR_LINES, paint_frame, paint_line
from ls_sheet.ui.campaign.encounter.order_model import (
    CHANCES,
    COLUMNS,
    DIE,
    FALLS,
    HEALTH,
    INITIATIVE,
    NAME,
    STATES,
    OrderModel,
)
from ls_sheet.ui.campaign.lists import paint_hint
from ls_sheet.ui.item_views.delegate import CellDelegate
from ls_sheet.ui.item_views.model import Index
from ls_sheet.ui.item_views.selection import select_positions, selected_positions
from ls_sheet.ui.widgets.keys import is_delete_key
from ls_sheet.ui.widgets.painting import fill_rounded
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.ui.widgets.theme import SMALL, digits, em, scaled_font
from ls_sheet.wording.language import tr, trn

_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
# The most that names take of the width that initiative and health leave.
_NAME_SHARE = 0.55


def _widest_health(fighters: Sequence[Fighter]) -> str:
    """Never so short that an ordinary wound would shift the columns."""
    texts = (
        f"{each.figures.hit_points_left}/{each.sheet.hit_points}"
        for each in fighters
        if each.sheet.hit_points
    )
    return max(("888/88", *texts), key=len)


class _LineDelegate(CellDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        # Some fonts have tall lines already, so the padding goes by their width.
        return QSize(em(2), em() + digits(0.9))


class OrderTable(QTreeView):
    """The view of the order of play. While a weapon is aimed, the mouse and the arrows pick its target."""

    # The user selected these links, and is on the last argument's line.
    chosen = Signal(list, str)
    removal_wanted = Signal()
    # While aiming: the line under the mouse or the arrows, the line that was picked, or Escape.
    aimed = Signal(str)
    fired = Signal(str)
    aim_given_up = Signal()

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.hint = ""
        self.target = ""
        self.lines = OrderModel(workspace)
        self.delegate = _LineDelegate(self, self.lines)
        # The open editor's row and column, and the links as they were then: an initiative moves its line.
        self._edited: tuple[int, int, list[str]] = (0, INITIATIVE, [])
        self._fight = workspace.fight
        self.targets: Sequence[str] = ()
        self._steering = False
        self.lines.setParent(self)
        self.setModel(self.lines)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.setAccessibleName(tr("Order of play"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QTreeView.SelectionMode.ExtendedSelection)
        self.setDragDropMode(QTreeView.DragDropMode.InternalMove)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMouseTracking(True)
        self.header().setSectionsMovable(False)
        self.header().setMinimumSectionSize(1)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.selectionModel().selectionChanged.connect(self._announce_choice)
        self.lines.dropped.connect(self._move_before)
        self.delegate.finished.connect(self._move_on)
        self.delegate.refused.connect(workspace.refused)

    def selection(self) -> list[str]:
        return [self.lines.links[position] for position in selected_positions(self)]

    def refresh(self) -> None:
        self._steering = True
        self.lines.refresh()
        self._steering = False
        self.setHeaderHidden(not self.lines.links)
        self._size_columns()

    def show_forecast(self, forecast: Forecast | None) -> None:
        if forecast is not self.lines.forecast:
            self.lines.forecast = forecast
            self._size_columns()
            self.viewport().update()

    def select(self, links: Collection[str], current: str) -> None:
        """With no signal. The user's own choice is left alone while the window follows it."""
        if self._steering:
            return
        self._steering, wanted = True, set(links)
        if current in self.lines.links and not self.is_aiming:
            row = self.lines.links.index(current)
            if row != self.currentIndex().row():
                self.setCurrentIndex(self.lines.index(row, NAME))
        positions = [position for position, link in enumerate(self.lines.links) if link in wanted]
        if positions != selected_positions(self):
            select_positions(self, positions)
        self._steering = False

    def reveal(self, link: str) -> None:
        """Scroll to a line, and show who comes just after it."""
        if link in self.lines.links:
            row = self.lines.links.index(link)
            self.scrollTo(self.lines.index(min(row + 2, len(self.lines.links) - 1), 0))
            self.scrollTo(self.lines.index(row, 0))

    def nudge(self, by: int) -> None:
        if positions := selected_positions(self):
            self._move_before(max(positions[0] - 1, 0) if by < 0 else positions[-1] + 2)

    def edit_cell(self, row: int, column: int) -> QWidget | None:
        if not self.delegate.editor:
            self._edited = (row, column, list(self.lines.links))
            self.edit(self.lines.index(row, column))
        return self.delegate.editor

    # Aiming

    @property
    def is_aiming(self) -> bool:
        return bool(self.targets)

    def start_aiming(self, targets: Sequence[str], first: str) -> None:
        """The arrows go through `targets`. The mouse may pick any line that shows chances."""
        self.targets = targets
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        self._size_columns()
        self.setFocus()
        self._aim(first)
        self.reveal(first)

    def stop_aiming(self) -> None:
        self.targets, self.target = (), ""
        self.viewport().unsetCursor()
        self._size_columns()
        self.viewport().update()

    def _aim(self, link: str) -> None:
        if link and link != self.target:
            self.target = link
            index = self.lines.index(self.lines.links.index(link), NAME)
            self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.NoUpdate)
            self.viewport().update()
            self.aimed.emit(link)

    def _target_under(self, event: QMouseEvent) -> str:
        row = self.indexAt(event.position().toPoint()).row()
        return self.lines.links[row] if row >= 0 and self.lines.text(row, CHANCES) else ""

    def _aim_by_key(self, key: Qt.Key) -> None:
        targets = self.targets
        if key in _ARROWS:
            position = targets.index(self.target) + _ARROWS[key] if self.target in targets else 0
            self._aim(targets[position % len(targets)])
            self.reveal(self.target)
        elif key in (*ENTER_KEYS, Qt.Key.Key_Space):
            self.fired.emit(self.target)
        elif key == Qt.Key.Key_Escape:
            self.aim_given_up.emit()

    # Events

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, text, current = Qt.Key(event.key()), plain_signs(event.text()), self.currentIndex()
        if self.delegate.editor:
            return
        if self.is_aiming:
            self._aim_by_key(key)
        elif is_delete_key(event):
            self.removal_wanted.emit()
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.nudge(_ARROWS[key])
        elif current.isValid() and (key == Qt.Key.Key_F2 or (text and text in "0123456789+-")):
            on_health = text in ("+", "-") or current.column() == HEALTH
            if (editor := self.edit_cell(current.row(), HEALTH if on_health else INITIATIVE)) and text:
                editor.event(event)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index, left = self.indexAt(event.position().toPoint()), event.button() == Qt.MouseButton.LeftButton
        if self.is_aiming and left and (link := self._target_under(event)):
            self._aim(link)
            self.fired.emit(link)
        elif self.is_aiming:
            self.aim_given_up.emit()
        else:
            super().mousePressEvent(event)
            if left and index.isValid() and index.column() == INITIATIVE and not event.modifiers():
                self.edit_cell(index.row(), INITIATIVE)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.is_aiming:
            self._aim(self._target_under(event))
        # The press that picked a target must not go on to select its line.
        elif self.hasFocus() or not event.buttons():
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and index.column() == HEALTH and self.lines.links[index.row()] in self.selection():
            self.edit_cell(index.row(), HEALTH)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = index.row(), QRectF(option.rect)
        link = self.lines.links[row]
        painter.save()
        if link == self.target:
            fill_rounded(painter, box, "warning", 4)
            paint_frame(painter, box, "bad")
        elif self.selectionModel().isSelected(index):
            fill_rounded(painter, box, "selection", 4)
        if self.hasFocus() and row == self.currentIndex().row() and not self.is_aiming:
            paint_frame(painter, box, "accent")
        cells = [
            QRectF(self.columnViewportPosition(each), box.top(), self.columnWidth(each), box.height())
            for each in COLUMNS
        ]
        paint_line(painter, self.lines, row, cells, is_target=link in self.targets)
        painter.restore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self, self.hint)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()
        # What unfolds below must not cover whoever has the turn.
        if event.size().height() < event.oldSize().height() and not self.is_aiming:
            self.reveal(self.lines.acting)

    def minimumSizeHint(self) -> QSize:
        return QSize(em(14), em(4.5))

    def _size_columns(self) -> None:
        width, sheets = QFontMetrics(scaled_font(SMALL, bold=True)).horizontalAdvance, self.lines.fighters
        has_dice = any(map(self.lines.worsened_die, sheets))
        has_falls = self.lines.forecast is not None and not self.is_aiming
        wounds = trn("{count} wound", "{count} wounds", 88)
        figures = {
            INITIATIVE: em(0.9) + width("888"),
            HEALTH: max(width(_widest_health(sheets)) + em(BAR_LINES + 0.7), width(wounds)),
            DIE: (width("sf.20+") + em(0.4)) * (has_dice and not self.is_aiming),
            FALLS: (max(width("100 %"), width(tr("Falls"))) + em(0.8)) * has_falls,
            CHANCES: (max(width("100 % · 100 %"), width(tr("Hits · downs"))) + em(0.4)) * self.is_aiming,
        }
        room = self.viewport().width()
        longest = max((each.sheet.name for each in sheets), key=len, default="")
        wished = QFontMetrics(scaled_font(bold=True)).horizontalAdvance(longest) + em(1.6)
        # Names keep their width while aiming, so that the lines don't shift under the mouse.
        spare = room - figures[INITIATIVE] - figures[HEALTH]
        names = min(max(wished, em(6)), int(spare * _NAME_SHARE), spare - figures[CHANCES])
        states = room - sum(figures.values()) - names
        states = states if states > em(2) else 0
        for column, size in (figures | {NAME: names, STATES: states}).items():
            self.setColumnHidden(column, not size)
            if size:
                self.setColumnWidth(column, size)

    def _announce_choice(self) -> None:
        if not self._steering and (links := self.selection()):
            current = self.lines.links[self.currentIndex().row()]
            self._steering = True
            self.chosen.emit(links, current if current in links else links[0])
            self._steering = False

    def _move_on(self, editor: QWidget, rows: int, columns: int) -> None:
        """Initiatives are typed one after the other, so Enter goes down too."""
        self.closeEditor(editor, self.delegate.EndEditHint.NoHint)
        row, column, order = self._edited
        place = row + (rows or columns or int(column == INITIATIVE))
        if place != row and 0 <= place < len(order):
            self.chosen.emit([order[place]], order[place])

    def _move_before(self, position: int) -> None:
        links = self.lines.links
        self._fight.move(self.selection(), links[position] if position < len(links) else None)
