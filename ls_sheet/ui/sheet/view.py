"""One character's whole sheet. It shows the character's game alone, and fits itself to the room it has."""

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QFrame, QTabBar, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.ui.sheet.action_chips import ActionChips
from ls_sheet.ui.sheet.header import SheetHeader
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from ls_sheet.ui.sheet.lists.section import Entry, Section
from ls_sheet.ui.sheet.pages.page import BLOCK_GAP, Page
from ls_sheet.ui.widgets.basics import (
    GAP,
    MARGIN,
    STRETCH,
    column,
    frame,
    icon_button,
    literal,
    row,
    steady_scrolled,
)
from ls_sheet.ui.widgets.text_fields import EntryField
from ls_sheet.ui.widgets.theme import digits, em
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.app.notebook.targets import Target
    from ls_sheet.ui.sheet.game_choice import GameChoice
    from ls_sheet.ui.sheet.pages.gear import GearPage
    from ls_sheet.ui.sheet.pages.notes import NotesPage
    from ls_sheet.ui.sheet.pages.other_actions import ActionsPage
    from ls_sheet.ui.sheet.pages.skills import SkillsPage
    from ls_sheet.ui.sheet.search import SheetSearch

P = TypeVar("P", bound=Page)
SKILLS, ACTIONS, GEAR, NOTES = range(4)
_PAGE_NAMES = ("skills_page", "actions_page", "gear_page", "notes_page")
# Under either of these, the header is made compact.
_NARROW_DIGITS, _SHORT_LINES = 68, 30
# From this size on, the gear and the notes are spread out under the skills instead of behind tabs.
# The page of Autres actions is the shorter, and leaves them room sooner.
_SPREAD_DIGITS, _SPREAD_LINES, _ACTIONS_SPREAD_LINES = 110, 47, 35


def least_sheet_width() -> int:
    """What a row needs, in a wide font or in a tall one."""
    return max(digits(28), em(13.5))


