"""The player's window: sheets in tabs, beside the difficulty table, the roll panel and the journal."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QStackedWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.documents.drafts import discard_draft, is_draft
from ls_sheet.app.workspace import Workspace
from ls_sheet.importing import SUFFIXES, is_importable
from ls_sheet.resources import resource
from ls_sheet.rules.games import EXAMPLES, GAMES, Game
from ls_sheet.rules.sheet.character import Character, new_character, new_id
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.dialogs.files.opening import open_file
from ls_sheet.ui.rolls.blow_card import BlowCard
from ls_sheet.ui.sheet.view import SheetView
from ls_sheet.ui.shell.commands import add_command
from ls_sheet.ui.shell.main_window import MainWindow, unsaved_warning
from ls_sheet.ui.shell.menus import add_quit_command, fill_shared_menus
from ls_sheet.ui.shell.pasting import add_paste_command
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.shell.sheet_commands import add_sheet_command, add_sheet_commands
from ls_sheet.ui.widgets.basics import button, column, frame, lazy_menu, set_title
from ls_sheet.ui.widgets.dialogs import ask, choose_files, files_filter, showing_errors
from ls_sheet.ui.widgets.theme import digits
from ls_sheet.ui.windows.player.layout import PlayerColumns
from ls_sheet.ui.windows.player.reopening import fill_discarded, fill_recent
from ls_sheet.ui.windows.player.tabs import SheetTabs
from ls_sheet.wording.language import say, tr

if TYPE_CHECKING:
    from ls_sheet.ui.remote.player_table import PlayerTable
    from ls_sheet.ui.windows.player.welcome import Welcome

Key = QKeySequence.StandardKey
_WARNINGS_SHOWN = 4
# From this width of the window on, the sheet is wide enough for a banner and its buttons.
_BANNER_IN_SHEET_DIGITS = 110


class PlayerWindow(MainWindow):
    """The window that shows sheets, or the welcome screen while none is open."""

    def __init__(self, session: WindowSession, workspace: Workspace) -> None:
        super().__init__(session, workspace)
        self.welcome: Welcome | None = None
        self._named: object = None
        self.tabs = SheetTabs()
        self.save_chip = button(tr("Save to a file…"), self.save, "flat", "save")
        self.save_chip.setToolTip(
            tr("This character has no file yet. Until it has, the program keeps it for you.")
        )
        self.tabs.setCornerWidget(self.save_chip)
        self.blow = BlowCard(workspace)
        # What comes and goes in play. The sheet in view makes room for it.
        self._cards_column = column(self.blow)
        self._cards = frame(self._cards_column)
        sheets = frame(column(self.tabs, self.quick_bar, grow=self.tabs))
        self.table: PlayerTable | None = None
        workspace.tables.changed.connect(self._show_table)
        workspace.twins.merged_away.connect(self.discard)
        self.columns = PlayerColumns(
            self.splitter("sides"),
            sheets,
            self.difficulty,
            self.roll_panels,
            self.journal_list,
        )
        self._pages = QStackedWidget()
        self._pages.addWidget(self.columns)
        self.set_content(self._pages)
        _fill_file_menu(self, self.file_menu)
        fill_shared_menus(self)
        places = {link: place for place, link in enumerate(session.preferences.open_sheets)}
        characters = workspace.characters
        for document in sorted(
            characters.documents, key=lambda each: places.get(characters.link(each), len(places))
        ):
            self._add_tab(document)
        self.tabs.currentChanged.connect(self._follow_tab)
        self.tabs.tabCloseRequested.connect(self.close_tab)
        workspace.characters.changed.connect(self._show_titles)
        self.show_character(session.preferences.current_sheet)
        self._follow_tab()
        self._show_table()

    @property
    def sheet(self) -> SheetView | None:
        view = self.tabs.currentWidget()
        return view if isinstance(view, SheetView) else None

    def sheets(self) -> list[SheetView]:
        return self.tabs.views()

    def open_paths(self, paths: Sequence[Path]) -> None:
        for path in paths:
            if path.is_dir():
                self.session.open_campaign(path)
                return
            if is_importable(path):
                self.import_sheets(path)
            elif document := open_file(self, self.workspace, path):
                self.session.note_recent(path)
                self._show(document)

    def import_sheets(self, path: Path | None = None) -> None:
        """From a post, a stat block or a table, in a file or else on the clipboard."""
        from ls_sheet.ui.dialogs.importing.preview import preview_import

        if preview := preview_import(self, path):
            for each in preview.imported():
                document = self.workspace.characters.add_draft(each.sheet(kind="player"))
                self._show(document)
                # Unlike a blank sheet, it is worth keeping before its first edit.
                with showing_errors(self):
                    document.file.write_back()

    def show_character(self, link: str) -> None:
        if document := self.workspace.characters.get(link):
            self._show(document)

    def start_finding(self) -> None:
        if self.sheet:
            self.sheet.start_finding()

    def new_sheet(self) -> None:
        self._show_draft(new_character(tr("New character")))
        if self.sheet:
            self.sheet.ask_game().chosen.connect(self.columns.show_side)
            self.columns.show_side(False)
            self.sheet.header.name.setFocus()
            self.sheet.header.name.selectAll()

    def open_example(self, game: Game = "lights_and_shadows") -> None:
        file, action, given = EXAMPLES[game]
        self._show_draft(replace(CHARACTER.read(resource("examples", file)).value, id=new_id()))
        self.roll_panels.open(action, given)

    def choose_sheets(self) -> None:
        recent = self.session.recent_paths()
        kinds = files_filter(tr("Sheets and tables"), ".json", *SUFFIXES)
        self.open_paths(choose_files(self, tr("Open a sheet…"), kinds, recent[0].parent if recent else None))

    def start_campaign(self) -> None:
        from ls_sheet.ui.campaign.starting import new_campaign

        new_campaign(self)

    def open_example_campaign(self, game: Game) -> None:
        from ls_sheet.ui.campaign.starting import open_example
        from ls_sheet.ui.windows.mj.window import CampaignWindow

        if isinstance(window := open_example(self, game), CampaignWindow):
            window.show_page()

    def join_table(self, folder: Path | None = None) -> None:
        from ls_sheet.ui.remote.joining import join_table

        join_table(self, folder)

    def edit_house_rules(self) -> None:
        if not (self.table and self.table.explain_rules()):
            super().edit_house_rules()

    def save(self) -> None:
        if self.document and is_draft(self.document):
            self.save_as(self.document)
        elif self.document and self.document.file.flush():
            self.banners.notify(tr("Saved. Every change is also saved by itself, as you go."))

    def save_as(self, document: SheetDocument) -> bool:
        saved = super().save_as(document)
        if saved:
            self.banners.withdraw(document)
            self.session.note_recent(document.path)
        return saved

    def close_tab(self, position: int) -> None:
        document = self.sheets()[position].document
        self.save_now()
        if document.file.dirty or (is_draft(document) and document.path.exists()):
            question = tr(
                "“{name}” is not saved in a file of yours. If you discard it, File › Discarded drafts brings it back.",
                name=document.name,
            )
            leave = tr("Discard the draft")
            if document.file.dirty:
                question, leave = unsaved_warning(self.workspace), tr("Close anyway")
            answer = ask(self, question, [tr("Save As…"), leave], tr("Keep it open"))
            if answer is None or (answer == 0 and not self.save_as(document)):
                return
        self.discard(document)

    def discard(self, document: SheetDocument) -> None:
        """Close a sheet with no question. A draft joins the discarded ones."""
        view = next(each for each in self.sheets() if each.document is document)
        self.tabs.removeTab(self.tabs.indexOf(view))
        self.banners.withdraw(document)
        self.workspace.characters.close(document)
        view.deleteLater()
        if is_draft(document):
            discard_draft(document.path)

    def layout_state(self) -> dict[str, str]:
        """The columns' widths are not kept from a narrow window, since they would not suit a wide one."""
        state = super().layout_state()
        return {
            key: value for key, value in state.items() if not (self.columns.narrow and key.endswith("sides"))
        }

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_banners()

    def _show_table(self) -> None:
        """Nothing of a shared table is loaded until there is one."""
        if self.table or not self.workspace.tables.seats:
            return
        from ls_sheet.ui.remote.player_table import PlayerTable

        self.table = PlayerTable(self, self.blow)
        self._cards_column.insertWidget(self._cards_column.indexOf(self.blow), self.table)

    def _show_draft(self, character: Character) -> None:
        self._show(self.workspace.characters.add_draft(character))

    def _show(self, document: SheetDocument) -> None:
        self.tabs.setCurrentWidget(self.tabs.view_of(document) or self._add_tab(document))

    def _add_tab(self, document: SheetDocument) -> SheetView:
        view = self.make_sheet_view(document)
        self.tabs.add(view)
        document.changed.connect(self._show_titles)
        self._show_titles()
        if document.warnings:
            text = "\n".join(map(say, document.warnings[:_WARNINGS_SHOWN]))
            self.banners.post(document, text, serious=False, closable=True)
            document.warnings = ()
        return view

    def _follow_tab(self) -> None:
        sheet = self.sheet
        sheet.hold(self._cards) if sheet else self._cards.setParent(self)
        self._place_banners()
        self.columns.show_side(not (sheet and sheet.game_choice))
        self.set_document(sheet.document if sheet else None)
        self.workspace.undo_stack.set_focus(self.document)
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

    def _place_banners(self) -> None:
        """In the sheet, a message moves no button. A narrow sheet has no room for it, so it goes at the foot."""
        has_room = self.sheet and self.width() >= digits(_BANNER_IN_SHEET_DIGITS)
        layout, place = (self._cards_column, 0) if has_room else (self.body, -1)
        if layout.indexOf(self.banners) < 0:
            layout.insertWidget(place, self.banners)
            self.banners.setVisible(bool(self.banners.texts()))

    def _make_welcome(self) -> "Welcome":
        from ls_sheet.ui.windows.player.welcome import Welcome

        welcome = Welcome(self.session.recent_paths())
        welcome.example_wanted.connect(self.open_example)
        welcome.example_campaign_wanted.connect(self.open_example_campaign)
        welcome.new_wanted.connect(self.new_sheet)
        welcome.open_wanted.connect(self.choose_sheets)
        welcome.table_wanted.connect(self.join_table)
        welcome.campaign_wanted.connect(self.start_campaign)
        welcome.path_chosen.connect(self.open_paths)
        self._pages.addWidget(welcome)
        return welcome

    def _show_titles(self) -> None:
        current = self.document
        # Called at every edit, of which few change a name.
        named = (current, [(each.document.name, each.document.path) for each in self.sheets()])
        if named == self._named:
            return
        self._named = named
        self.tabs.show_titles()
        place = "" if current is None else tr("No file yet") if is_draft(current) else current.path.name
        title = f"{current.value.name} ({place}) – ls-sheet" if current else "ls-sheet"
        set_title(self, title)
        self.save_chip.setVisible(bool(current and is_draft(current)))


