"""The difficulty table of L&S, with the gear counted in, and the die that follows from it."""

from functools import partial

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QWidget,
)

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import CRITERIA, Character
from ls_sheet.rules.sheet.difficulty import cell_range, is_extrapolated, standing, value_for_cell
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.tallies import criterion_tally, with_tally
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.difficulty.cells import LIMIT_DIGITS, DifficultyCells, DifficultyModel
from ls_sheet.ui.sheet.tallies import store_tally
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, column, icon_button, label, row
from ls_sheet.ui.widgets.elided import ElidedLabel
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper, TallyField
from ls_sheet.ui.widgets.theme import digits, follow_look
from ls_sheet.wording.language import say, tr


class DifficultyTable(QFrame):
    # `acts` is another answer: the window shows the table only for a sheet that plays L&S.
    acts_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._document: SheetDocument | None = None
        self._shown: object = None
        self.acts = True
        self.die = label(role="badge")
        self.die.setAccessibleName(tr("Die in force"))
        self.steps_button = icon_button("sliders-horizontal", tr("Set how wide each criterion's rows are"))
        self.steps_button.setCheckable(True)
        self.steps_button.toggled.connect(self._show_steps)
        self.model = DifficultyModel(self)
        self.table = DifficultyCells(self.model)
        self.table.clicked.connect(self._choose_cell)
        self._grid = QGridLayout()
        self._grid.setSpacing(2)
        follow_look(self, lambda: self._grid.setColumnMinimumWidth(0, digits(LIMIT_DIGITS) - 2))
        self.values = {key: TallyField(say(name), 0) for key, name in CRITERIA.items()}
        for key, field in self.values.items():
            field.store_with(partial(self._store_value, key))
        self._add_line(0, label(tr("Value"), "caption"), *map(Stepper, self.values.values()))
        self.footnote = label(tr("* extrapolated"), "caption")
        self.footnote.setToolTip(tr("* Extrapolated from the game's first three."))
        self.gear = {key: ElidedLabel("caption") for key in ("load", "armour")}
        self._grid.addWidget(self.footnote, 1, 0, 1, 3)
        for place, note in enumerate(self.gear.values(), 3):
            note.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._grid.addWidget(note, 1, place)
        self.steps: dict[str, NumberField] = {}
        self._step_line: list[QWidget] = []
        title = label(tr("Difficulty"), "heading")
        title.setMinimumWidth(1)
        heading = row(title, self.steps_button, self.die, grow=title, gap=4)
        heading.setAlignment(self.die, Qt.AlignmentFlag.AlignVCenter)
        self.setProperty("role", "card")
        self.setLayout(column(heading, self.table, self._grid, STRETCH, gap=2, margin=MARGIN - 2))
        workspace.house_rules.changed.connect(self._refresh)
        self.set_document(None)

    def set_document(self, document: SheetDocument | None) -> None:
        if document is not self._document:
            for field in (*self.values.values(), *self.steps.values()):
                field.leave()  # What is typed belongs to the sheet that it was typed for.
        if self._document:
            self._document.changed.disconnect(self._refresh)
        self._document = document
        if document:
            document.changed.connect(self._refresh)
        self.setEnabled(document is not None)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _add_line(self, line: int, *cells: QWidget) -> None:
        for place, cell in enumerate(cells):
            self._grid.addWidget(cell, line, place)
            self._grid.setColumnStretch(place, int(place > 0))

    def _show_steps(self, shown: bool) -> None:
        if not self.steps:
            self.steps = {
                key: NumberField(f"{say(name)} ({tr('Step')})", 1) for key, name in CRITERIA.items()
            }
            for key, field in self.steps.items():
                field.store_with(partial(self._store_step, key))
            self._step_line = [label(tr("Step"), "caption"), *map(Stepper, self.steps.values())]
            self._add_line(2, *self._step_line)
            self._shown = None
            self._refresh()
        for widget in self._step_line:
            widget.setVisible(shown)

    def _store_value(self, key: str, value: int) -> None:
        if self._document:
            store_tally(self._document, self.values[key], partial(criterion_tally, key=key), value)

    def _store_step(self, key: str, step: int) -> None:
        name = self.steps[key].accessibleName()
        if self._document:
            self._document.apply(name, lambda sheet: edits.with_criterion(sheet, key, step=step), name)

    def _choose_cell(self, index: QModelIndex) -> None:
        if not self._document or index.column() < 1:
            return
        key, line, rules = (
            list(CRITERIA)[index.column() - 1],
            index.row(),
            self._workspace.rules_for(self._document),
        )

        def change(sheet: Character) -> Character:
            tally, criterion = criterion_tally(sheet, key), figures(sheet).difficulty.criteria()[key]
            highest = cell_range(criterion, line, rules)[1]
            if highest is not None and highest < tally.limits.low:
                raise UserError(
                    msg(
                        "The gear alone gives {name} {value}. Store some of it to go lower.",
                        name=tally.label,
                        value=tally.limits.low,
                    )
                )
            return with_tally(sheet, tally, value_for_cell(criterion, line, rules))

        self._document.edit(say(CRITERIA[key]), change, setting=True)

    def _refresh(self) -> None:
        sheet = self._document.value if self._document else Character(name="")
        if sheet.rulebook.has_difficulty != self.acts:
            self.acts = not self.acts
            self.acts_changed.emit()
        # Once it has its size, it waits until it is in view.
        if self._shown and not self.isVisible():
            return
        difficulty, rules = figures(sheet).difficulty, self._workspace.rules_for(self._document)
        if (difficulty, sheet.difficulty, rules) == self._shown:
            return
        self._shown = (difficulty, sheet.difficulty, rules)
        rows = self.model.rowCount()
        self.model.show_difficulty(difficulty, rules)
        if self.model.rowCount() != rows:
            self.table.fit_rows()
        self.die.setText(str(standing(difficulty, rules).die))
        self.die.setAccessibleDescription(self.die.text())
        self.footnote.setVisible(any(is_extrapolated(line, rules) for line in range(self.model.rowCount())))
        for key, criterion in difficulty.criteria().items():
            gear = criterion.value - sheet.difficulty.criteria()[key].value
            self.values[key].kind = NumberKind(gear, gear + MAX_NUMBER)
            self.values[key].show_number(criterion.value)
            if key in self.gear:
                self.gear[key].show_text(tr("gear {value}", value=gear) if gear else "")
            if self.steps:
                self.steps[key].show_number(criterion.step)
