"""The MJ's commands on the roster, and the menus that list them."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import Change
from ls_sheet.importing import SUFFIXES
from ls_sheet.importing.lexicon.phrases import read_tags
from ls_sheet.rules.campaign.npcs import rested, with_tags
from ls_sheet.rules.sheet.character import new_character
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.text import fold, shorten
from ls_sheet.ui.campaign.dialogs import TrashDialog
from ls_sheet.ui.campaign.roster.setup import fill_game_menu
from ls_sheet.ui.sheet.game_choice import started
from ls_sheet.ui.shell import menus
from ls_sheet.ui.shell.commands import add_command, add_switch, from_any_window
from ls_sheet.ui.shell.pasting import add_paste_command, holds_npcs
from ls_sheet.ui.shell.sheet_commands import add_sheet_commands
from ls_sheet.ui.widgets.basics import Slot, lazy_menu, literal
from ls_sheet.ui.widgets.dialogs import choose_files, files_filter, run_dialog, showing_errors
from ls_sheet.ui.widgets.form_dialog import ask_name
from ls_sheet.ui.widgets.progress import job
from ls_sheet.ui.windows.mj.layout import CampaignLayout
from ls_sheet.wording.language import tr, trn

if TYPE_CHECKING:
    from ls_sheet.storage.library import Listed

Key = QKeySequence.StandardKey
_TAGS_LISTED = 30


class Commands:
    """The File and Campaign menus of the MJ's window, and the menu of the roster's selection."""

    def __init__(self, window: CampaignLayout) -> None:
        self._window, self._workspace = window, window.workspace

    # Menus

    def fill_file_menu(self, menu: QMenu) -> None:
        window = self._window
        add_command(menu, tr("New NPCs…"), self.new_npcs, Key.New)
        add_command(menu, tr("New player's character…"), self.new_player)
        add_command(menu, tr("Import sheets or a table…"), self.choose_imports, "Ctrl+I")
        add_paste_command(menu, self.paste, window.quick_line, window.roster.search)
        add_command(
            menu, tr("Export the roster as a workbook…"), partial(self.export_table, ".xlsx", selected=False)
        )
        add_command(menu, tr("Export the roster as CSV…"), partial(self.export_table, ".csv", selected=False))
        add_command(menu, tr("Deleted characters…"), self.recover)
        menu.addSeparator()
        add_command(menu, tr("Save"), self.save, Key.Save)
        add_sheet_commands(window, menu)
        menu.addSeparator()
        add_command(menu, tr("Show the campaign's folder"), partial(self.show_folder, ""))
        add_command(menu, tr("Show the players' folder"), partial(self.show_folder, PLAYERS))
        add_command(menu, tr("New campaign…"), self.new_campaign)
        add_command(menu, tr("Open another campaign…"), self.choose_campaign, Key.Open)
        add_command(menu, tr("Close the campaign"), window.session.open_sheets)
        menus.add_quit_command(window, menu)

    def fill_campaign_menu(self, menu: QMenu) -> None:
        """With fixed entries, so that their keys work and the quick-roll line finds them."""
        window = self._window
        add_command(menu, tr("Preparing or playing"), lambda: window.set_playing(not window.is_playing), "F3")
        menu.addSeparator()
        add_command(menu, tr("Group roll"), window.show_group_roll, "Ctrl+G")
        add_command(menu, tr("Wound, heal or tire…"), window.start_wounding, "Ctrl+B")
        add_command(
            menu, tr("Sort by the current column"), window.roster.table.sort_by_current, "Ctrl+Shift+O"
        )
        menu.addSeparator()
        for text, slot, keys in self._on_selection():
            add_command(menu, text, slot, *keys)
        self._fill_export_menu(menu.addMenu(tr("Print or export the selection")))
        # Elsewhere, these keys copy text or rolls.
        copy = add_command(menu, tr("Copy, for another campaign"), self.copy, Key.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        window.roster.table.addAction(copy)
        menu.addSeparator()
        add_command(menu, tr("Scenario"), window.show_page, "Shift+F3")
        add_command(menu, tr("Columns…"), lambda: window.show_roster().table.choose_columns())
        lazy_menu(menu.addMenu(tr("The campaign's game")), partial(fill_game_menu, self._workspace))
        menu.addSeparator()
        add_command(menu, tr("New lock…"), lambda: window.show_locks().new_lock())
        secrecy, masked = self._workspace.secrecy, window.mask_button.toggled
        mask = add_switch(menu, tr("Mask the secrets"), secrecy.toggle_mask, secrecy.masked, masked, "F9")
        # Scenes, the journal and floating panels show secrets too, and may have the focus.
        from_any_window(mask)

    def fill_selection_menu(self, menu: QMenu) -> None:
        """Only what applies to these characters now. The Campaign menu has every command."""
        rows = [self._workspace.roster.rows[link] for link in self._window.selection()]
        sheets = [row for row in rows if not row.problems]
        has_npcs = any(row.kind == "npc" for row in sheets)
        is_worn = any(row.difficulty.health.value or row.difficulty.fatigue.value for row in sheets)
        applies: dict[object, bool] = {
            self.give: bool(sheets),
            self.restore: is_worn or any(row.states for row in sheets),
            self.add_tags: bool(sheets),
            self.copy_numbered: has_npcs and len(rows) == 1,
            self.keep: has_npcs,
            self.share: any(row.kind == "player" and not is_shared(row.link) for row in sheets),
            self.delete: bool(rows),
        }
        if len(sheets) > 1:
            menu.addAction(tr("Group roll"), self._window.show_group_roll)
        if sheets:
            menu.addAction(tr("Add to the encounter"), lambda: self._window.show_encounter().add_selection())
        elif not rows:
            add_command(menu, tr("New NPCs…"), self.new_npcs)
        for text, slot, _ in self._on_selection():
            if applies.get(slot):
                add_command(menu, text, slot)
                if slot == self.add_tags and any(row.tags for row in sheets):
                    self._fill_untag_menu(menu.addMenu(tr("Remove a tag")))

    def _on_selection(self) -> list[tuple[str, Slot, tuple[str, ...]]]:
        """The commands on the selection, with their keys."""
        return [
            (tr("Give…"), self.give, ()),
            (tr("Clear wounds, fatigue and states"), self.restore, ()),
            (tr("Add a tag…"), self.add_tags, ()),
            (tr("Numbered copies…"), self.copy_numbered, ("Ctrl+Shift+N",)),
            (tr("Keep in the library"), self.keep, ()),
            (tr("Move to the players' folder"), self.share, ()),
            (tr("Take out of the players' folder"), partial(self.move, ""), ()),
            (tr("Delete the selection"), self.delete, ()),
        ]

    def _fill_export_menu(self, menu: QMenu) -> None:
        export = partial(self.export_table, selected=True)
        add_command(menu, tr("Print NPC cards…"), self.print_cards)
        add_command(menu, tr("Export NPC cards as PDF…"), partial(self.print_cards, to_pdf=True))
        add_command(menu, tr("Export the selection as a workbook…"), partial(export, ".xlsx"))
        add_command(menu, tr("Export the selection as CSV…"), partial(export, ".csv"))

    def _fill_untag_menu(self, menu: QMenu) -> None:
        rows = self._workspace.roster.rows
        tags = {
            fold(tag): tag for tag in {tag for link in self._window.selection() for tag in rows[link].tags}
        }
        for _, tag in sorted(tags.items())[:_TAGS_LISTED]:
            change = partial(with_tags, removed=[tag])
            menu.addAction(literal(shorten(tag)), partial(self.edit_selection, tr("Remove a tag"), change))

    # Commands on the selection

    def _selection(self) -> list[str]:
        links = list(self._window.selection())
        if not links:
            self._window.banners.notify(tr("Select characters first."))
        return links

    def edit_selection(self, name: str, change: Change) -> None:
        self._workspace.characters.edit_each(name, self._selection(), change)

    def restore(self) -> None:
        self.edit_selection(tr("Clear wounds, fatigue and states"), rested)

    def keep(self) -> None:
        from ls_sheet.ui.windows.mj.reusing import keep_npcs

        keep_npcs(self._window, self._selection())

    def copy(self) -> None:
        from ls_sheet.ui.windows.mj.reusing import copy_npcs

        copy_npcs(self._window, self._selection())

    def share(self) -> None:
        self.move(PLAYERS)

    def give(self) -> None:
        from ls_sheet.ui.campaign.gift_dialog import give

        if links := self._selection():
            give(self._window, self._workspace, links)

    def add_tags(self) -> None:
        if self._selection() and (
            text := ask_name(self._window, tr("Add a tag"), tr("Tags, apart by commas"))
        ):
            self.edit_selection(tr("Add a tag"), partial(with_tags, added=read_tags(text)))

    def delete(self) -> None:
        if links := self._selection():
            with showing_errors(self._window):
                self._workspace.delete_characters(links)
                self._window.banners.notify(
                    trn(
                        "{count} character deleted. Undo brings it back, as does File › Deleted characters.",
                        "{count} characters deleted. Undo brings them back, as does File › Deleted characters.",
                        len(links),
                    )
                )

    def move(self, inside: str) -> None:
        links = [link for link in self._selection() if is_shared(link) != bool(inside)]
        if inside:
            from ls_sheet.ui.remote.sharing import cleared_for_players

            links = cleared_for_players(self._window, self._workspace, links)
        if links:
            with showing_errors(self._window):
                self._workspace.files.move(links, inside)

    def print_cards(self, *, to_pdf: bool = False) -> None:
        from ls_sheet.ui.windows.mj.import_export import print_cards

        print_cards(self._window, self._selection(), to_pdf=to_pdf)

    def export_table(self, suffix: str, *, selected: bool) -> None:
        from ls_sheet.ui.windows.mj.import_export import export_table

        self._workspace.roster.finish_loading()
        links = self._selection() if selected else [row.link for row in self._workspace.roster.ordered_rows()]
        if not links:
            self._window.banners.notify(tr("There is nobody to export."))
        else:
            export_table(self._window, links, suffix)

    # Other commands

    def new_npcs(
        self, start: "Listed | None" = None, *, copying: bool = False, fighting: bool = False
    ) -> None:
        from ls_sheet.app.campaign.reused_npcs import add_npcs
        from ls_sheet.ui.campaign.new_npcs import NewNpcsDialog

        window = self._window
        current = self._workspace.characters.unspent(window.current_link()) if window.document else None
        dialog = NewNpcsDialog(window, self._workspace, current, copying=copying, start=start)
        if run_dialog(dialog):
            entry, names, spread = dialog.entry(), dialog.names(), dialog.spread.value()
            with job(window, tr("New NPCs"), len(names)) as progress:
                links = add_npcs(self._workspace, [entry] * len(names), names, spread, progress)
                if fighting:
                    self._workspace.fight.add(links)
                window.roster.reveal(links)
                (window.encounter.table if window.is_playing else window.roster.table).setFocus()

    def new_player(self) -> None:
        window, title = self._window, tr("New player's character")
        if name := ask_name(window, title, tr("The character's name")):
            sheet = started(self._workspace.campaign.game or "both", new_character(name))
            with showing_errors(window):
                window.roster.reveal(self._workspace.files.add(title, [sheet], PLAYERS))
                window.show_sheet()

    def new_fighters(self) -> None:
        self.new_npcs(fighting=True)

    def copy_numbered(self) -> None:
        self.new_npcs(copying=True)

    def recover(self) -> None:
        dialog = TrashDialog(self._window, self._workspace)
        if run_dialog(dialog):
            with showing_errors(self._window):
                self._workspace.files.recover(dialog.chosen())

    def choose_imports(self) -> None:
        kinds = files_filter(tr("Sheets and tables"), ".json", *SUFFIXES)
        self._window.open_paths(choose_files(self._window, tr("Import sheets or a table…"), kinds))

    def paste(self) -> None:
        from ls_sheet.ui.windows.mj.import_export import import_characters
        from ls_sheet.ui.windows.mj.reusing import paste_npcs

        window = self._window
        if links := paste_npcs(window) if holds_npcs() else import_characters(window, None):
            window.roster.reveal(links)

    def new_campaign(self) -> None:
        from ls_sheet.ui.campaign.starting import new_campaign

        new_campaign(self._window, self._workspace.folder.parent)

    def choose_campaign(self) -> None:
        from ls_sheet.ui.campaign.starting import open_campaign

        open_campaign(self._window)

    def save(self) -> None:
        if self._workspace.flush():
            self._window.banners.notify(tr("Saved. Every change is also saved by itself, as you go."))

    def show_folder(self, inside: str) -> None:
        folder = self._workspace.folder / inside
        with showing_errors(self._window), about_file(folder):
            folder.mkdir(exist_ok=True)
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
                self._window.banners.notify(str(folder))
