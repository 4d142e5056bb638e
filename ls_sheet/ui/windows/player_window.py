"""The player's window: sheets in tabs, beside the difficulty table, the roll panel and the journal."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QStackedWidget, QTabBar, QTabWidget

from ls_sheet.resources import resource
from ls_sheet.rules.character import Character, new_character, new_id
from ls_sheet.storage.formats import CHARACTER
from ls_sheet.text import shorten
from ls_sheet.ui.document import Document
from ls_sheet.ui.sheet.view import SheetView
from ls_sheet.ui.widgets.basics import button, column, frame, literal, plain_tip, set_title
from ls_sheet.ui.widgets.dialogs import ask, choose_files, choose_folder, json_filter
from ls_sheet.ui.windows.opening import open_file
from ls_sheet.ui.windows.player_layout import PlayerColumns
from ls_sheet.ui.windows.table_window import TableWindow
from ls_sheet.ui.workspace import Workspace
from ls_sheet.wording.language import say, tr

if TYPE_CHECKING:
    from ls_sheet.ui.session import Session
    from ls_sheet.ui.windows.welcome import Welcome

_WARNINGS_SHOWN = 4


class PlayerWindow(TableWindow):
    def __init__(self, session: "Session", workspace: Workspace) -> None:
        super().__init__(session, workspace)
        self.welcome: Welcome | None = None
        self.tabs = QTabWidget(tabsClosable=True, movable=True)
        self.tabs.tabBar().setAccessibleName(tr("Open sheets"))
        self.save_chip = button(tr("Save to a file…"), self.save, "flat", "save")
        self.save_chip.setToolTip(
            tr("This character has no file yet. Until it has, the program keeps it for you.")
        )
        self.tabs.setCornerWidget(self.save_chip)
        sheets = frame(column(self.tabs, self.quick_bar))
        self.columns = PlayerColumns(
            self.splitter("columns"), sheets, self.difficulty, self.desk, self.journal_list
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.columns)
        self.set_content(self._pages)
        for document in workspace.documents:
            self._add_tab(document)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        workspace.documents_changed.connect(self._show_titles)
        self.show_character(session.preferences.current_sheet)
        self._follow_tab()

    @property
    def sheet(self) -> SheetView | None:
        view = self.tabs.currentWidget()
        return view if isinstance(view, SheetView) else None

    def sheets(self) -> list[SheetView]:
        return [
            view
            for index in range(self.tabs.count())
            if isinstance(view := self.tabs.widget(index), SheetView)
        ]

    def open_paths(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self.session.open_campaign(path)
                return
            if document := open_file(self, self.workspace, path):
                self.session.note_recent(path)
                self._show(document)

    def show_character(self, link: str) -> None:
        if document := self.workspace.document(link):
            self._show(document)

    def start_finding(self) -> None:
        if self.sheet:
            self.sheet.start_filtering()

    def fill_menus(self) -> None:
        from ls_sheet.ui.windows.player_menu import fill_file_menu

        fill_file_menu(self, self.file_menu)
        super().fill_menus()

    def new_sheet(self) -> None:
        self._show_draft(new_character(tr("New character")))
        if self.sheet:
            self.sheet.header.name.setFocus()
            self.sheet.header.name.selectAll()

    def open_example(self) -> None:
        self._show_draft(replace(CHARACTER.read(resource("examples", "maelle.json")).value, id=new_id()))
        self.desk.open("test", {"skill": "Discrétion"})

    def choose_sheets(self) -> None:
        recent = self.session.recent_paths()
        self.open_paths(
            choose_files(self, tr("Open a sheet…"), json_filter(), recent[0].parent if recent else None)
        )

    def choose_campaign(self) -> None:
        if folder := choose_folder(self, tr("Choose the campaign's folder, or make a new one")):
            self.session.open_campaign(folder)

    def save(self) -> None:
        if self.document and self.document.is_draft:
            self.save_as(self.document)
        elif self.document and self.document.keeper.flush():
            self.banners.notify(tr("Saved. Every change is also saved by itself, as you go."))

    def save_as(self, document: Document) -> bool:
        saved = super().save_as(document)
        if saved:
            self.banners.withdraw(document)
            self.session.note_recent(document.path)
        return saved

    def close_tab(self, position: int) -> None:
        document = self.sheets()[position].document
        if not document.keeper.flush() or (document.is_draft and document.path.exists()):
            question = tr(
                "“{name}” is not saved in a file of yours. Save it before closing?",
                name=document.character.name,
            )
            answer = ask(self, question, [tr("Save As…"), tr("Discard")])
            if answer is None or (answer == 0 and not self.save_as(document)):
                return
        self.discard(document)

    def discard(self, document: Document) -> None:
        """Close a sheet with no question. A draft goes with it."""
        view = next(each for each in self.sheets() if each.document is document)
        self.tabs.removeTab(self.tabs.indexOf(view))
        self.undo_group.removeStack(document.undo_stack)
        self.banners.withdraw(document)
        self.workspace.remove(document)
        view.deleteLater()
        if document.is_draft:
            with suppress(OSError):
                document.path.unlink()

    def layout_state(self) -> dict[str, str]:
        """Two folded columns say nothing about how wide three should be."""
        state = super().layout_state()
        return {
            key: value
            for key, value in state.items()
            if not (self.columns.narrow and key.endswith("columns"))
        }

    def _show_draft(self, character: Character) -> None:
        self._show(self.workspace.add(Document.draft(character)))

    def _show(self, document: Document) -> None:
        view = next((each for each in self.sheets() if each.document is document), None)
        self.tabs.setCurrentWidget(view or self._add_tab(document))

    def _add_tab(self, document: Document) -> SheetView:
        view = self.make_sheet_view(document)
        position = self.tabs.addTab(view, "")
        for side in QTabBar.ButtonPosition:
            if closer := self.tabs.tabBar().tabButton(position, side):
                closer.setAccessibleName(tr("Close the sheet"))
        document.changed.connect(self._show_titles)
        self._show_titles()
        if document.warnings:
            text = "\n".join(map(say, document.warnings[:_WARNINGS_SHOWN]))
            self.banners.post(document, text, serious=False, closable=True)
            document.warnings = ()
        if document.is_rescue_copy:
            from ls_sheet.ui.windows.rescued import explain_rescue

            explain_rescue(self, document)
        return view

    def _follow_tab(self) -> None:
        sheet = self.sheet
        self.set_document(sheet.document if sheet else None)
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            self.welcome.deleteLater()
        self.welcome = None if sheet else self._make_welcome()
        self._pages.setCurrentWidget(self.welcome or self.columns)
        if self.welcome:
            self.welcome.setFocus()
        elif not self.tabs.tabBar().hasFocus():
            self.quick_line.setFocus()
        self._show_titles()

    def _make_welcome(self) -> "Welcome":
        from ls_sheet.ui.windows.welcome import Welcome

        welcome = Welcome(self.session.recent_paths())
        welcome.example_wanted.connect(self.open_example)
        welcome.new_wanted.connect(self.new_sheet)
        welcome.open_wanted.connect(self.choose_sheets)
        welcome.campaign_wanted.connect(self.choose_campaign)
        welcome.path_chosen.connect(self.open_paths)
        self._pages.addWidget(welcome)
        return welcome

    def _show_titles(self) -> None:
        for position, view in enumerate(self.sheets()):
            document = view.document
            title = literal(shorten(document.character.name, 24))
            if document.is_rescue_copy:
                title = tr("{name} (recovered)", name=title)
            if title != self.tabs.tabText(position):
                self.tabs.setTabText(position, title)
            self.tabs.setTabToolTip(
                position, plain_tip(tr("No file yet") if document.is_draft else str(document.path))
            )
        current = self.document
        place = "" if current is None else tr("No file yet") if current.is_draft else current.path.name
        title = f"{current.character.name} ({place}) – ls-sheet" if current else "ls-sheet"
        set_title(self, title)
        self.save_chip.setVisible(bool(current and current.is_draft))
