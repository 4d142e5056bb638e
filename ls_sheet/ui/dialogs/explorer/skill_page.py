"""The odds of one L&S score: against the modifier for each difficulty row, and total by total."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions.exploring import MODIFIERS, band_odds, chances_by_row, check_at, spread
from ls_sheet.rules.actions.lights_and_shadows import usual_roll, usual_score
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.difficulty import die_of_row
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.ui.charts.bars import SpreadChart
from ls_sheet.ui.charts.lines import Curve, LineChart
from ls_sheet.ui.widgets.basics import MARGIN, captioned, column, frame, label, row
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.odds import spread_note
from ls_sheet.wording.sheet import row_name

_USUAL_SCORE = 12


def _modifier_text(value: int) -> str:
    return signed(value) if value else number(value)


class SkillPage(QWidget):
    def __init__(self, workspace: Workspace, document: SheetDocument | None, skill: str = "") -> None:
        super().__init__()
        self._workspace, self._document = workspace, document
        self._abilities: dict[str, Ability] = {}
        self._sheet_row: int | None = None
        self.skill = ComboBox(tr("Skill"), 20)
        self.score = NumberField(tr("Score"))
        self.score.set_number(_USUAL_SCORE)
        self.modifier = NumberField(tr("Modifier"), MODIFIERS[0], MODIFIERS[-1], sign=True)
        self.row = ComboBox(tr("Difficulty row"), 16)
        self.success = LineChart(tr("Success"), tr("Modifier"), _modifier_text)
        self.fumble = LineChart(tr("Fumble"), tr("Modifier"), _modifier_text)
        self.totals = SpreadChart()
        self.note = label(role="muted", wrap=True)

        controls = Flow(
            (
                *([captioned(tr("Skill"), self.skill)] if document else []),
                captioned(tr("Score"), Stepper(self.score)),
                captioned(tr("Modifier"), Stepper(self.modifier)),
                captioned(tr("Difficulty row"), self.row),
            ),
            gap=MARGIN,
        )
        curves = frame(row(self.success, self.fumble, gap=MARGIN, margin=MARGIN), "card")
        totals = frame(column(self.totals, self.note, margin=MARGIN), "card")
        self.setLayout(column(controls, curves, totals))

        self.skill.currentIndexChanged.connect(self._show_odds)
        self.row.currentIndexChanged.connect(self._show_odds)
        self.modifier.valueChanged.connect(self._show_odds)
        self.score.valueChanged.connect(self._use_bare_score)
        self.success.clicked.connect(self.modifier.set_number)
        self.fumble.clicked.connect(self.modifier.set_number)
        workspace.house_rules.changed.connect(self._follow_sheet)
        workspace.secrecy.mask_changed.connect(self._show_odds)
        if document:
            document.changed.connect(self._follow_sheet)
        self._follow_sheet()
        skills = (key for key, ability in self._abilities.items() if not ability.is_characteristic)
        first = next(skills, next(iter(self._abilities), ""))
        self.skill.set_key(skill if skill in self._abilities else first)

    def _follow_sheet(self) -> None:
        rules = self._workspace.rules_for(self._document)
        rows = range(len(rules.difficulty_limits))
        self.row.set_choices([(str(each), f"{row_name(each)} · {die_of_row(each, rules)}") for each in rows])
        if self._document:
            character = self._document.value
            self._abilities = {ability.key: ability for ability in abilities(character)}
            # A row that the user chose stays until the sheet's own row moves.
            if (current := figures(character).standing(rules).row) != self._sheet_row:
                self._sheet_row = current
                with QSignalBlocker(self.row):
                    self.row.setCurrentIndex(current)
        self.skill.set_choices([("", tr("Any score")), *((key, key) for key in self._abilities)])
        self._show_odds()

    def _use_bare_score(self) -> None:
        with QSignalBlocker(self.skill):
            self.skill.set_key("")
        self._show_odds()

    def _show_odds(self) -> None:
        rules, ability = self._workspace.rules_for(self._document), self._abilities.get(self.skill.key())
        sheet = self._workspace.secrecy.shown_sheet(self._document.value) if self._document else None
        score = usual_score(ability, sheet) if ability else self.score.value()
        crafting = ability is not None and usual_roll(ability)[0] == "craft"
        chosen, modifier = self.row.currentIndex(), self.modifier.value()
        self.score.show_number(score)
        rows = dict(enumerate(chances_by_row(score, rules, crafting=crafting)))
        successes = [Curve(row_name(each), [at.success for at in rows[each]]) for each in rows]
        fumbles = [Curve(row_name(each), [at.fumble or 0.0 for at in rows[each]]) for each in rows]
        self.success.show_curves(MODIFIERS, successes, chosen, modifier)
        self.fumble.show_curves(MODIFIERS, fumbles, chosen, modifier)
        self.fumble.setHidden(crafting)
        check = check_at(score + modifier, chosen, rules, crafting=crafting)
        found = spread(check)
        self.totals.show_spread(found, band_odds(check))
        needed = f"{check.throw.dice} ≤ {number(score + modifier)}."
        craft_note = tr("Crafting has no critical and no fumble.") if crafting else ""
        self.note.setText(" ".join(filter(None, (needed, spread_note(found), craft_note))))
