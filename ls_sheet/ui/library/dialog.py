"""The library's own window: find an entry, read it, edit its text, use it, or add more."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QListView, QMenu, QTabBar, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.library.sheets import with_entry
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.library.entries import KINDS, Kind, own_text, with_own_text
from ls_sheet.rules.library.random_tables import RandomTable, read_table
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.library import Listed
from ls_sheet.text import shorten
from ls_sheet.ui.library import sharing
from ls_sheet.ui.library.fields import CAPTIONS, HINTS, TABLE_EXAMPLE, NameField, NewEntries
from ls_sheet.ui.library.picker import Picker
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    button,
    check_box,
    column,
    icon_menu_button,
    label,
    literal,
    row,
    set_look,
    show_text,
)
from ls_sheet.ui.widgets.dialogs import fit_screen, problem_text, showing_errors
from ls_sheet.ui.widgets.text_fields import TextArea
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.library import table_summary


class LibraryDialog(QDialog):
    """The library's window.

    A player has no NPCs and no tables. `sheet` gives the character that the window is on.
    """

    # An NPC's `Listed` file, and a table's entry.
    npc_wanted = Signal(object)
    draw_wanted = Signal(object)

    def __init__(
        self, workspace: Workspace, sheet: Callable[[], SheetDocument | None], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Library"))
        self._workspace, self._library, self._sheet = workspace, workspace.library, sheet
        self._campaign = workspace.campaign_document if isinstance(workspace, CampaignWorkspace) else None
        self._kinds = [kind for kind in KINDS if self._campaign or kind not in ("npc", "table")]
        self._edited: Listed | None = None
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(tr("Library"))
        for kind in self._kinds:
            self.tabs.addTab(say(KINDS[kind]))
        self.picker = picker = Picker(workspace, tr("Library"), with_notes=False)
        picker.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.new = NewEntries(self._library, sheet)
        self.name = NameField(self._library)
        self.text = TextArea(tr("Text"))
        self.caption = label(role="caption")
        self.status = label(role="muted", wrap=True)
        self.fumbles = check_box(tr("Offer this table after a fumble, in this campaign"))
        self.use = button("", self._use, "primary")
        self.delete = button(tr("Delete"), self._delete)
        self.news = label(role="muted", wrap=True)
        # Its room is kept, so that a result moves no button from under the pointer.
        keep_size(self.news.setMinimumHeight, 2.1)
        self.more = icon_menu_button("ellipsis", tr("Copy or add a library"), self._fill_menu)
        picker.left.addWidget(self.new)
        picker.right.insertWidget(0, self.name)
        for part in (self.caption, self.text, self.status, self.fumbles):
            picker.right.addWidget(part)
        picker.right.addLayout(row(self.delete, STRETCH, self.use))
        self.setLayout(
            column(row(self.tabs, STRETCH, self.more), picker, self.news, grow=picker, margin=MARGIN)
        )
        self.tabs.currentChanged.connect(self._change_kind)
        picker.chosen.connect(self.follow)
        picker.list.doubleClicked.connect(self.use.click)
        picker.search.returnPressed.connect(self.use.click)
        self.new.added.connect(self._show_new)
        self.name.renamed.connect(self._follow_rename)
        self.text.textChanged.connect(self._store_text)
        self.fumbles.clicked.connect(self._choose_fumbles)
        self._library.changed.connect(self._list)
        # It may tell a secret draw.
        workspace.secrecy.mask_changed.connect(self.news.clear)
        if self._campaign:
            self._campaign.changed.connect(self.follow)
        fit_screen(self, 56, 38)
        self._change_kind()

    @property
    def kind(self) -> Kind:
        return self._kinds[self.tabs.currentIndex()]

    def follow(self) -> None:
        """Show the current entry. Under the mask, a table's lines and an NPC's notes are put away."""
        entry, kind, current = self.picker.entry, self.kind, self.picker.current
        own = current if isinstance(current, Listed) and current.origin == "library" else None
        is_masked = self._workspace.secrecy.masked and kind in ("npc", "table")
        self._edited = own if entry and not is_masked else None
        self.name.show_entry(own if entry else None)
        self.text.show_text(own_text(entry) if entry and self._edited else "")
        self.text.setVisible(self._edited is not None)
        show_text(self.caption, say(CAPTIONS[kind]) if self._edited else "")
        self.picker.preview.setVisible(not self._edited or bool(self.picker.preview.text()))
        self.picker.preview.setPlaceholderText(
            tr("The MJ's notes are masked.") if entry else say(HINTS[kind])
        )
        self.picker.right.setStretch(1, 3 if kind == "npc" else 1)
        self.picker.right.setStretch(3, 1 if kind == "npc" else 3)
        self.delete.setVisible(own is not None)
        self.fumbles.setVisible(kind == "table" and entry is not None)
        self.fumbles.setChecked(
            bool(entry and self._campaign and self._campaign.value.fumble_table == entry.name)
        )
        table = self._check_table(entry.table or "" if entry else "")
        self.use.setEnabled(kind != "table" or table is not None)
        self.use.setText(literal(verb := self._verb(table)))
        self.use.setVisible(bool(entry and verb))

    def say(self, text: str) -> None:
        self.news.setText(text)

    def _verb(self, table: RandomTable | None = None) -> str:
        sheet = self._sheet()
        if self.kind == "npc":
            return tr("Create…")
        if self.kind == "table":
            is_for_sheet = table and table.has_moves
            return (
                tr("Draw for {name}", name=shorten(sheet.name, 24))
                if sheet and is_for_sheet
                else tr("Draw a line")
            )
        return tr("Give to {name}", name=shorten(sheet.name, 24)) if sheet and self.kind != "skill" else ""

    def _check_table(self, text: str) -> RandomTable | None:
        """Say how a table's lines read, and give it if it can be drawn on."""
        table, words = None, ""
        try:
            if text.strip():
                words = table_summary(table := read_table(text))
        except UserError as error:
            words = problem_text(error)
        set_look(self.status, "role", "muted" if table else "error")
        show_text(self.status, words)
        return table

    def _change_kind(self) -> None:
        self.new.set_kind(self.kind)
        self.text.setAccessibleName(say(CAPTIONS[self.kind]))
        self.text.setPlaceholderText(say(TABLE_EXAMPLE) if self.kind == "table" else "")
        self.picker.search.clear()
        self.say("")
        self._list()
        self.picker.search.setFocus()

    def _list(self) -> None:
        self.picker.offer(self._library.listed(self.kind))

    def _show_new(self, name: str) -> None:
        self.picker.choose(self._library.finder(self.kind)(name))
        if self.kind == "table":
            self.text.setFocus()

    def _follow_rename(self, old: str, new: str) -> None:
        if self._campaign and self.kind == "table" and self._campaign.value.fumble_table == old:
            self._campaign.edit(tr("Rename"), lambda campaign: replace(campaign, fumble_table=new))
        self.picker.choose(self._library.finder(self.kind)(new))

    def _store_text(self) -> None:
        if self._edited:
            try:
                change = partial(with_own_text, text=self.text.text())
                self._library.document(self._edited).apply(tr("Library"), change, "text")
            except UserError as error:
                self.say(problem_text(error))

    def _choose_fumbles(self, chosen: bool) -> None:
        if self._campaign and (entry := self.picker.entry):
            name = entry.name if chosen else ""
            self._campaign.edit(tr("Table of fumbles"), lambda campaign: replace(campaign, fumble_table=name))

    def _use(self) -> None:
        entry, sheet = self.picker.entry, self._sheet()
        if entry and entry.npc:
            self.npc_wanted.emit(self.picker.current)
        elif entry and entry.kind == "table":
            self.draw_wanted.emit(entry)
        elif entry and sheet and self._verb():
            with showing_errors(self):
                sheet.apply(tr("Library"), partial(with_entry, entry=entry))
                self.say(tr("{who} now has “{name}”.", who=sheet.name, name=entry.name))

    def _delete(self) -> None:
        if chosen := self.picker.selection():
            with showing_errors(self):
                self._library.delete(chosen)

    def _fill_menu(self, menu: QMenu) -> None:
        for text, command in (
            (tr("Copy for a friend"), sharing.copy_for_a_friend),
            (tr("Add a library"), sharing.add_a_library),
        ):
            menu.addAction(f"{text}…", partial(self._run, command))
        menu.addAction(tr("Show the library's folder"), self._show_folder)

    def _run(self, command: Callable[[QWidget, Workspace], str]) -> None:
        self.say(command(self, self._workspace))

    def _show_folder(self) -> None:
        with showing_errors(self), about_file(folder := self._library.folder):
            folder.mkdir(parents=True, exist_ok=True)
            if not QDesktopServices.openUrl(QUrl.fromLocalFile(folder)):
                self.say(str(folder))
