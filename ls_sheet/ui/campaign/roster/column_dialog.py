"""Where the MJ ticks the columns of the roster or of the party view."""

from PySide6.QtCore import QSize, QSortFilterProxyModel, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QTreeView, QWidget

from ls_sheet.app.campaign.column_choices import Table, chosen_keys, offered_columns, with_columns
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.campaign import MAX_COLUMNS
from ls_sheet.text import fold
from ls_sheet.ui.widgets.basics import STRETCH, button, label, row
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import em, follow_look, scaled_font
from ls_sheet.wording.language import say, tr

_SEARCHED = Qt.ItemDataRole.UserRole + 1
_KEY = Qt.ItemDataRole.UserRole + 2


def _size_lines(model: QStandardItemModel) -> None:
    for group in map(model.item, range(model.rowCount())):
        group.setFont(scaled_font(bold=True))
        # The list gives every line the height of its first.
        group.setSizeHint(QSize(em(), em(1.4)))


class ColumnDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: CampaignWorkspace, table: Table) -> None:
        super().__init__(parent, tr("Columns"), tr("OK"))
        campaign, rows = workspace.campaign, workspace.roster.rows.values()
        self.keys = list(chosen_keys(campaign, table))
        self._usual = chosen_keys(with_columns(campaign, table, None), table)
        self.items: dict[str, QStandardItem] = {}
        model = QStandardItemModel(self)
        cast = [each for each in rows if table == "roster_columns" or each.kind == "player"]
        for heading, columns in offered_columns(cast, campaign.game or "both", [*self.keys, *self._usual]):
            group = QStandardItem(say(heading))
            group.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for column in columns:
                group.appendRow(self._item(column.key, say(column.title)))
            model.appendRow(group)
        follow_look(self, lambda: _size_lines(model))
        self._matches = QSortFilterProxyModel(self, filterRole=_SEARCHED, recursiveFilteringEnabled=True)
        self._matches.setSourceModel(model)
        self.search = TextField(tr("Find"), tr("Find a score, a skill or a counter"))
        self.list = QTreeView(
            headerHidden=True, rootIsDecorated=False, uniformRowHeights=True, itemsExpandable=False
        )
        self.list.setAccessibleName(tr("Columns"))
        self.list.setModel(self._matches)
        self._note = label(role="muted", wrap=True)
        reset = button(tr("The game's own columns"), self._reset, "flat", "undo-2")
        self.lay_out(self.search, self.list, self._note, row(reset, STRETCH))
        fit_screen(self, 30, 42)
        self._search("")
        self._show_note()
        self.search.textChanged.connect(self._search)
        self.search.returnPressed.connect(self._tick_only_match)
        model.itemChanged.connect(self._follow_tick)
        self.search.setFocus()

    def _item(self, key: str, title: str) -> QStandardItem:
        item = self.items[key] = QStandardItem(title)
        item.setEditable(False)
        item.setCheckable(True)
        item.setCheckState(_state(key in self.keys))
        item.setData(fold(title), _SEARCHED)
        item.setData(key, _KEY)
        return item

    def _search(self, text: str) -> None:
        self._matches.setFilterFixedString(fold(text))
        self.list.expandAll()

    def _tick_only_match(self) -> None:
        wanted = fold(self.search.text())
        matches = [item for item in self.items.values() if wanted in item.data(_SEARCHED)]
        if len(matches) == 1:
            matches[0].setCheckState(_state(True))

    def _follow_tick(self, item: QStandardItem) -> None:
        key, ticked = item.data(_KEY), item.checkState() == _state(True)
        if ticked and key not in self.keys:
            # States take whatever room is left, so they stay last.
            self.keys.insert(len(self.keys) - (self.keys[-1:] == ["states"]), key)
        elif not ticked and key in self.keys:
            self.keys.remove(key)
        self._show_note()

    def _reset(self) -> None:
        self.keys = list(self._usual)
        for key, item in self.items.items():
            item.setCheckState(_state(key in self._usual))
        self._show_note()

    def _show_note(self) -> None:
        fits = len(self.keys) <= MAX_COLUMNS
        self.go.setEnabled(fits)
        self._note.setText(
            tr("To change their order, drag the headings of the table.")
            if fits
            else tr("A table has {limit} columns at most.", limit=MAX_COLUMNS)
        )


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked


def choose_columns(parent: QWidget, workspace: CampaignWorkspace, table: Table) -> None:
    dialog = ColumnDialog(parent, workspace, table)
    if run_dialog(dialog):
        workspace.campaign_document.edit(tr("Columns"), lambda each: with_columns(each, table, dialog.keys))
