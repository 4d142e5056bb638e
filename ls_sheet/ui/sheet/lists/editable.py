"""A list that follows one section of a character, and whose cells can be typed over."""

from functools import cached_property, partial
from typing import Any

from PySide6.QtCore import QRect

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.text import fold
from ls_sheet.ui.sheet.lists.arrangement import Arrangement
from ls_sheet.ui.sheet.lists.canvas import EntryCanvas
from ls_sheet.ui.sheet.lists.cell_editor import CellEditor
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, Section
from ls_sheet.ui.widgets.hints import Hint
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.gear import die_change
from ls_sheet.wording.language import tr


class EditableList(EntryCanvas):
    def __init__(
        self, document: SheetDocument, workspace: Workspace, section: Section, arrangement: Arrangement
    ) -> None:
        super().__init__(section.title, arrangement)
        self.document, self.workspace, self.section = document, workspace, section
        self.editor: CellEditor | None = None
        self._edited = ("", "")
        self._basis: object = None
        self._filter = ""
        # It has no entry, whatever the filter.
        self.is_empty = True
        document.changed.connect(self.refresh)
        workspace.house_rules.changed.connect(self.refresh)
        workspace.secrecy.mask_changed.connect(self.refresh)
        self.refresh()

    @cached_property
    def hint(self) -> Hint:
        return Hint(self)

    def refresh(self) -> None:
        sheet, rules = (
            self.workspace.secrecy.shown_sheet(self.document.value),
            self.workspace.rules_for(self.document),
        )
        if self.section.follow_odds(sheet, rules):
            self.repaint_late_cells()
        basis = (self.section.basis(sheet, rules), self._filter)
        if basis != self._basis:
            self._basis = basis
            entries = self.section.entries(with_ids(sheet), rules)
            self.is_empty = not entries
            self.show_entries(_matching(entries, self._filter) if self._filter else entries)
            self._follow_edited_entry()

    def late_cell(self, entry: Entry) -> Cell:
        return self.section.late_cell(entry)

    def set_filter(self, text: str) -> None:
        self._filter = fold(text)
        self.refresh()

    def first_match(self) -> Entry | None:
        return next((entry for entry in self.entries if self._filter in fold(entry.name)), None)

    def arrange(self) -> bool:
        moved = super().arrange()
        if moved:
            self._place_editor()
        return moved

    def activate(self) -> None:
        """What a double click does to the current entry."""
        raise NotImplementedError

    def is_editable(self, entry: Entry, field: Field) -> bool:
        return entry.cell(field.key).value is not None and (field.in_play or not self.document.value.locked)

    def edit_cell(self, key: str, field_key: str, *, running_on: bool = False) -> CellEditor | None:
        """Open an editor over a cell, unless it cannot be typed in.

        With `running_on`, as when a new sheet is filled in, Enter goes on to the next figure like Tab.
        """
        self.close_editor()
        entry = self.entry(key)
        field = next((each for each in self.arrangement.fields if each.key == field_key), None)
        if not entry or not field or not self.is_editable(entry, field):
            return None
        self.select(key)
        self._edited = (key, field_key)
        self.editor = editor = CellEditor(
            self.viewport(),
            f"{entry.name}, {field.title}",
            entry.cell(field_key),
            partial(self._write, key, field_key),
            partial(self._foresee, key, field_key),
        )
        editor.runs_on = running_on
        editor.finished.connect(self._finish_editing)
        editor.double_clicked.connect(self.activate)
        self._place_editor()
        editor.show()
        editor.setFocus()
        return editor

    def close_editor(self) -> None:
        editor, self.editor = self.editor, None
        if editor:
            editor.finished.disconnect(self._finish_editing)
            editor.leave()
            if refusal := editor.hint.text():
                self.explain(refusal, editor.geometry())
            if editor.hasFocus():
                self.setFocus()
            editor.hide()
            editor.deleteLater()

    def explain(self, refusal: str, under: QRect) -> None:
        self.hint.say(refusal, refused=True, under=under)
        self.hint.linger()

    def _written(self, key: str, field: str, value: Any, sheet: Character) -> Character:
        return self.section.written(sheet, key, field, value)

    def _write(self, key: str, field: str, value: Any) -> None:
        row, editor = self.index_of(key).row(), self.editor
        self.editor = None  # An entry that is keyed by its name is about to seem gone.
        try:
            self.document.apply(self.section.title, partial(self._written, key, field, value))
        finally:
            self.editor = editor
        if not self.entry(key) and 0 <= row < len(self.entries):
            self._edited = (self.entries[row].key, field)
            self.select(self.entries[row].key)

    def _foresee(self, key: str, field: str, value: Any) -> str:
        sheet = with_ids(self.document.value)
        return die_change(
            sheet, self._written(key, field, value, sheet), self.workspace.rules_for(self.document)
        )

    def _follow_edited_entry(self) -> None:
        if not self.editor:
            return
        key, field = self._edited
        if entry := self.entry(key):
            self.editor.follow(entry.cell(field))
            self._place_editor()
            return
        if self.editor.is_typing:
            lost = tr(
                "This line is no longer on the sheet, so “{text}” was not kept.", text=self.editor.text()
            )
            self.explain(lost, self.editor.geometry())
        self.editor.give_up()
        self.close_editor()

    def _place_editor(self) -> None:
        key, field = self._edited
        if self.editor and (box := self.cell_boxes(key).get(field)):
            width = min(max(box.width() + 6, em(8 if field == NAME else 3.4)), self.width())
            left = max(0, min(box.right() + 4 - width, self.width() - width))
            self.editor.setGeometry(left, box.top() - (box.top() > 0), width, max(box.height(), em() + 5))

    def _finish_editing(self, cells: int, rows: int) -> None:
        running_on = bool(self.editor and self.editor.runs_on)
        self.close_editor()
        key, field = self._edited
        if cells and (following := self._next_cell(key, field, cells)):
            self.edit_cell(*following, running_on=running_on)
        elif rows and 0 <= (row := self.index_of(key).row() + rows) < len(self.entries):
            self.select(self.entries[row].key)

    def _next_cell(self, key: str, field: str, by: int) -> tuple[str, str] | None:
        """Tab goes from figure to figure, down the list. It passes over the other rows' names."""
        cells = [
            (entry.key, each.key)
            for entry in self.entries
            for each in self.arrangement.fields
            if (entry.key, each.key) == (key, field) or (each.key != NAME and self.is_editable(entry, each))
        ]
        place = cells.index((key, field)) + by if (key, field) in cells else -1
        return cells[place] if 0 <= place < len(cells) else None


def _matching(entries: list[Entry], wanted: str) -> list[Entry]:
    """The entries whose name holds `wanted`, with their parents and their specialisations."""
    shown: set[str] = set()
    path: list[Entry] = []
    for entry in entries:
        path[entry.depth :] = [entry]
        if any(wanted in fold(each.name) for each in path):
            shown.update(each.key for each in path)
    return [entry for entry in entries if entry.key in shown]
