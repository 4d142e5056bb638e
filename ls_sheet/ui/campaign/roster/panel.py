"""The roster's card: search and filters above the table, and what to do with the selection below it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QMenu

from ls_sheet.app.campaign.filtering import Filter
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.games import GAMES
from ls_sheet.text import fold, shorten
from ls_sheet.ui.campaign.roster.bar import NARROW_LINES, RosterBar
from ls_sheet.ui.campaign.roster.setup import GameQuestion, fill_game_menu
from ls_sheet.ui.campaign.roster.view import RosterTable
from ls_sheet.ui.widgets.basics import (
    GAP,
    add_leading_icon,
    button,
    column,
    icon_button,
    lazy_menu,
    menu_button,
    row,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.elided import ElidedButton
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField
from ls_sheet.ui.widgets.theme import digits, em, follow_look, keep_size
from ls_sheet.wording.language import say, tr

_ENCOUNTER = "\0encounter"
# From this width on, in lines, the game is named on its button and still leaves the search its room.
_ROOMY_LINES = 76
_KINDS = ("", "player", "npc")


class _SearchField(TextField):
    """The roster's search. Enter or Down goes on to the first match, and Escape clears."""

    def __init__(self, go_on: Callable[[], object]) -> None:
        super().__init__(tr("Search the roster"), tr("Search names, tags, notes, skills, gear"))
        self._go_on = go_on
        add_leading_icon(self, "search", "muted")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER_KEYS, Qt.Key.Key_Down):
            self._go_on()
        elif event.key() == Qt.Key.Key_Escape:
            self.clear()
        else:
            super().keyPressEvent(event)


class RosterPanel(QFrame):
    npcs_wanted = Signal()

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.table = RosterTable(workspace)
        self.search = _SearchField(self._go_to_first)
        self.kinds = QButtonGroup(self)
        for place, text in enumerate((tr("Anyone"), tr("Players"), tr("NPCs"))):
            choice = button(text, role="flat", kind=ElidedButton)
            choice.setCheckable(True)
            choice.setChecked(not place)
            self.kinds.addButton(choice, place)
        self.tags = ComboBox(tr("Filter by tag"), 11)
        self.game_button = menu_button(
            tr("The campaign's game"), partial(fill_game_menu, workspace), "flat", "dices"
        )
        self.new_button = button(tr("New NPCs…"), self.npcs_wanted.emit, "primary", "plus")
        self.new_button.setToolTip(tr("New NPCs…"))
        for each in (self.game_button, self.new_button):
            # Their texts go in a narrow window, so they must not keep it wide.
            keep_size(each.setMinimumWidth, 2.4)
        follow_look(self.search, lambda: self.search.setMinimumWidth(digits(15)))
        follow_look(self.tags, lambda: self.tags.setMinimumWidth(digits(7)))
        keep_size(self.tags.setMaximumWidth, 10)
        self.question = GameQuestion(workspace)
        self.bar = RosterBar(workspace, self.table)
        tools = row(
            self.search,
            row(*self.kinds.buttons(), gap=0),
            self.tags,
            icon_button("sliders-horizontal", tr("Columns…"), self.table.choose_columns),
            self.game_button,
            self.new_button,
            grow=self.search,
            gap=4,
        )
        # In a narrow window the tags give way first.
        tools.setStretchFactor(self.search, 3)
        tools.setStretchFactor(self.tags, 2)
        self.setProperty("role", "card")
        self.setLayout(column(self.question, tools, self.table, self.bar, grow=self.table, gap=4, margin=GAP))
        self._tags_by_link: dict[str, tuple[str, ...]] = {}
        self._menu = lazy_menu(QMenu(self), self.bar.menu_wanted.emit)
        self._connect()
        self._follow_roster(list(workspace.roster.rows))
        self._show_buttons()

    @property
    def filter(self) -> Filter:
        return self.table.rows.filter

    def set_filter(self, wanted: Filter) -> None:
        with QSignalBlocker(self.search), QSignalBlocker(self.tags):
            self.search.setText(wanted.text)
            self.tags.set_key(_ENCOUNTER if wanted.encounter_only else wanted.tag)
        self.kinds.button(_KINDS.index(wanted.kind) if wanted.kind in _KINDS else 0).setChecked(True)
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

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_buttons()

    def _show_buttons(self) -> None:
        game, wide = self._workspace.campaign.game, self.width() >= em(NARROW_LINES)
        self.question.setHidden(game is not None)
        self.game_button.setHidden(game is None)
        title = say(GAMES[game or "both"])
        self.game_button.setText(title if self.width() >= em(_ROOMY_LINES) else tr("Game") if wide else "")
        self.game_button.setToolTip(tr("The campaign's game: {game}", game=title))
        self.new_button.setText(tr("New NPCs…") if wide else "")

    def _connect(self) -> None:
        roster, table = self._workspace.roster, self.table
        self.search.textChanged.connect(self._apply_filter)
        self.kinds.idClicked.connect(self._apply_filter)
        self.tags.currentIndexChanged.connect(self._apply_filter)
        table.typed.connect(self.start_search)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        table.customContextMenuRequested.connect(self._show_menu)
        self._workspace.campaign_changed.connect(self._show_buttons)
        roster.changed.connect(self._follow_roster)
        roster.loaded.connect(self._show_hint)

    def _apply_filter(self) -> None:
        key, kind = self.tags.key(), _KINDS[self.kinds.checkedId()]
        wanted = Filter(self.search.text(), "" if key == _ENCOUNTER else key, key == _ENCOUNTER, kind)
        if wanted != self.filter:
            self.table.rows.set_filter(wanted)

    def _go_to_first(self) -> None:
        if shown := self.table.rows.shown:
            self.table.select([shown[0].link])
            self.table.setFocus()

    def _show_menu(self, point: QPoint) -> None:
        self._menu.popup(self.table.viewport().mapToGlobal(point))

    def _follow_roster(self, links: Sequence[str]) -> None:
        rows, known = self._workspace.roster.rows, self._tags_by_link
        changed = {link: rows[link].tags if link in rows else () for link in links}
        if not self.tags.count() or any(known.get(link, ()) != tags for link, tags in changed.items()):
            known.update(changed)
            spellings = sorted(set().union(*known.values()))
            tags = sorted({fold(tag): shorten(tag) for tag in spellings}.items())
            self.tags.set_choices([("", tr("Any tag")), (_ENCOUNTER, tr("In the encounter")), *tags])
            self._apply_filter()
        self._show_hint()

    def _show_hint(self) -> None:
        roster = self._workspace.roster
        self.bar.setVisible(bool(roster.rows) or not roster.is_loaded)
        if not roster.is_loaded:
            self.table.hint = tr("Reading the campaign")
        elif roster.rows:
            self.table.hint = tr("Nobody matches. Clear the search or the filter.")
        else:
            self.table.hint = tr(
                "Nobody here yet. Make NPCs, paste a table or stat blocks, or drop sheets or a workbook here."
            )
        if not self.table.rows.shown:
            self.table.viewport().update()
