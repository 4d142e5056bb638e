"""Who gets what: a row for each lot of the pile, and a column for each character."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.records import MAX_AMOUNT
from ls_sheet.rules.fight.loot import Lot
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.text import shorten
from ls_sheet.ui.campaign.lists import paint_hint
from ls_sheet.ui.item_views.delegate import CellDelegate
from ls_sheet.ui.item_views.model import EDITABLE, READ_ONLY, ROOT, Editing, Index, KeyedModel, Role
from ls_sheet.ui.widgets.basics import plain_tip
from ls_sheet.ui.widgets.keys import is_delete_key
from ls_sheet.ui.widgets.theme import colour, em, follow_look, row_height, scaled_font
from ls_sheet.wording.gifts import lot_details
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number

# The columns before those of the characters. The one after them removes a lot.
NAME, SPARE, SHARE, FIRST = range(4)


class LootModel(KeyedModel[Lot]):
    # An amount was changed, or a lot removed.
    planned = Signal()

    def __init__(self, giving: Giving, parent: QObject) -> None:
        super().__init__(parent)
        self._giving, self._party = giving, list(giving.party)

    def follow(self) -> None:
        if self._party != self._giving.party:
            self.beginResetModel()
            self._party = list(self._giving.party)
            self.endResetModel()
        self.show_rows([each.key for each in self._giving.lots], self._giving.lots)
        if self.shown:
            self.report_changes([0, len(self.shown) - 1], self.shown)

    def press(self, index: Index) -> None:
        lot = self.shown[index.row()]
        if who := self._who(index.column()):
            self._giving.toggle(lot, who)
        elif index.column() == SHARE:
            self._giving.share_out(lot)
        elif index.column() >= FIRST:
            self._giving.remove(lot)
        self.planned.emit()

    def editing(self, index: Index) -> Editing:
        lot, who = self.shown[index.row()], self._party[index.column() - FIRST]

        def write(amount: int, _: bool) -> None:
            self._giving.set_amount(lot, who, amount)
            self.planned.emit()

        read = partial(self._amount, lot, who)
        return Editing(f"{lot.what.name}, {who.name}", lambda: abs(read()), write, NumberKind(0, MAX_AMOUNT))

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else FIRST + len(self._party) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE if self._who(index.column()) else READ_ONLY

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        who = self._who(section)
        if role == Role.TextAlignmentRole and section == NAME:
            return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if orientation == Qt.Orientation.Vertical or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        if role == Role.ToolTipRole:
            return who and plain_tip(who.name)
        return shorten(who.name, 12) if who else {NAME: tr("Loot"), SPARE: tr("Left")}.get(section, "")

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        lot, column, who = self.shown[index.row()], index.column(), self._who(index.column())
        amount = self._amount(lot, who) if who else 0
        if role == Role.DisplayRole:
            return (number(amount) if amount else "·") if who else self._text(lot, column)
        if role == Role.ToolTipRole:
            return plain_tip(self._tip(lot, column))
        if role == Role.TextAlignmentRole:
            return None if column == NAME else Qt.AlignmentFlag.AlignCenter
        if role == Role.FontRole:
            return scaled_font(bold=bool(amount))
        if role == Role.ForegroundRole:
            is_plain = column == NAME or (column == SPARE and self._giving.spare(lot))
            return colour("accent" if amount or column == SHARE else "text" if is_plain else "muted")
        return None

    def _text(self, lot: Lot, column: int) -> str:
        if column == NAME:
            return "\u2003" * lot.depth + " — ".join(filter(None, (lot.what.name, lot_details(lot))))
        if column == SHARE:
            return tr("Share out") if abs(lot.left) > 1 and len(self._party) > 1 else ""
        return number(self._giving.spare(lot)) if column == SPARE else "×"

    def _tip(self, lot: Lot, column: int) -> str:
        if who := self._who(column):
            return tr("Click to give it to {name}, or type how many.", name=who.name)
        if column >= FIRST:
            return tr("Remove from the loot")
        description = lot.what.description[:600] if isinstance(lot.what, Item) else ""
        return "\n".join(filter(None, (lot.what.name, lot_details(lot), description)))

    def _who(self, column: int) -> SheetDocument | None:
        return self._party[column - FIRST] if FIRST <= column < FIRST + len(self._party) else None

    def _amount(self, lot: Lot, who: SheetDocument) -> int:
        return self._giving.amounts.get(lot.key, {}).get(who, 0)


class LootTable(QTableView):
    """A click or Space presses a cell, a digit starts an amount, and Delete removes a lot."""

    def __init__(self, giving: Giving) -> None:
        super().__init__()
        self.hint = ""
        self.rows = LootModel(giving, self)
        self.setModel(self.rows)
        self.delegate = CellDelegate(self, self.rows)
        self.delegate.finished.connect(self._close_editor)
        self.setAccessibleName(tr("Who gets what"))
        self.setEditTriggers(QTableView.EditTrigger.AnyKeyPressed | QTableView.EditTrigger.EditKeyPressed)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)
        self.clicked.connect(self._press)
        self.rows.modelReset.connect(self._size_cells)
        follow_look(self, self._size_cells)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if index.isValid() and is_delete_key(event):
            self.rows.press(index.siblingAtColumn(self.rows.columnCount() - 1))
        elif index.isValid() and event.key() == Qt.Key.Key_Space:
            self._press(index)
        elif not event.text().isalpha():
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_hint(self, self.hint)

    def _press(self, index: Index) -> None:
        if index.data():
            self.rows.press(index)

    def _close_editor(self, editor: QWidget) -> None:
        self.delegate.closeEditor.emit(editor, self.delegate.EndEditHint.NoHint)

    def _size_cells(self) -> None:
        """Widths never follow the amounts, so that nothing moves under the pointer."""
        header, last = self.horizontalHeader(), self.rows.columnCount() - 1
        header.setMinimumSectionSize(em(1.6))
        self.verticalHeader().setDefaultSectionSize(row_height() + 4)
        for column in range(SPARE, last + 1):
            least = (
                self.fontMetrics().horizontalAdvance(tr("Share out")) + em() if column == SHARE else em(3.4)
            )
            header.resizeSection(
                column, em(1.6) if column == last else max(least, header.sectionSizeHint(column))
            )
        # With many characters the table scrolls, rather than squeeze the names.
        is_roomy = last - FIRST <= 6
        header.setSectionResizeMode(
            NAME, QHeaderView.ResizeMode.Stretch if is_roomy else QHeaderView.ResizeMode.Fixed
        )
        if not is_roomy:
            header.resizeSection(NAME, em(13))
