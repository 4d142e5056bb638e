"""Where the parts of the MJ's window sit in each of its three moments, and how each is brought into view.

Scenario: its pages, in the roster's place. The MJ is preparing then too.
Preparing: the roster, beside the sheet or the encounter. The rolls come between them only when asked for.
Playing: the order of play over the party, then the rolls, then the journal. In a narrow window the journal and
the sheet join the rolls' tabs, and in a short one the party leaves its room to the order of play. Outside a fight,
the party and who is on stage stand over the scenario's open page. In one, that page is a tab beside the journal.
"""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QSplitter, QTabBar, QTabWidget, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.notebook.targets import Target
from ls_sheet.rules.sheet.character import CRITERIA
from ls_sheet.ui.campaign.encounter.encounter_panel import EncounterPanel
from ls_sheet.ui.campaign.encounter.screen_switch import ScreenSwitch
from ls_sheet.ui.campaign.roster.panel import RosterPanel
from ls_sheet.ui.sheet.view import least_sheet_width
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import ANY_HEIGHT, GAP, column, frame, icon_button, literal, scrolled
from ls_sheet.ui.widgets.tabs import Tabs
from ls_sheet.ui.widgets.theme import digits, em, follow_look
from ls_sheet.ui.windows.mj.parts import CampaignParts
from ls_sheet.ui.windows.mj.switches import MaskSwitch, SecretSwitch
from ls_sheet.wording.language import say, tr

if TYPE_CHECKING:
    from ls_sheet.ui.campaign.locks_panel import LocksPanel

SCENARIO, PREPARING, PLAYING = range(3)
# The least widths of the window, of three columns in play, and of the rolls with and without the side's pages.
_LEAST_DIGITS, _THREE_COLUMNS_DIGITS, _FOLDED_TOOLS_DIGITS, _TOOLS_DIGITS = 88, 132, 58, 40
# The least height of the columns, and that of a window which has room for the party under an encounter.
_LEAST_LINES, _PARTY_LINES = 12, 29
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def _tabs(name: str, *pages: tuple[str, QWidget]) -> QTabWidget:
    tabs = Tabs(elideMode=Qt.TextElideMode.ElideRight)
    tabs.tabBar().setAccessibleName(name)
    for title, page in pages:
        tabs.addTab(page, literal(title))
    return tabs


def show_tab(tabs: QTabWidget, page: QWidget, shown: bool) -> None:
    """Qt would repaint all of `tabs`, even for no change."""
    if tabs.isTabVisible(place := tabs.indexOf(page)) != shown:
        tabs.setTabVisible(place, shown)


