"""The roster's card: search and filters above the table, and what to do with the selection below it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QProgressBar, QSizePolicy

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.edits import with_criterion_moved
from ls_sheet.text import fold, shorten
from ls_sheet.ui.campaign.roster_model import Filter
from ls_sheet.ui.campaign.roster_table import RosterTable
from ls_sheet.ui.widgets.basics import GAP, button, column, label, lazy_menu, menu_button, row
from ls_sheet.ui.widgets.fields import ComboBox, NumberField, Stepper, TextField
from ls_sheet.ui.widgets.icons import icon
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr, trn

_ENCOUNTER = "\0encounter"
# Under this width, in lines, the buttons keep only their icons and leave the room to the search.
_NARROW_LINES = 56


class _SearchField(TextField):
    """Enter or Down goes on to the first match, and Escape clears."""

    def __init__(self, go_on: Callable[[], object]) -> None:
        super().__init__(tr("Search the roster"), tr("Search names, tags, notes, skills"))
        self._go_on = go_on
        self.addAction(icon("search", "muted"), QLineEdit.ActionPosition.LeadingPosition).setText(tr("Find"))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            self._go_on()
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class RosterPanel(QFrame):
    # The name of a change, and the change, to apply to whoever is selected.
    edit_wanted = Signal(str, object)
    # A menu to fill with the other commands on the selection.
    menu_wanted = Signal(QMenu)
    npcs_wanted = Signal()

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.table = RosterTable(workspace)
        self.search = _SearchField(self._go_to_first)
        self.tags = ComboBox(tr("Filter by tag"), 15)
        self.mask_button = button(tr("Mask the secrets"), workspace.secrecy.toggle_mask, icon_name="eye-off")
        self.mask_button.setCheckable(True)
        self.mask_button.setToolTip(tr("Hides secret rolls, targets and notes from the screen (F9)."))
        self.new_button = button(tr("New NPCs…"), self.npcs_wanted.emit, "primary", "plus")
        self.new_button.setToolTip(tr("New NPCs…"))
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.progress.setAccessibleName(tr("Reading the campaign"))
        self.progress.setFixedSize(em(8), em(0.6))
        self.count = label(role="muted")
        self.count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        # Its text changes with every selection, and must not push the sheet aside.
        self.count.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.amount = NumberField(tr("Points"), 1)
        self.amount.setToolTip(tr("How many points to add or remove. Enter wounds."))
        self._selection_parts = [
            Stepper(self.amount),
            *(
                button(text, partial(self._move_criterion, text, key, sign), "chip")
                for text, key, sign in (
                    (tr("Wound"), "health", 1),
                    (tr("Heal"), "health", -1),
                    (tr("Tire"), "fatigue", 1),
                    (tr("Rest"), "fatigue", -1),
                )
            ),
            menu_button(tr("Selection"), self.menu_wanted.emit, "flat"),
        ]
        self._selection_parts[0].setFixedWidth(em(5))
        tools = row(self.search, self.tags, self.mask_button, self.new_button, grow=self.search)
        bottom = row(*self._selection_parts, self.count, self.progress, grow=self.count, gap=4)
        self.setProperty("role", "card")
        self.setLayout(column(tools, self.table, bottom, grow=self.table, gap=4, margin=GAP))
        self._menu = lazy_menu(QMenu(self), self.menu_wanted.emit)
        self._connect()
        self._follow_roster()
        self._show_buttons()

    @property
    def filter(self) -> Filter:
        return self.table.rows.filter

    def set_filter(self, wanted: Filter) -> None:
        with QSignalBlocker(self.search), QSignalBlocker(self.tags):
            self.search.setText(wanted.text)
            self.tags.set_key(_ENCOUNTER if wanted.encounter_only else wanted.tag)
        self._apply_filter()

    def reveal(self, links: Sequence[str], current: str = "") -> None:
        """Select `links`, giving up a filter that would hide any of them."""
        present = [link for link in links if link in self._workspace.roster.rows]
        if len(self.table.rows.positions(present)) < len(set(present)):
            self.set_filter(Filter())
        self.table.select(present, current or next(iter(present), ""))

    def start_search(self, text: str = "") -> None:
        self.search.setFocus()
        self.search.selectAll()
        if text:
            self.search.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.focusWidget() is self.amount:
            self._move_criterion(tr("Wound"), "health", 1)
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_buttons()
        self._show_count()

    def _show_buttons(self) -> None:
        masked, wide = self._workspace.secrecy.masked, self.width() >= em(_NARROW_LINES)
        self.mask_button.setChecked(masked)
        text = tr("Secrets masked") if masked else tr("Mask the secrets")
        self.mask_button.setText(text if wide else "")
        self.new_button.setText(tr("New NPCs…") if wide else "")

    def _connect(self) -> None:
        roster, table = self._workspace.roster, self.table
        self.search.textChanged.connect(self._apply_filter)
        self.tags.currentIndexChanged.connect(self._apply_filter)
        table.typed.connect(self.start_search)
        table.selection_changed.connect(self._show_count)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._show_menu)
        table.rows.arranged.connect(self._show_count)
        self._workspace.secrecy.mask_changed.connect(self._show_buttons)
        roster.changed.connect(self._follow_roster)
        roster.loaded.connect(self._follow_roster)
        roster.progressed.connect(self._show_progress)

    def _apply_filter(self) -> None:
        key = self.tags.key()
        wanted = Filter(self.search.text(), "" if key == _ENCOUNTER else key, key == _ENCOUNTER)
        if wanted != self.filter:
            self.table.rows.set_filter(wanted)

    def _go_to_first(self) -> None:
        if shown := self.table.rows.shown:
            self.table.select([shown[0].link])
            self.table.setFocus()

    def _move_criterion(self, name: str, key: str, sign: int) -> None:
        self.edit_wanted.emit(name, partial(with_criterion_moved, key=key, by=sign * self.amount.value()))

    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.table.viewport().mapToGlobal(point))

    def _follow_roster(self) -> None:
        roster = self._workspace.roster
        spellings = sorted({tag for each in roster.rows.values() for tag in each.tags})
        tags = sorted({fold(tag): shorten(tag) for tag in spellings}.items())
        self.tags.set_choices([("", tr("Everyone")), (_ENCOUNTER, tr("In the encounter")), *tags])
        self.progress.setVisible(not roster.is_loaded)
        self._apply_filter()
        self._show_count()

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _show_count(self) -> None:
        roster, chosen = self._workspace.roster, len(self.table.selection)
        shown, total = len(self.table.rows.shown), len(roster.rows)
        parts = [trn("{count} selected", "{count} selected", chosen)] if chosen else []
        if shown == total:
            parts.append(trn("{count} character", "{count} characters", total))
        else:
            parts.append(tr("{shown} of {total}", shown=shown, total=total))
        self.count.setText(" · ".join(parts if self.width() >= em(_NARROW_LINES) else parts[:1]))
        for part in self._selection_parts:
            part.setEnabled(bool(chosen))
        if not roster.is_loaded:
            self.table.hint = tr("Reading the campaign")
        elif total:
            self.table.hint = tr("Nobody matches. Clear the search or the filter.")
        else:
            self.table.hint = tr(
                "Nobody here yet. Make NPCs, or drop players' sheets or a CSV table on this window."
            )
        self.table.viewport().update()
