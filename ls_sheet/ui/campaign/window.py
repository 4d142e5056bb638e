"""The MJ's window: the roster over the roll panels and the encounter, with the current sheet beside them."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.campaign import groups
from ls_sheet.rules.campaign.locks import Lock
from ls_sheet.rules.declaration import MAX_SHEETS
from ls_sheet.storage.campaign.folder import path_of
from ls_sheet.storage.campaign.searching import natural_order
from ls_sheet.text import fold
from ls_sheet.ui.campaign import place
from ls_sheet.ui.campaign.commands import Commands
from ls_sheet.ui.campaign.encounter_panel import EncounterPanel
from ls_sheet.ui.campaign.group_panel import GroupPanel
from ls_sheet.ui.campaign.group_results import GroupResults
from ls_sheet.ui.campaign.locks_panel import LocksPanel
from ls_sheet.ui.campaign.roster_model import Filter
from ls_sheet.ui.campaign.roster_panel import RosterPanel
from ls_sheet.ui.campaign.sheet_pane import SheetPane
from ls_sheet.ui.campaign.workspace import CampaignWorkspace
from ls_sheet.ui.document import Document
from ls_sheet.ui.rolls.quick_line import Command
from ls_sheet.ui.widgets.basics import GAP, column, frame, literal, scrolled, set_title
from ls_sheet.ui.windows.commands import menu_commands
from ls_sheet.ui.windows.opening import open_file
from ls_sheet.ui.windows.table_window import TableWindow
from ls_sheet.ui.workspace import Made
from ls_sheet.wording.language import say, say_error, tr, trn

if TYPE_CHECKING:
    from ls_sheet.ui.session import Session

_PLACE = "CampaignWindow.place"
_NAMES_OFFERED = 100
_WARNINGS = "warnings"


def _tabs(name: str, pages: Sequence[tuple[str, QWidget]]) -> QTabWidget:
    tabs = QTabWidget()
    tabs.tabBar().setAccessibleName(name)
    for title, page in pages:
        tabs.addTab(page, literal(title))
    return tabs


class CampaignWindow(TableWindow):
    workspace: CampaignWorkspace

    def __init__(self, session: "Session", workspace: CampaignWorkspace) -> None:
        super().__init__(session, workspace)
        self._visited = ""
        self._counted: object = None
        self._awaited: place.Place | None = None
        self.actions_on_roster = commands = Commands(self)
        self.roster = RosterPanel(
            workspace, commands.edit_selection, commands.fill_selection_menu, commands.new_npcs
        )
        self.group = GroupPanel(workspace, self.selection)
        self.locks = LocksPanel(workspace)
        self.encounter = EncounterPanel(workspace, self.selection)
        self.results = GroupResults(workspace)
        self.sheet = SheetPane(workspace, self.make_sheet_view)
        self._lay_out()
        commands.fill_file_menu(self.file_menu)
        self.campaign_menu = self.menuBar().addMenu(tr("&Campaign"))
        self.menuBar().insertMenu(self.roll_menu.menuAction(), self.campaign_menu)
        commands.fill_campaign_menu(self.campaign_menu)
        self.undo_group.addStack(workspace.undo_stack)
        self.undo_group.setActiveStack(workspace.undo_stack)
        self._connect()
        self.set_document(None)
        self._show_trouble()
        title = tr("{name} (campaign)", name=workspace.folder.resolve().name)
        set_title(self, f"{title} – ls-sheet")
        self.roster.search.setFocus()

    def _lay_out(self) -> None:
        self.tools = _tabs(
            tr("Rolls"),
            (
                (tr("Roll panel"), self.desk),
                (tr("Group roll"), self.group),
                (tr("Locks"), self.locks),
                (tr("Difficulty"), scrolled(column(self.difficulty))),
            ),
        )
        self.records = _tabs(
            tr("Encounter, results or journal"),
            (
                (tr("Encounter"), self.encounter),
                (tr("Results"), self.results),
                (tr("Journal"), self.journal_list),
            ),
        )
        panels = self._split("panels", Qt.Orientation.Horizontal, (self.tools, 5200), (self.records, 4800))
        rows = self._split("rows", Qt.Orientation.Vertical, (self.roster, 5000), (panels, 5000))
        table = frame(column(rows, self.quick_bar, grow=rows))
        content = self._split("columns", Qt.Orientation.Horizontal, (table, 6850), (self.sheet, 3150))
        # Messages go below: above, one that comes or expires would slide another row under the mouse.
        self.setCentralWidget(frame(column(content, self.banners, grow=content, margin=GAP)))

    def _split(self, name: str, orientation: Qt.Orientation, *parts: tuple[QWidget, int]) -> QWidget:
        splitter = self.splitter(name, orientation)
        for widget, _ in parts:
            splitter.addWidget(widget)
        splitter.setSizes([share for _, share in parts])
        return splitter

    def _connect(self) -> None:
        table, workspace = self.roster.table, self.workspace
        table.visited.connect(self.visit)
        table.selection_changed.connect(self.group.inputs_changed)
        table.selection_changed.connect(self.encounter.follow_selection)
        table.delete_wanted.connect(self.actions_on_roster.delete)
        self.encounter.chosen.connect(self.roster.reveal)
        self.results.chosen.connect(self.roster.reveal)
        self.group.rolled.connect(self._show_results)
        self.locks.roll_wanted.connect(self._try_lock)
        self.desk.wanted.connect(self._show_desk)
        workspace.roster.changed.connect(self._follow_roster)
        workspace.roster.loaded.connect(self._return_to_place)
        workspace.roster.trouble_changed.connect(self._show_trouble)
        workspace.campaign_changed.connect(self._count_sides)
        workspace.recovered.connect(self._show_recovered)

    # What the base window asks for

    def open_paths(self, paths: Sequence[Path]) -> None:
        from ls_sheet.ui.campaign.exchange import import_file

        links = []
        for path in paths:
            if path.is_dir():
                self.session.open_campaign(path)
                return
            links += import_file(self, self.workspace, path)
        if links:
            self.roster.reveal(links)

    def show_character(self, link: str) -> None:
        self.roster.reveal([link])

    def start_finding(self) -> None:
        self.roster.start_search()

    def scene_cast(self) -> Sequence[Document]:
        documents = self.workspace.documents_of(self.selection()[:MAX_SHEETS])
        order = groups.odd_one_first([each.character for each in documents])
        return [documents[position] for position in order] or super().scene_cast()

    def commands(self) -> Iterable[Command]:
        """Only the characters that the quick-roll line's text could mean, since there may be thousands."""
        yield from menu_commands(self.menuBar())
        rows, text = self.workspace.ordered_rows(), fold(self.quick_line.text())
        for word in natural_order(text).split():
            rows = [row for row in rows if word in row.order or word.lstrip("0") in row.order]
        for row in islice(sorted(rows, key=lambda row: len(row.name)), _NAMES_OFFERED):
            yield Command(row.name, tr("Character"), partial(self.show_character, row.link))

    def layout_state(self) -> dict[str, str]:
        return super().layout_state() | {_PLACE: place.place_text(self._awaited or place.place_of(self))}

    def restore_layout(self, layout: dict[str, str]) -> None:
        super().restore_layout(layout)
        self._awaited = place.read_place(layout.get(_PLACE, ""), self.workspace.folder.as_uri())
        if self._awaited:
            place.restore_panels(self, self._awaited)
        if self.workspace.roster.is_loaded:
            self._return_to_place()

    # Commands

    def selection(self) -> Sequence[str]:
        return [link for link in self.roster.table.selection if link in self.workspace.roster.rows]

    def current_link(self) -> str:
        return self.workspace.link(self.document) if self.document else self._visited

    def visit(self, link: str) -> None:
        """Show a row's sheet, or the reason why it has none."""
        self._visited = link
        document, row = self.workspace.document(link), self.workspace.roster.rows.get(link)
        if document and document is self.document:
            return
        self.set_document(document)
        self.banners.withdraw(_WARNINGS)
        if document:
            self.sheet.show_sheet(document)
            self._count_sides()
        elif row:
            path = path_of(self.workspace.folder, link)
            self.sheet.show_damaged(row, partial(open_file, self, self.workspace, path))
        else:
            self.sheet.show_nobody()
        if document and document.warnings:
            self.banners.post(_WARNINGS, say(document.warnings[0]), serious=False, closable=True)

    def roll_open_panel(self) -> None:
        if self.tools.currentWidget() is self.group:
            self.group.dice_bar.start()
        else:
            super().roll_open_panel()

    def show_group_roll(self) -> None:
        self.tools.setCurrentWidget(self.group)
        self.group.action_box.setFocus()

    def show_encounter(self) -> EncounterPanel:
        self.records.setCurrentWidget(self.encounter)
        return self.encounter

    def show_locks(self) -> LocksPanel:
        self.tools.setCurrentWidget(self.locks)
        return self.locks

    def start_wounding(self) -> None:
        self.roster.amount.setFocus()
        self.roster.amount.selectAll()

    # Following the parts

    def _return_to_place(self) -> None:
        awaited, self._awaited = self._awaited, None
        # Not if the MJ has set to work while a large roster was loading.
        if awaited and not self.selection() and self.roster.filter == Filter():
            place.restore_selection(self, awaited)

    def _follow_roster(self, links: list[str]) -> None:
        link = self.current_link()
        if link in links and not (self.document and link in self.workspace.roster.rows):
            self.set_document(None)
            self.visit(link)

    def _show_desk(self) -> None:
        self.tools.setCurrentWidget(self.desk)
        self._count_sides()

    def _count_sides(self) -> None:
        """Give the `outnumbered` panel its counts, but leave figures that the MJ has typed over them."""
        panel = self.desk.panel
        if groups.counts_heads(panel.action) and panel.document:
            counts = self.workspace.head_counts(self.workspace.link(panel.document))
            given = panel.form.given()
            untouched = all(given.get(each.key) == each.suggested for each in (ENEMIES, ALLIES))
            if counts and (untouched or self._counted != (panel.document, counts)):
                self._counted = (panel.document, counts)
                panel.fill(counts)

    def _try_lock(self, lock: Lock) -> None:
        self.desk.open(lock.action).secret_target.setChecked(True)
        self.desk.open(lock.action, lock.given)

    def _show_results(self, made: Sequence[Made], facing: bool) -> None:
        self.results.show_rolls(made, facing)
        self.records.setCurrentWidget(self.results)

    def _show_recovered(self, links: list[str]) -> None:
        if links:
            self.roster.reveal(links)
            self.banners.notify(trn("{count} character is back.", "{count} characters are back.", len(links)))

    def _show_trouble(self) -> None:
        if error := self.workspace.roster.trouble:
            self.banners.post(self.roster, say_error(error))
        else:
            self.banners.withdraw(self.roster)