class CampaignLayout(CampaignParts):
    """The window with its parts in place, and no command yet."""

    def __init__(self, session: WindowSession, workspace: CampaignWorkspace) -> None:
        super().__init__(session, workspace)
        # What happens at a shared table.
        self.news = Banners()
        self._make_top_bar()
        self._make_tools()
        self._lay_out()
        self._arrange()
        workspace.fight.changed.connect(self._share_with_party)

    def _make_top_bar(self) -> None:
        self.moments = QTabBar(
            expanding=False, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight
        )
        self.moments.setProperty("role", "moments")
        self.moments.setAccessibleName(tr("Preparing or playing"))
        self.moments.setToolTip("F3")
        for title in (tr("Scenario"), tr("Preparing"), tr("Playing")):
            self.moments.addTab(title)
        self.moments.setCurrentIndex(PREPARING)
        self.moments.currentChanged.connect(self._arrange)
        self.secret_switch = SecretSwitch(self.workspace.secrecy)
        self.mask_button = MaskSwitch(self.workspace.secrecy)
        self.screen_button = ScreenSwitch(self.workspace)
        self.moments.tabBarClicked.connect(self._choose_moment)
        self.quick_row.insertWidget(0, self.moments)
        for switch in (self.secret_switch, self.mask_button, self.screen_button):
            self.quick_row.addWidget(switch)

    def _make_tools(self) -> None:
        # In a short window it scrolls, where its parts would overlap to make room for a blow.
        self.roll_page = scrolled(column(self.fighter, self.roll_panels, grow=self.roll_panels))
        self.roll_panels.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        follow_look(self.roll_panels, lambda: self.roll_panels.setMinimumHeight(em(5)))
        self.group_page = self._split("group", _DOWN, (self.group_holder, 5000), (self.results, 5000))
        self.difficulty_page = scrolled(column(self.difficulty))
        self.tools = _tabs(
            tr("Rolls"),
            (tr("Roll panel"), self.roll_page),
            (tr("Group roll"), self.group_page),
            (tr("Locks"), self.locks_page),
            (tr("Difficulty"), self.difficulty_page),
        )
        self._tools_column = frame(column(self.tools, self.loose_total, self.blow, grow=self.tools))
        self.close_tools_button = icon_button("x", tr("Put the rolls away"), self._tools_column.hide)
        self.tools.setCornerWidget(self.close_tools_button)

    def _lay_out(self) -> None:
        # The one encounter panel moves between these two.
        self._encounter_in_play, self._encounter_page = frame(column()), frame(column())
        self._beside_journal = column()
        self._scenario_page = frame(self._beside_journal)
        self._play = self._split("fight", _DOWN, (self._encounter_in_play, 7250), (self.party, 2750))
        self._play.setCollapsible(1, True)
        self.side = _tabs(
            tr("Sheet, encounter or journal"),
            (tr("Sheet"), self.sheet),
            (tr("Encounter"), self._encounter_page),
            (tr("Journal"), self.journal_list),
            (tr("Scenario"), self._scenario_page),
        )
        self._left = left = column(self.roster, self._play, self.scenario)
        left.setStretchFactor(self._play, 2)
        left.setStretchFactor(self.scenario, 3)
        people = frame(left)
        table = self._split("table", _ACROSS, (people, 5600), (self._tools_column, 4400))
        self._side_column = frame(column(self.side, grow=self.side))
        content = self._split("columns", _ACROSS, (table, 7200), (self._side_column, 2800))
        # Its parts fold once it is small, so what they need now must not stop it from shrinking.
        follow_look(content, lambda: content.setMinimumSize(digits(_LEAST_DIGITS), em(_LEAST_LINES)))
        # Messages go below: above, one that comes or expires would slide another row under the mouse.
        self.column = column(self.quick_bar, content, self.banners, grow=content, margin=GAP)
        self.setCentralWidget(frame(self.column))

    def _split(self, name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QSplitter:
        splitter = self.splitter(name, orientation)
        for widget, _ in parts:
            splitter.addWidget(widget)
        splitter.setSizes([share for _, share in parts])
        return splitter

    # The moments

    @property
    def is_playing(self) -> bool:
        return self.moments.currentIndex() == PLAYING

    def set_playing(self, playing: bool) -> None:
        self.moments.setCurrentIndex(PLAYING if playing else PREPARING)
        self.workspace.secrecy.set_preparing(not playing)

    def _choose_moment(self, moment: int) -> None:
        """Play may be in view already, only to make room for a roll."""
        if moment == PLAYING:
            self.set_playing(True)

    def _arrange(self) -> None:
        playing = self.is_playing
        self.workspace.secrecy.set_preparing(not playing)
        # What leaves goes first, or the window would grow to hold both.
        places = (self.scenario, self.roster, self._play)
        for place in places:
            place.hide()
        for part in (self._tools_column, self.fighter):
            part.setVisible(playing)
        self.close_tools_button.setVisible(not playing)
        holder = (self._encounter_in_play if playing else self._encounter_page).layout()
        assert holder
        holder.addWidget(self.encounter)
        self.encounter.set_playing(playing)
        self._fit()
        show_tab(self.side, self._encounter_page, not playing)
        if not self.side.isHidden():
            self.side.setCurrentWidget(self.journal_list if playing else self.sheet)
        places[self.moments.currentIndex()].show()
        if self.scenario.isHidden() or (playing and self.workspace.fight.encounter):
            (self.encounter.table if playing else self.roster.table).setFocus()
        elif self.isVisible():
            (self.party.table if playing else self.scenario.editor.text).setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        folded = self.is_playing and self.width() < digits(_THREE_COLUMNS_DIGITS)
        if folded != (self.tools.indexOf(self.sheet) >= 0):
            for place, page, title in ((0, self.sheet, tr("Sheet")), (2, self.journal_list, tr("Journal"))):
                (self.tools if folded else self.side).insertTab(-1 if folded else place, page, title)
            self.side.setCurrentIndex(self.side.indexOf(self.journal_list))
            self.side.setHidden(folded)
            self._side_column.setHidden(folded)
        # News comes unasked. It takes its room from pages that scroll, and so moves no button.
        holder = (self._tools_column if folded else self._side_column).layout()
        if isinstance(holder, QBoxLayout) and holder.indexOf(self.news) < 0:
            holder.insertWidget(1, self.news)
            self.news.setVisible(bool(self.news.texts()))
        # Qt would keep room for the largest page, even out of sight.
        self.tools.setMinimumSize(digits(_FOLDED_TOOLS_DIGITS if folded else _TOOLS_DIGITS), em(4))
        self.side.setMinimumSize(least_sheet_width(), em(8))
        if not self.is_playing and not self._has_room_for_tools():
            self._tools_column.hide()
        self._share_with_party()

    def _has_room_for_tools(self) -> bool:
        """Between the roster and the side."""
        others = self.tools.minimumWidth() + self.side.minimumWidth() + 6 * GAP
        is_writing = self.moments.currentIndex() == SCENARIO
        return (
            self.scenario if is_writing else self.roster
        ).minimumSizeHint().width() + others <= self.width()

    def _share_with_party(self) -> None:
        """With no encounter, the party and the scenario get the room."""
        holder, fight = self._encounter_in_play, self.workspace.fight
        holder.setMaximumHeight(ANY_HEIGHT if fight.encounter else em(4.6))
        self.party.stage.setHidden(bool(fight.encounter))
        self._place_scenario(is_tab=self.is_playing and bool(fight.encounter))
        self.party.setHidden(bool(fight.encounter) and self.height() < em(_PARTY_LINES))

    def _place_scenario(self, *, is_tab: bool) -> None:
        """In a fight it is a tab beside the journal, and otherwise on the left."""
        show_tab(self.side, self._scenario_page, is_tab)
        if is_tab != (self.scenario.parent() is self._scenario_page):
            (self._beside_journal if is_tab else self._left).addWidget(self.scenario, 3)
        self.scenario.setVisible(self.moments.currentIndex() != PREPARING)

    # Bringing a part into view

    def show_tools(self, page: QWidget) -> None:
        """Beside the roster if the window has room for both, and otherwise in play."""
        if self._tools_column.isHidden() and not self._has_room_for_tools():
            was_preparing = self.workspace.secrecy.preparing
            self.set_playing(True)
            # The MJ did not ask to play, so his rolls stay private until he does.
            self.workspace.secrecy.set_preparing(was_preparing)
        self._tools_column.show()
        self.tools.setCurrentWidget(page)

    def show_group_roll(self) -> None:
        self.show_tools(self.group_page)
        self.group.action_box.setFocus()

    def show_locks(self) -> "LocksPanel":
        self.show_tools(self.locks_page)
        return self.locks

    def show_encounter(self) -> EncounterPanel:
        if not self.is_playing:
            self.side.setCurrentWidget(self._encounter_page)
        return self.encounter

    def show_page(self, page: Target | None = None) -> None:
        """In play it needs no change of moment, unless the window is too narrow for the side."""
        if page:
            self.scenario.open(page)
        if self._scenario_page.isAncestorOf(self.scenario) and not self.side.isHidden():
            self.side.setCurrentWidget(self._scenario_page)
        elif not self.scenario.isVisibleTo(self):
            self.moments.setCurrentIndex(SCENARIO)

    def show_sheet(self) -> None:
        (self.tools if self.side.isHidden() else self.side).setCurrentWidget(self.sheet)

    def show_roster(self) -> RosterPanel:
        self.set_playing(False)
        return self.roster

    def start_wounding(self) -> None:
        """In play, on the quick-roll line, which moves the tallies of the whole selection."""
        if self.is_playing:
            self.quick_line.setFocus()
            self.quick_line.clear()
            self.quick_line.insert(f"{say(CRITERIA['health'])} +")
        else:
            self.roster.bar.amount.setFocus()
            self.roster.bar.amount.selectAll()
