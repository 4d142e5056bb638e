"""What a fight takes off every L&S score: being dazed by wounds, and having defended in this round."""

from ls_sheet.rules.remembering import SHEETS, by_identity
from ls_sheet.rules.rolling.throws import Term, optional_term
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import state_of


def under_threshold(sheet: Character) -> int:
    """By how much the hit points left are under the fainting threshold, or 0."""
    if not sheet.faint_threshold or not sheet.rulebook.has_difficulty:
        return 0
    left = figures(sheet).hit_points_left
    return 0 if left is None else max(0, sheet.faint_threshold - left)


@by_identity(SHEETS)
def hindrances(sheet: Character) -> tuple[Term, ...]:
    terms = optional_term("dazed", -under_threshold(sheet))
    if defended := state_of(sheet, "defended"):
        terms += optional_term("modifier" if defended.secret else "defended", defended.value)
    return terms
