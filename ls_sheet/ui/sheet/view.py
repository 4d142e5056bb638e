"""One character's whole sheet."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from ls_sheet.app.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.ui.rolls.action_menu import fill_action_menu
from ls_sheet.ui.sheet.abilities_page import AbilitiesPage
from ls_sheet.ui.sheet.header import SheetHeader
from ls_sheet.ui.widgets.basics import MARGIN, button, column, frame, literal, menu_button
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import say, tr

if TYPE_CHECKING:
    from ls_sheet.ui.sheet.other_pages import ActionsPage, NotesPage

_EVERYDAY_ACTIONS = ("opposed", "search", "observe", "dice", "moral", "jump", "run", "climb", "lockpick")
_NARROW_LINES = 32


class SheetView(QFrame):
    # An action and its inputs: to roll now, or only to show the odds of.
    rolled = Signal(str, object)
    previewed = Signal(str, object)
    action_chosen = Signal(str)

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self.document = document
        self.header = SheetHeader(document, workspace)
        self.abilities = AbilitiesPage(document, workspace)
        for each in self.abilities.lists:
            each.rolled.connect(self.rolled)
            each.previewed.connect(self.previewed)
        self.pages = QTabWidget()
        self.pages.tabBar().setAccessibleName(tr("Pages of the sheet"))
        self.pages.addTab(self.abilities, literal(tr("L&S skills")))
        # The other pages are built when they are first shown.
        self._holders = (column(), column())
        for holder, title in zip(self._holders, (tr("Other actions"), tr("Notes")), strict=True):
            self.pages.addTab(frame(holder), title)
        self.pages.currentChanged.connect(self._build_page)
        self.shortcuts = {
            key: button(say(ACTIONS[key].title), partial(self.action_chosen.emit, key), "chip")
            for key in _EVERYDAY_ACTIONS
        }
        others = menu_button(tr("All"), lambda menu: fill_action_menu(menu, self.action_chosen.emit), "chip")
        others.setAccessibleName(tr("All actions"))
        actions = self._actions = Flow([*self.shortcuts.values(), others], gap=4)
        self.setProperty("role", "card")
        self.setLayout(column(self.header, self.pages, actions, grow=self.pages, margin=MARGIN))

    @cached_property
    def actions_page(self) -> "ActionsPage":
        from ls_sheet.ui.sheet.other_pages import ActionsPage

        page = ActionsPage(self.document)
        for each in page.lists:
            each.rolled.connect(self.rolled)
        self._holders[0].addWidget(page)
        return page

    @cached_property
    def notes_page(self) -> "NotesPage":
        from ls_sheet.ui.sheet.other_pages import NotesPage

        page = NotesPage(self.document)
        self._holders[1].addWidget(page)
        return page

    def start_filtering(self) -> None:
        self.pages.setCurrentWidget(self.abilities)
        self.abilities.filter.setFocus()
        self.abilities.filter.selectAll()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.header.set_narrow(self.width() < em(_NARROW_LINES))
        # The shortcuts keep to one line, since the skills need the room more. The menu has them all.
        room = self.width() - 2 * MARGIN - self._actions.widgets[-1].sizeHint().width() - 2
        for shortcut in self.shortcuts.values():
            room -= shortcut.sizeHint().width() + 4
            shortcut.setVisible(room >= 0)

    def _build_page(self, position: int) -> QWidget | None:
        return self.actions_page if position == 1 else self.notes_page if position == 2 else None
