"""Spending experience on a score, at a cost that the player types."""

from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.messages import UserError, msg
from ls_sheet.records import MAX_AMOUNT
from ls_sheet.rules.games import plays
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import skill_at
from ls_sheet.rules.sheet.experience import (
    Raisable,
    experience_counter,
    is_ticked,
    raisable_scores,
    with_experience_spent,
)
from ls_sheet.rules.sheet.ordering import GONE
from ls_sheet.ui.sheet.dialogs import SheetDialog
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number


def _scores(sheet: Character) -> dict[str, tuple[Raisable, bool]]:
    """Each score of the sheet's game and its tick, by a key that outlives a move. Ticked ones come first."""
    found = {}
    for score in raisable_scores(sheet):
        if plays(sheet.game, score.game):
            key = skill_at(sheet, score.position).id if score.position else f"{score.kind} {score.key}"
            found[key] = (score, is_ticked(sheet, score))
    return dict(sorted(found.items(), key=lambda each: not each[1][1]))


class ExperienceDialog(SheetDialog):
    def __init__(self, parent: QWidget, document: SheetDocument, key: str = "") -> None:
        super().__init__(parent, document, tr("Spend experience"), tr("Raise"))
        self.score = ComboBox(tr("Score"))
        self.score.set_choices(
            [
                (key, tr("{name} (ticked)", name=score.label) if ticked else say(score.label))
                for key, (score, ticked) in _scores(document.identified).items()
            ]
        )
        self.points = NumberField(tr("Points gained"), 1)
        self.cost = NumberField(tr("Cost"), 0, MAX_AMOUNT, optional=True)
        self.add(self.score, self.points, self.cost)
        if self.score.set_key(key):
            self.cost.setFocus()
        for signal in (self.score.currentIndexChanged, self.points.valueChanged, self.cost.valueChanged):
            signal.connect(self._foresee)
        document.changed.connect(self._foresee)
        self._foresee()

    def change(self, sheet: Character) -> Character:
        found, cost = _scores(sheet).get(self.score.key()), self.cost.number()
        if not found:
            raise UserError(GONE)
        if cost is None:
            self.cost.setFocus()
            raise UserError(msg("Type the cost that your table asks, or 0."))
        return with_experience_spent(sheet, found[0], self.points.value(), cost)

    def _foresee(self) -> None:
        sheet, moves = self.document.identified, []
        if found := _scores(sheet).get(self.score.key()):
            moves.append((say(found[0].label), found[0].value, self.points.value()))
        if (index := experience_counter(sheet)) is not None:
            moves.append((sheet.counters[index].name, sheet.counters[index].value, -self.cost.value()))
        self.note.setText("\n".join(f"{name} {number(now)} → {number(now + by)}" for name, now, by in moves))
        self.problem.hide()
