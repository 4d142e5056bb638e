"""The columns of an import, each with what it becomes and a menu to change that."""

from collections.abc import Container, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeView

from ls_sheet.importing.building.summaries import ColumnSummary
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import FIELDS, PREFIXES, Column
from ls_sheet.importing.lexicon.headers import column_label
from ls_sheet.rules.sheet.character import CHARACTERISTICS
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import literal, plain_tip
from ls_sheet.ui.widgets.icons import icon
from ls_sheet.ui.widgets.theme import colour, em, follow_look, scaled_font
from ls_sheet.wording.language import say, tr

_MEANING = 2
_OPENING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_F2, Qt.Key.Key_Menu)


class ColumnList(QTreeView):
    # A column's key, and what it is to become: `None` goes back to the automatic reading.
    chosen = Signal(str, object)

    def __init__(self, *, masked: bool) -> None:
        """While `masked`, no secret is shown as an example."""
        super().__init__()
        self.summaries: Sequence[ColumnSummary] = ()
        self._masked = masked
        self._picked: Container[str] = ()
        self._lines = QStandardItemModel(self)
        self._lines.setHorizontalHeaderLabels([tr("Header"), tr("Example"), tr("Becomes (click to change)")])
        self.setModel(self._lines)
        self.setAccessibleName(tr("Columns"))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        self.header().setSectionsMovable(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.clicked.connect(self._open_menu)
        follow_look(self, self._take_look)

    def _take_look(self) -> None:
        self.setColumnWidth(0, em(11.5))
        self.setColumnWidth(1, em(10))
        self.setIconSize(QSize(em(0.9), em(0.9)))
        self.show_columns(self.summaries, self._picked)

    def show_columns(self, summaries: Sequence[ColumnSummary], picked: Container[str]) -> None:
        """The user's own choices, in `picked`, stand out."""
        self.summaries, self._picked = summaries, picked
        self._lines.setRowCount(len(summaries))
        for line, each in enumerate(summaries):
            example = "•••" if self._masked and each.column == fields.SECRET else each.example
            items = [
                QStandardItem(shorten(text, 80)) for text in (each.header, example, column_label(each.column))
            ]
            items[0].setSizeHint(QSize(em(), em(1.5)))
            items[1].setForeground(colour("muted"))
            items[_MEANING].setForeground(colour("muted" if each.column == fields.IGNORED else "accent"))
            items[_MEANING].setFont(scaled_font(bold=each.key in picked))
            items[_MEANING].setIcon(icon("triangle-alert") if each.is_doubtful else icon("pencil", "muted"))
            for place, item in enumerate(items):
                item.setToolTip(plain_tip(item.text()))
                self._lines.setItem(line, place, item)

    def menu(self, line: int) -> QMenu:
        summary, menu = self.summaries[line], QMenu(self)

        def add(into: QMenu, column: Column | None, text: str) -> None:
            into.addAction(literal(text), partial(self.chosen.emit, summary.key, column))

        def add_all(into: QMenu, columns: Iterable[Column]) -> None:
            for column in columns:
                add(into, column, column_label(column))

        def add_named(into: QMenu, *kinds: fields.Kind) -> None:
            for kind in kinds:
                add(into, Column(kind, ()), say(PREFIXES[kind].label))

        if summary.key in self._picked:
            add(menu, None, tr("Back to the automatic reading"))
            menu.addSeparator()
        add_all(menu, (fields.NAME, fields.HIT_POINTS, fields.MORAL))
        add_named(menu, "skill")
        characteristics = menu.addMenu(say(PREFIXES["characteristic"].label))
        add(characteristics, Column("characteristic", ()), tr("A new one, named after the header"))
        for name in CHARACTERISTICS:
            add(characteristics, Column("characteristic", (name,)), name)
        add_named(menu, "counter")
        add_all(menu, (fields.TAGS,))
        menu.addSeparator()
        who = menu.addMenu(say(PREFIXES["identity"].label))
        add_all(who, (fields.FIRST_NAME, fields.KIND, *(each for each in FIELDS if each.kind == "identity")))
        add(who, Column("identity", ()), tr("A new one, named after the header"))
        gear = (fields.WEAPONS, fields.DAMAGE, fields.PROTECTION, fields.ITEMS, fields.EQUIPMENT)
        add_all(menu.addMenu(tr("Equipment")), gear)
        add_all(menu.addMenu(tr("Difficulty table")), (*fields.VALUES, *fields.STEPS))
        actions = menu.addMenu(tr("Autres actions"))
        add_all(actions, (each for each in FIELDS if each.path[0] in ("bonuses", "armour")))
        add_all(actions, (fields.ATHLETICS, fields.WATER))
        add_named(actions, "action", "armour")
        others = menu.addMenu(tr("Others"))
        add_all(
            others, (fields.SKILLS, fields.STAT_LINE, fields.SCORE, fields.HIT_POINTS_LEFT, fields.STATES)
        )
        add_named(others, "material", "object")
        menu.addSeparator()
        add_all(menu, (fields.NOTE, fields.SECRET, fields.IGNORED))
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS and self.currentIndex().isValid():
            self._open_menu(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open_menu(self, index: QModelIndex) -> None:
        menu = self.menu(index.row())
        menu.aboutToHide.connect(menu.deleteLater)
        menu.popup(self.viewport().mapToGlobal(self.visualRect(index.siblingAtColumn(_MEANING)).bottomLeft()))
