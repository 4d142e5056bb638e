"""The MJ's window: it ties the parts of the layout to one another, and to the commands."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from ls_sheet.app.campaign.filtering import Filter
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.notebook.targets import Target
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.campaign import groups
from ls_sheet.rules.campaign.locks import Lock
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.campaign.searching import natural_order
from ls_sheet.text import fold
from ls_sheet.ui.campaign.long_edits import LongEdits
from ls_sheet.ui.rolls.quick_line import Command
from ls_sheet.ui.shell.commands import add_command, menu_commands
from ls_sheet.ui.shell.menus import fill_shared_menus
from ls_sheet.ui.shell.session import WindowSession
from ls_sheet.ui.widgets.basics import set_title
from ls_sheet.ui.windows.mj import view_state
from ls_sheet.ui.windows.mj.commands import Commands
from ls_sheet.ui.windows.mj.layout import CampaignLayout, show_tab
from ls_sheet.ui.windows.mj.play_commands import PlayCommands
from ls_sheet.wording.language import say_error, tr, trn

if TYPE_CHECKING:
    from ls_sheet.ui.library.dialog import LibraryDialog
    from ls_sheet.ui.remote.host_table import HostTable
    from ls_sheet.ui.windows.mj.random_tables import RandomTables

_VIEW_STATE = "CampaignWindow.place"
_NAMES_OFFERED = 100


class CampaignWindow(CampaignLayout):
    def __init__(self, session: WindowSession, workspace: CampaignWorkspace) -> None:
        super().__init__(session, workspace)
        self._counted: object = None
        self._order_at_start = max((each.order for each in workspace.journal.entries[:1]), default=0)
        self._awaited: view_state.CampaignViewState | None = None
        self.roster_commands = commands = Commands(self)
        commands.fill_file_menu(self.file_menu)
        self.campaign_menu = self.menuBar().addMenu(tr("&Campaign"))
        self.menuBar().insertMenu(self.roll_menu.menuAction(), self.campaign_menu)
        commands.fill_campaign_menu(self.campaign_menu)
        self.campaign_menu.addSeparator()
        add_command(self.campaign_menu, tr("Share with the players…"), self.share)
        self.table: HostTable | None = None
        workspace.sharing.changed.connect(self._show_table)
        self.play_commands = PlayCommands(self)
        self.encounter_menu = self.menuBar().addMenu(tr("E&ncounter"))
        self.menuBar().insertMenu(self.roll_menu.menuAction(), self.encounter_menu)
        self.play_commands.fill_menu(self.encounter_menu)
        fill_shared_menus(self)
        self.play_commands.add_dice_command(self.roll_menu)
        self._show_table()
        self._connect()
        self.set_document(None)
        self._show_problem()
        self._follow_game()
        title = tr("{name} (campaign)", name=workspace.folder.resolve().name)
        set_title(self, f"{title} – ls-sheet")
        self.roster.search.setFocus()

    def _connect(self) -> None:
        table, workspace = self.roster.table, self.workspace
        self.roster.bar.menu_wanted.connect(self.roster_commands.fill_selection_menu)
        self.roster.npcs_wanted.connect(self.roster_commands.new_npcs)
        workspace.characters.show_progress = LongEdits(self, workspace.secrecy).show_progress
        table.visited.connect(self.visit)
        table.delete_wanted.connect(self.roster_commands.delete)
        self.encounter.npcs_wanted.connect(self.roster_commands.new_fighters)
        self.lock_tried.connect(self._try_lock)
        self.roll_panels.wanted.connect(self._show_roll_panels)
        self.party.stage.chosen.connect(self.show_character)
        self.scenario.followed.connect(self._follow_link)
        for box in (self.sheet.page, self.encounter.page):
            box.followed.connect(self._follow_link)
            box.opened.connect(self.show_page)
        workspace.roster.changed.connect(self._follow_roster)
        workspace.roster.loaded.connect(self._restore_selection)
        workspace.roster.problem_changed.connect(self._show_problem)
        workspace.fight.changed.connect(self._count_sides)
        workspace.campaign_changed.connect(self._follow_game)
        self.difficulty.acts_changed.connect(self._follow_game)
        for signal in (workspace.journal.added, workspace.journal.amended, workspace.journal.reloaded):
            signal.connect(self._offer_fumbles)
        workspace.files.recovered.connect(self._show_recovered)
        # Queued, since a click toggles the button before the switch follows.
        self.secret_switch.toggled.connect(self._remember_switch, Qt.ConnectionType.QueuedConnection)

    def _remember_switch(self) -> None:
        """At once, so that the Secret switch outlives a crash."""
        if self.isVisible():
            self.session.remember()

    @cached_property
    def random_tables(self) -> "RandomTables":
        from ls_sheet.ui.windows.mj.random_tables import RandomTables

        return RandomTables(self, self._order_at_start)

    def _offer_fumbles(self) -> None:
        if self.workspace.campaign.fumble_table:
            self.random_tables.offer_fumbles()

    def _make_library(self, parent: QWidget) -> "LibraryDialog":
        dialog = super()._make_library(parent)
        dialog.npc_wanted.connect(self.roster_commands.new_npcs)
        dialog.draw_wanted.connect(lambda entry: dialog.say(self.random_tables.draw_on(entry)))
        return dialog

    def share(self) -> None:
        from ls_sheet.ui.remote.sharing import offer_to_share

        offer_to_share(self, self.workspace, partial(self.roster_commands.show_folder, PLAYERS))

    def _show_table(self) -> None:
        """Nothing of a shared table is loaded until there is one."""
        if self.table or not self.workspace.sharing.host:
            return
        from ls_sheet.ui.remote.host_table import HostTable

        self.table = HostTable(self, self.workspace, self.news, self.campaign_menu, self.share)
        self.column.insertWidget(self.column.indexOf(self.banners), self.table)

    # What the base window asks for

    def set_document(self, document: SheetDocument | None) -> None:
        super().set_document(document)
        if document:
            self._count_sides()

    def open_paths(self, paths: Sequence[Path]) -> None:
        from ls_sheet.ui.windows.mj.import_export import import_file

        links = []
        for path in paths:
            if path.is_dir():
                self.session.open_campaign(path)
                return
            links += import_file(self, path)
        if links:
            self.roster.reveal(links)

    def show_character(self, link: str) -> None:
        self.roster.reveal([link])

    def start_finding(self) -> None:
        """In the sheet if it has the focus, or else in the scenario if it is in view, or else in the roster."""
        view, focus = self.sheet.view, self.focusWidget()
        if view and focus and view.isAncestorOf(focus):
            view.start_finding()
        elif self.scenario.isVisible() and not self.workspace.secrecy.masked:
            self.scenario.editor.start_search()
        else:
            self.show_roster().start_search()

    def scene_cast(self) -> Sequence[SheetDocument]:
        documents = self.workspace.characters.get_all(self.selection()[:MAX_SHEETS])
        return documents or super().scene_cast()

    def commands(self) -> Iterable[Command]:
        """Only the characters that the quick-roll line's text could mean, since there may be thousands."""
        yield from menu_commands(self.menuBar())
        yield from self.random_tables.commands(self.quick_line.text())
        rows, text = self.workspace.roster.ordered_rows(), fold(self.quick_line.text())
        for word in natural_order(text).split():
            rows = [row for row in rows if word in row.order or word.lstrip("0") in row.order]
        for row in islice(sorted(rows, key=lambda row: len(row.name)), _NAMES_OFFERED):
            yield Command(row.name, tr("Character"), partial(self.show_character, row.link))

    def layout_state(self) -> dict[str, str]:
        return super().layout_state() | {
            _VIEW_STATE: view_state.state_text(self._awaited or view_state.current_state(self))
        }

    def restore_layout(self, layout: dict[str, str]) -> None:
        super().restore_layout(layout)
        self._awaited = view_state.read_state(layout.get(_VIEW_STATE, ""), self.workspace.folder.as_uri())
        if self._awaited:
            view_state.restore_panels(self, self._awaited)
        if self.workspace.roster.is_loaded:
            self._restore_selection()

    def roll_open_panel(self) -> None:
        if self.group_holder.isVisible():
            self.group.dice_bar.start()
        else:
            super().roll_open_panel()

    # Following the parts

    def _follow_link(self, target: Target, page: Target) -> None:
        from ls_sheet.ui.windows.mj.scenario_links import follow_link

        follow_link(self, target, page)

    def _restore_selection(self) -> None:
        awaited, self._awaited = self._awaited, None
        # Not if the MJ has set to work while a large roster was loading.
        if awaited and not self.selection() and self.roster.filter == Filter():
            view_state.restore_selection(self, awaited)

    def _follow_roster(self, links: list[str]) -> None:
        link = self.current_link()
        if link in links and not (self.document and link in self.workspace.roster.rows):
            self.set_document(None)
            self.visit(link)

    def _follow_game(self) -> None:
        self.roll_panels.set_campaign_game(self.workspace.campaign.game or "both")
        shown = self.difficulty.acts and self.workspace.campaign.rulebook.has_difficulty
        show_tab(self.tools, self.difficulty_page, shown)

    def _show_roll_panels(self) -> None:
        self.show_tools(self.roll_page)
        self._count_sides()

    def _count_sides(self) -> None:
        """Give the `outnumbered` panel its counts, but leave figures that the MJ has typed over them."""
        panel = self.roll_panels.panel
        if groups.counts_heads(panel.action) and panel.document:
            counts = self.workspace.fight.head_counts(self.workspace.characters.link(panel.document))
            given = panel.form.given()
            untouched = all(given.get(each.key) == each.suggested for each in (ENEMIES, ALLIES))
            if counts and (untouched or self._counted != (panel.document, counts)):
                self._counted = (panel.document, counts)
                panel.fill(counts)

    def _try_lock(self, lock: Lock) -> None:
        self.roll_panels.open(lock.action).secret_target.setChecked(True)
        self.roll_panels.open(lock.action, lock.given)

    def _show_recovered(self, links: list[str]) -> None:
        if links:
            self.roster.reveal(links)
            self.banners.notify(trn("{count} character is back.", "{count} characters are back.", len(links)))

    def _show_problem(self) -> None:
        # A folder that is gone has its own banner, which offers to find it.
        if (error := self.workspace.roster.problem) and (
            self.workspace.folder.exists() or not self.workspace.campaign_document.file.tracked.is_missing()
        ):
            self.banners.post(self.roster, say_error(error))
        else:
            self.banners.withdraw(self.roster)