def _fill_file_menu(window: PlayerWindow, menu: QMenu) -> None:
    tabs = window.tabs
    add_command(menu, tr("New character"), window.new_sheet, Key.New)
    add_command(menu, tr("Open a sheet…"), window.choose_sheets, Key.Open)
    add_paste_command(menu, window.import_sheets, window.quick_line)
    lazy_menu(menu.addMenu(tr("Recent")), partial(fill_recent, window))
    lazy_menu(menu.addMenu(tr("Discarded drafts")), partial(fill_discarded, window))
    examples = menu.addMenu(tr("Examples"))
    for game in EXAMPLES:
        title = GAMES[game]
        add_command(examples, tr("A sheet of {game}", game=title), partial(window.open_example, game))
        add_command(
            examples, tr("A campaign of {game}", game=title), partial(window.open_example_campaign, game)
        )
    add_command(menu, tr("Join a table…"), window.join_table)
    add_command(menu, tr("Run a campaign (MJ)…"), window.start_campaign)
    menu.addSeparator()
    add_command(menu, tr("Save"), window.save, Key.Save, needs_sheet=True)
    add_sheet_command(window, menu, tr("Save As…"), window.save_as, Key.SaveAs, "Ctrl+Shift+S")
    add_sheet_commands(window, menu)
    menu.addSeparator()
    add_command(menu, tr("Next sheet"), partial(tabs.step, 1), "Ctrl+PgDown", "Ctrl+Tab", needs_sheet=True)
    add_command(
        menu, tr("Previous sheet"), partial(tabs.step, -1), "Ctrl+PgUp", "Ctrl+Shift+Tab", needs_sheet=True
    )
    add_command(
        menu,
        tr("Close the sheet"),
        lambda: window.close_tab(tabs.currentIndex()),
        "Ctrl+W",
        Key.Close,
        needs_sheet=True,
    )
    add_quit_command(window, menu)
