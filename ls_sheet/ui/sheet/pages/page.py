"""What the sheet's pages share: lists under their headings, each with a row that is ready to add to it."""

from collections.abc import Sequence

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.ui.sheet.library_shelf import LibraryShelf
from ls_sheet.ui.sheet.lists.arrangement import Columns
from ls_sheet.ui.sheet.lists.entry_list import EntryList
from ls_sheet.ui.sheet.lists.layouts import EntryFlow, EntryTable
from ls_sheet.ui.sheet.lists.section import Section
from ls_sheet.ui.sheet.lists.tiles import Tiles
from ls_sheet.ui.sheet.ready_row import Adder, ReadyRow
from ls_sheet.ui.sheet.sections.gear import Weapons
from ls_sheet.ui.widgets.basics import GAP, column, label, row

BLOCK_GAP = 8


class Block(QWidget):
    """A list under its heading and its ready row. On a locked sheet that row is hidden, and so is an empty list."""

    def __init__(self, entries: EntryList, ready: ReadyRow, tools: Sequence[QWidget] = ()) -> None:
        super().__init__()
        self.list, self.ready = entries, ready
        title = label(entries.section.title.upper(), "section")
        heading = row(title, ready, *tools, grow=ready, gap=GAP)
        heading.insertStretch(2, 0)
        self.setLayout(column(heading, entries, gap=1))

    def follow_lock(self) -> None:
        unlocked = self.list.rows.can_rearrange
        self.ready.setVisible(unlocked)
        self.setVisible(unlocked or bool(self.list.entries))


class Page(QWidget):
    """A page of the sheet, whose parts all follow one document. Out of view, it waits until it is shown again."""

    def __init__(self, document: SheetDocument, workspace: Workspace) -> None:
        super().__init__()
        self.document, self.workspace = document, workspace
        self.lists: list[EntryList] = []
        self._blocks: list[Block] = []
        self._is_stale = True
        for signal in (document.changed, workspace.house_rules.changed, workspace.secrecy.mask_changed):
            signal.connect(self._follow_change)

    def set_document(self, document: SheetDocument) -> None:
        """Show another character in the same widgets."""
        self.document.changed.disconnect(self._follow_change)
        self.document = document
        for entries in self.lists:
            entries.set_document(document)
        for block in self._blocks:
            block.ready.set_document(document)
        document.changed.connect(self._follow_change)
        self._follow_change()

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        if self._is_stale:
            self._is_stale = False
            self.follow()

    def _follow_change(self) -> None:
        self._is_stale = True
        self._catch_up_in_view()

    def _catch_up_in_view(self) -> None:
        if self.isVisible() and not self.workspace.undo_stack.gesture.puts_off(self._catch_up_in_view):
            self.catch_up()

    def follow(self) -> None:
        """Show the document as it now is."""
        for entries in self.lists:
            entries.rows.refresh()
        for block in self._blocks:
            block.follow_lock()

    def tiles(self, section: Section) -> EntryList:
        self.lists.append(EntryFlow(self.document, self.workspace, section, Tiles(section.fields)))
        return self.lists[-1]

    def rows(self, section: Section, *, table: bool = False) -> EntryList:
        view = EntryTable if table else EntryFlow
        self.lists.append(view(self.document, self.workspace, section, Columns(section.fields, table=table)))
        return self.lists[-1]

    def block(self, entries: EntryList, name: str, example: str, add: Adder, *tools: QWidget) -> Block:
        section = entries.section
        if not (kind := section.in_library):
            return Block(entries, ReadyRow(self.document, name, example, add), tools)
        shelf = LibraryShelf(entries, self.workspace, kind, add, weapons=isinstance(section, Weapons))
        ready = ReadyRow(self.document, name, example, shelf.add)
        ready.known = shelf.names
        return Block(entries, ready, tools)

    def stack(self, *parts: QWidget, grow: QWidget | None = None) -> None:
        """Lay out the finished page."""
        self.setLayout(column(*parts, *([] if grow else [None]), grow=grow, gap=BLOCK_GAP))
        self._blocks = [part for part in parts if isinstance(part, Block)]
        self.catch_up()

    def open_item(self, key: str) -> None:
        from ls_sheet.ui.sheet.dialogs import ItemDialog

        if item := next((each for each in self.document.identified.items if each.id == key), None):
            ItemDialog(self, self.document, item).open()