class SheetView(QFrame):
    """A header over tabbed pages, each of which is built when it is first shown."""

    # An action and its inputs: to roll now, or only to show the odds of.
    rolled = Signal(str, object)
    previewed = Signal(str, object)
    # The same, and the digit that was typed on its row of a locked sheet: the face of a real die.
    face_typed = Signal(str, object, str)
    action_chosen = Signal(str)
    progress_wanted = Signal(str)
    character_wanted = Signal(str)

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self.document, self._workspace = document, workspace
        self.game_choice: GameChoice | None = None
        self._narrow = self._spread = self._is_finding = False
        self._game = ""
        self._built: list[Page] = []
        self.header = SheetHeader(document, workspace)
        self.header.progress_wanted.connect(self.progress_wanted)
        self.pages = QTabBar(expanding=False, elideMode=Qt.TextElideMode.ElideRight, usesScrollButtons=False)
        self.pages.setAccessibleName(tr("Pages of the sheet"))
        for _ in _PAGE_NAMES:
            self.pages.addTab("")
        self._slots = [column() for _ in _PAGE_NAMES]
        self._holders = [frame(slot) for slot in self._slots]
        below = row(*self._holders[GEAR:], gap=2 * MARGIN)
        below.setStretch(0, 3)
        below.setStretch(1, 2)
        self._column = column(*self._holders[:GEAR], below, grow=below, gap=2 * BLOCK_GAP)
        self.area = steady_scrolled(self._column)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # Where height is short the pages give way, since they scroll and the header does not.
        self.area.setMinimumHeight(1)
        self.actions_line = ActionChips(document.value)
        self.actions_line.chosen.connect(self.action_chosen)
        self.setProperty("role", "card")
        self.find_button = icon_button("search", tr("Find"), self.start_finding)
        self.find_button.setToolTip(tr("Find (Ctrl+F)"))
        self._tabs = frame(row(self.pages, STRETCH, self.find_button, gap=0))
        parts = (self.header, self._tabs, self.area, self.actions_line)
        self._parts = column(*parts, grow=self.area, gap=GAP, margin=MARGIN - 2)
        self.setLayout(self._parts)
        self.pages.currentChanged.connect(self._show_pages)
        document.changed.connect(self._follow_game)
        self._follow_game()

    @cached_property
    def skills_page(self) -> "SkillsPage":
        from ls_sheet.ui.sheet.pages.skills import SkillsPage

        return self._added(SKILLS, SkillsPage)

    @cached_property
    def actions_page(self) -> "ActionsPage":
        from ls_sheet.ui.sheet.pages.other_actions import ActionsPage

        return self._added(ACTIONS, ActionsPage)

    @cached_property
    def gear_page(self) -> "GearPage":
        from ls_sheet.ui.sheet.pages.gear import GearPage

        return self._added(GEAR, GearPage)

    @cached_property
    def notes_page(self) -> "NotesPage":
        from ls_sheet.ui.sheet.pages.notes import NotesPage

        page = self._added(NOTES, NotesPage)
        page.rolled.connect(self.rolled)
        page.character_wanted.connect(self.character_wanted)
        return page

    def set_document(self, document: SheetDocument) -> None:
        """Show another character in the same widgets, which is far quicker than building them."""
        # What is being typed belongs to the character who leaves.
        for field in self.findChildren(EntryField):
            if field.is_pending and not field.enter():
                field.give_up()
        self._stop_finding()
        self.document.changed.disconnect(self._follow_game)
        self.document = document
        document.changed.connect(self._follow_game)
        self.header.set_document(document)
        # The pages of the last one's game are out of view before they are refreshed.
        with self._workspace.undo_stack.gesture:
            for page in self._built:
                page.set_document(document)
            self._follow_game()
        self.area.verticalScrollBar().setValue(0)

    def hold(self, cards: QWidget) -> None:
        """Show `cards` under the pages. They take their room from what scrolls, so nothing else ever moves."""
        self._parts.insertWidget(self._parts.indexOf(self.area) + 1, cards)
        cards.show()

    def ask_game(self) -> "GameChoice":
        """For a new character: the choice stands in for the pages until it is made."""
        from ls_sheet.ui.sheet.game_choice import GameChoice

        self.game_choice = GameChoice(self.document)
        self.game_choice.chosen.connect(self._start_filling)
        self._column.insertWidget(0, self.game_choice)
        self._show_pages()
        return self.game_choice

    @cached_property
    def search(self) -> "SheetSearch":
        from ls_sheet.app.notebook.notebook import SheetNotebook
        from ls_sheet.ui.sheet.search import SheetSearch

        search = SheetSearch(SheetNotebook(self.document, self._workspace, self))
        search.chosen.connect(self._reveal)
        search.closed.connect(self._stop_finding)
        self._parts.insertWidget(self._parts.indexOf(self.area), search, 1)
        return search

    def start_finding(self) -> None:
        """The search stands in for the pages until something is chosen."""
        if not self.game_choice:
            self._is_finding = True
            self.search.start(self.document)
            self._show_pages()

    def _stop_finding(self) -> None:
        if self._is_finding:
            self._is_finding = False
            self.search.hide()
            self._show_pages()

    def _reveal(self, target: "Target", query: str) -> None:
        """Go to what the search found. Counters and states are in the header, which is always in view."""
        from ls_sheet.app.notebook.search import EQUIPMENT

        self._stop_finding()
        if target.kind == "page":
            self._turn_to(NOTES)
            self.notes_page.editor.open(target, query)
            self.notes_page.notes.setFocus()
        elif target.key == EQUIPMENT:
            self._turn_to(GEAR)
            self.gear_page.text.setFocus()
        key = own_skills(self.document.identified).get(target.key, target.key)
        for position, name in enumerate(_PAGE_NAMES) if target.kind == "entry" else ():
            is_shown = self.pages.isTabVisible(position) or position >= GEAR
            for entries in self._lists_of(name) if is_shown else ():
                if entries.rows.entry(key):
                    self._turn_to(position)
                    entries.setFocus()
                    entries.select(key)
                    entries.preview()
                    return

    def _lists_of(self, name: str) -> list[EntryList]:
        page: Page = getattr(self, name)
        page.catch_up()
        return page.lists

    def _turn_to(self, position: int) -> None:
        if self.pages.isTabVisible(position):
            self.pages.setCurrentIndex(position)
        # The page must have its size before anything scrolls in it.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def minimumSizeHint(self) -> QSize:
        """Whatever the sheet holds, it must never push the window off the screen."""
        return QSize(least_sheet_width(), em(14))

    def showEvent(self, event: QShowEvent) -> None:
        self._show_pages()

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < digits(_NARROW_DIGITS) or self.height() < em(_SHORT_LINES)
        if (narrow, self._has_room_to_spread()) != (self._narrow, self._spread):
            self._narrow = narrow
            self.header.set_narrow(narrow)
            self._show_tabs()
        elif narrow:
            self._name_tabs()

    def _has_room_to_spread(self) -> bool:
        lines = _SPREAD_LINES if self.document.value.rulebook.has_skills else _ACTIONS_SPREAD_LINES
        return self.width() >= digits(_SPREAD_DIGITS) and self.height() >= em(lines)

    def _added(self, position: int, kind: type[P]) -> P:
        page = kind(self.document, self._workspace)
        for entries in page.lists:
            entries.rolled.connect(self.rolled)
            entries.previewed.connect(self.previewed)
            entries.face_typed.connect(self.face_typed)
            entries.description_wanted.connect(self._describe)
            entries.raise_wanted.connect(self.header.spend_experience)
        self._slots[position].addWidget(page)
        self._built.append(page)
        return page

    def _describe(self, section: Section, entry: Entry) -> None:
        from ls_sheet.ui.sheet.description_dialog import DescriptionDialog

        DescriptionDialog(self, self.document, section, entry).open()

    def _start_filling(self) -> None:
        if self.game_choice:
            self.game_choice.hide()
            self.game_choice.deleteLater()
        self.game_choice = None
        self._show_pages()
        tiles = (
            self.skills_page.characteristics if self.pages.isTabVisible(SKILLS) else self.actions_page.bonuses
        )
        if tiles.entries:
            tiles.edit_cell(tiles.entries[0].key, tiles.section.main, running_on=True)

    def _follow_game(self) -> None:
        self.actions_line.follow(self.document.value)
        if self.document.value.game != self._game:
            self._game = self.document.value.game
            self._show_tabs()

    def _show_tabs(self) -> None:
        rulebook, current = self.document.value.rulebook, self.pages.currentIndex()
        self._spread = self._has_room_to_spread()
        shown = (rulebook.has_skills, rulebook.has_bonuses, *[not self._spread] * 2)
        self.pages.blockSignals(True)
        for position, visible in enumerate(shown):
            self.pages.setTabVisible(position, visible)
        self._name_tabs()
        self.pages.setCurrentIndex(current if shown[current] else shown.index(True))
        self.pages.blockSignals(False)
        self._show_pages()

    def _name_tabs(self) -> None:
        """Shorter names stand in where the full ones would be cut."""
        both = self.document.value.game == "both"
        for actions, gear in ((tr("Other actions"), tr("Equipment")), (tr("Actions"), tr("Items"))):
            games = (tr("L&S"), actions) if both else (tr("Skills"), tr("Skills"))
            for position, title in enumerate((*games, gear, tr("Notes"))):
                self.pages.setTabText(position, literal(title))
            if not self._narrow or self.pages.sizeHint().width() <= self.width() - 2 * MARGIN:
                break
        self.find_button.setHidden(
            self._narrow and self.pages.sizeHint().width() + em(2) > self.width() - 2 * MARGIN
        )

    def _show_pages(self) -> None:
        current = self.pages.currentIndex()
        if not self.pages.isTabVisible(current):
            self._show_tabs()
            return
        shown = set() if self.game_choice else {current, GEAR, NOTES} if self._spread else {current}
        for position, holder in enumerate(self._holders):
            if position in shown and self.isVisible():
                getattr(self, _PAGE_NAMES[position])
            holder.setVisible(position in shown)
        self.pages.setVisible(bool(shown) and sum(map(self.pages.isTabVisible, range(len(_PAGE_NAMES)))) > 1)
        self._tabs.setVisible(not self.pages.isHidden() and not self._is_finding)
        self.area.setHidden(self._is_finding)
        self.header.status.setVisible(bool(shown))
        # Where room is short the skills need it more, and the roll panel's title lists every action.
        self.actions_line.setVisible(bool(shown) and not self._narrow)
