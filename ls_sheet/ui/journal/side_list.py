"""The newest entries beside the sheet. The MJ's list takes one line for each, and has a field for narration."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QListView

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.ui.journal.commands import LONGEST_TEXT, SelectionCommands
from ls_sheet.ui.journal.delegate import EntryDelegate
from ls_sheet.ui.journal.first_steps import FirstSteps
from ls_sheet.ui.journal.model import JournalModel
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    column,
    icon_button,
    icon_menu_button,
    label,
    row,
)
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import tr


class _EntryList(QListView):
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        # The lines' heights depend on the list's width and height.
        self.scheduleDelayedItemsLayout()


class JournalList(QFrame):
    """The card that shows the newest entries. A player's has examples to type until there is one."""

    browse_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._is_mjs = workspace, workspace.is_campaign
        self._model = JournalModel(workspace, self)
        self.view = _EntryList()
        self.view.setAccessibleName(tr("Journal"))
        self.view.setItemDelegate(EntryDelegate(self._model, self.view, compact=self._is_mjs))
        self.view.setModel(self._model)
        self.view.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.view.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.commands = SelectionCommands(self.view, workspace, self.selected)
        self.view.activated.connect(self.browse_wanted)
        self.copy_button = icon_menu_button(
            "copy", tr("Copy the selected rolls, or the last one"), self.commands.fill_copy_menu
        )
        browse = icon_button("scroll-text", tr("Open the whole journal"), self.browse_wanted.emit)
        self._empty = label(
            tr("Every roll is kept here. Double-click a skill to make the first."), "muted", wrap=True
        )
        if self._is_mjs:
            self.narration = TextField(tr("Narration"), tr("Tell what happens…"), LONGEST_TEXT)
            self.narration.returnPressed.connect(self._narrate)
            heading = row(
                label(tr("Journal"), "strong"), self.narration, self.copy_button, browse, grow=self.narration
            )
        else:
            heading = row(label(tr("Journal"), "heading"), STRETCH, self.copy_button, browse, gap=0)
        self.setProperty("role", "card")
        self.first_steps = FirstSteps()
        layout = column(
            heading,
            self._empty,
            self.first_steps,
            self.view,
            grow=self.view,
            gap=GAP if self._is_mjs else 2,
            margin=GAP,
        )
        layout.setStretchFactor(self.first_steps, 1)
        self.setLayout(layout)
        self._follow_model()
        self._model.followed.connect(self._follow_model)
        workspace.journal.added.connect(self._show_newest)

    def selected(self) -> list[Entry]:
        """Oldest first, and only those that the screen may show."""
        rows = sorted((index.row() for index in self.view.selectedIndexes()), reverse=True)
        return [self._model.shown[row] for row in rows if self._model.entry(row)]

    def keep_room(self, *, is_shared: bool) -> None:
        """Beside a player's sheet. At a shared table it is where the others' rolls are read, so it takes more."""
        keep_size(self.setMinimumHeight, 11 if is_shared else 7.5)

    def _follow_model(self) -> None:
        self._empty.setVisible(not self._model.shown)
        is_new = not self._model.shown and not self._is_mjs
        self.first_steps.setVisible(is_new)
        self.view.setVisible(not is_new)
        # The height of a line depends on what it holds.
        self.view.scheduleDelayedItemsLayout()
        if self.view.isVisible():
            # Left to its timer, the list would be painted after the rest of the window, in a second pass.
            self.view.executeDelayedItemsLayout()

    def _show_newest(self) -> None:
        if not self.view.hasFocus():
            self.view.clearSelection()
            self.view.scrollToTop()

    def _narrate(self) -> None:
        self._workspace.chronicle.narrate(self.narration.text())
        self.narration.clear()
