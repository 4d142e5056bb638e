"""The dialog that makes NPCs: from a name alone, from the library, or as copies of a character."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.campaign.drawing import table_of
from ls_sheet.app.campaign.reused_npcs import free_names
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.messages import UserError, located, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.campaign.npcs import MAX_COPIES, MAX_SPREAD, fresh, series_name
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.library.random_tables import RandomTable, drawn_names
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.library import Listed, templates
from ls_sheet.text import shorten, tidy_name
from ls_sheet.ui.library.picker import Choice, Picker
from ls_sheet.ui.widgets.basics import MARGIN, captioned, frame, icon_menu_button, label, literal, row
from ls_sheet.ui.widgets.dialogs import fit_screen, showing_errors
from ls_sheet.ui.widgets.form_dialog import FormDialog
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.entries import names_text
from ls_sheet.wording.language import tr

_TABLES_LISTED = 100


class NewNpcsDialog(FormDialog):
    """The form for new NPCs. It starts blank, on a copy of `current` when `copying`, or on the entry `start`."""

    def __init__(
        self,
        parent: QWidget,
        workspace: CampaignWorkspace,
        current: Character | None,
        *,
        copying: bool = False,
        start: Listed | None = None,
    ) -> None:
        super().__init__(parent, tr("New NPCs"), tr("Create"))
        self._workspace = workspace
        # The table that names are drawn on, until one is typed, and those drawn so far.
        self._table: RandomTable | None = None
        self._drawn: list[str] = []
        first: list[Choice] = [(tr("A blank sheet"), None)]
        if current:
            copy = LibraryEntry(current.name, npc=fresh(current))
            first.append((tr("A copy of {name}", name=shorten(current.name)), copy))
        self.picker = Picker(workspace, tr("Made from"), with_notes=True)
        self.picker.preview.setPlaceholderText(tr("A name is enough. Fill in the sheet afterwards."))
        ready_made = templates(workspace.folder, workspace.campaign.game or "both")
        self.picker.offer([*workspace.library.listed("npc"), *ready_made], first)
        self.picker.choose(start or first[-1 if copying else 0])
        self.name = TextField(tr("Name"))
        self.draw_button = icon_menu_button("dices", tr("Draw the name on a table"), self._fill_tables)
        self.count = NumberField(tr("How many"), 1, MAX_COPIES)
        self.spread = NumberField(tr("Random variation"), 0, MAX_SPREAD)
        self.summary = label(role="muted", wrap=True)
        keep_size(self.summary.setMinimumHeight, 2.2)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        name = captioned(tr("Name"), frame(row(self.name, self.draw_button, grow=self.name)))
        steppers = (captioned(each.accessibleName(), Stepper(each)) for each in (self.count, self.spread))
        self.lay_out(row(name, *steppers, grow=name, gap=MARGIN), self.picker, self.summary)
        fit_screen(self, 54, 38)
        self.name.textEdited.connect(self._stop_drawing)
        for signal in (
            self.name.textChanged,
            self.picker.chosen,
            self.count.valueChanged,
            self.spread.valueChanged,
        ):
            signal.connect(self._sum_up)
        self.picker.list.doubleClicked.connect(self.go.click)
        self._sum_up()
        self.name.setFocus()

    def entry(self) -> LibraryEntry:
        """For a blank sheet, one that holds no NPC."""
        return self.picker.entry or LibraryEntry(tr("NPC"))

    def names(self) -> Sequence[str]:
        typed, entry, count = tidy_name(self.name.text()), self.picker.entry, self.count.value()
        current, files = self.picker.current, self._workspace.files
        if not (entry or isinstance(current, tuple)):
            return []
        if self._table:
            # A table that is too short gives its last name to all the rest, with numbers.
            self._draw_up_to(count)
            *firsts, last = self._drawn[:count]
            return [*firsts, *files.names_for(last, count - len(firsts), numbered=False)]
        if typed or not entry:
            return files.names_for(typed, count, numbered=False) if typed else []
        if count == 1 and isinstance(current, Listed) and current.origin == "library":
            return free_names(self._workspace, [entry])
        return files.names_for(entry.name, count, numbered=True)

    def _fill_tables(self, menu: QMenu) -> None:
        library = self._workspace.library
        for entry in library.readable(library.listed("table")[:_TABLES_LISTED]):
            menu.addAction(literal(shorten(entry.name)), partial(self._draw_name, entry))
        if menu.isEmpty():
            menu.addAction(tr("First type a table of names in the library")).setEnabled(False)

    def _draw_name(self, entry: LibraryEntry) -> None:
        with showing_errors(self):
            self._stop_drawing()
            self._table = table_of(entry)
            self._draw_up_to(1)
            if not self._drawn:
                self._stop_drawing()
                raise UserError(
                    located(entry.name, msg("The campaign already has every name of this table."))
                )
            self.name.setText(self._drawn[0])
        self._sum_up()

    def _draw_up_to(self, count: int) -> None:
        if self._table and count > len(self._drawn):
            taken = {*self._drawn, *(each.name for each in self._workspace.roster.rows.values())}
            names = drawn_names(
                self._table, count - len(self._drawn), taken, self._workspace.roller.source(None)
            )
            self._drawn += [name[:MAX_NAME] for name in names]

    def _stop_drawing(self) -> None:
        self._table, self._drawn = None, []

    def _sum_up(self) -> None:
        entry, names, spread = self.picker.entry, self.names(), self.spread.value()
        self.name.setPlaceholderText(series_name(entry.name) if entry else "")
        self.go.setEnabled(bool(names))
        lines = [" … ".join(map(shorten, dict.fromkeys((names[0], names[-1]))))] if names else []
        if names and self._table:
            lines = [names_text(names)]
        if names and spread:
            lines.append(
                tr("Scores vary by up to {points}; moral by more, and bonuses by less.", points=spread)
            )
        self.summary.setText("\n".join(lines) or tr("Type a name, or choose an NPC in the list."))
