"""A column whose header names a field. Its cells or its neighbours may say that it means something else."""

from itertools import takewhile

from ls_sheet.importing.grammar.cells import SHARE, everyday_meaning, has_a_sign, has_criteria, takes_unit
from ls_sheet.importing.grammar.numbers import PERCENTAGES, Number, number_in
from ls_sheet.importing.grammar.pieces import in_the_notes
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import NAME, NOTE
from ls_sheet.importing.lexicon.headers import Meaning, column_named, named_column, weapon_in
from ls_sheet.importing.lexicon.phrases import key_of, keys
from ls_sheet.importing.lexicon.vocabulary import ARMOUR_LABELS, FIGHTING_SKILLS
from ls_sheet.importing.tables.survey import D20, Reading, Survey
from ls_sheet.messages import msg

# These have an everyday meaning too, so text under them is no mistake.
_EVERYDAY = keys(
    "taille, vitesse, vue, pouvoir, santé, health, fatigue, portée, armure, armures, armour, armor"
)
_HIGHEST_BONUS = 5


def known_reading(survey: Survey, index: int, meaning: Meaning) -> Reading:
    title, cells, column = survey.titles[index], survey.cells[index], meaning.column
    maxima = ("max" in key_of(each.text) for each in survey.titles if column_named(each.text) == column)
    if column == fields.HIT_POINTS and "max" not in key_of(title.text) and any(maxima):
        column = fields.HIT_POINTS_LEFT
    strict = meaning.exact and column != fields.HIT_POINTS
    if column == fields.DAMAGE and cells and _follows_several_weapons(survey, index):
        return Reading(column, msg("This is read as the damage of the last weapon before it."))
    if not fields.is_numeric(column) or not cells:
        is_unsaid = column == NOTE and bool(cells)
        return Reading(column, strict=strict and column in (NAME, *fields.SWITCHES), guessed=is_unsaid)
    if survey.table.is_ours:
        return Reading(column, strict=strict)
    numbers = [number for cell in cells if (number := number_in(cell))]
    is_grouped = title.group is not None and column in fields.VALUES
    is_held = takes_unit(column, meaning.unit)
    if is_held and not is_grouped and (everyday := _everyday_reading(survey, index, meaning, numbers)):
        return everyday
    strict = strict and key_of(title.text) not in _EVERYDAY
    fitting = sum(takes_unit(column, number.unit) for number in numbers)
    fitting += sum(bool(SHARE.fullmatch(cell)) for cell in cells if column == fields.MORAL)
    values = [number.value for number in numbers]
    if not is_held or (2 * fitting < len(cells) and (len(cells) > 1 or not strict)):
        return Reading(NOTE, msg("These are not scores that a sheet can hold, so they go to the notes."))
    if column.kind == "action" or column == fields.ATHLETICS:
        return _action_reading(survey, index, Reading(column, strict=strict), values)
    reading = survey.with_shares(Reading(column, strict=strict), index)
    if column == fields.MORAL and not reading.shares and values and max(values) <= D20:
        return reading._replace(doubt=msg("Moral is out of 100, and these values are low."))
    if column.kind == "characteristic" and any(cell[0] == "+" for cell in cells):
        return Reading(NOTE, in_the_notes(has_a_sign(title.text)))
    if title.text == "%":
        return reading._replace(doubt=PERCENTAGES)
    if key_of(title.text) == "vit":
        return reading._replace(doubt=msg("This is read as Vitesse, not as hit points."))
    return reading


def _follows_several_weapons(survey: Survey, index: int) -> bool:
    """As in `Épée;Arc;Dégâts`."""
    before = takewhile(lambda at: not survey.meanings[at], range(index - 1, -1, -1))
    count = sum(key_of(survey.titles[at].text) in FIGHTING_SKILLS for at in before)
    return count > 1 and not weapon_in(survey.titles[index].text)


def _everyday_reading(survey: Survey, index: int, meaning: Meaning, numbers: list[Number]) -> Reading | None:
    """In other games, Armure is protection. Santé, Portée and Taille follow the rule of the grammar."""
    label, is_wordy = survey.titles[index].text, 2 * len(numbers) < len(survey.cells[index])
    if key_of(label) in ARMOUR_LABELS and (is_wordy or not has_criteria(survey.known)):
        doubt = msg("This is read as protection against damage, not as the Armures criterion.")
        return Reading(fields.PROTECTION, doubt if numbers else None)
    column, guess = everyday_meaning(label, meaning.column, numbers, survey.known)
    if guess and column == fields.WOUNDS:
        guess = msg("This is read as wounds taken. If it means hit points, call the column “PV”.")
    return Reading(column, in_the_notes(guess) if column == NOTE else guess) if guess else None


def _action_reading(survey: Survey, index: int, reading: Reading, values: list[int]) -> Reading:
    """Escalade is a bonus in one game and a skill in the other."""
    title = survey.titles[index]
    is_signed = any(cell[0] == "+" for cell in survey.cells[index])
    if survey.games() == {"other_actions"} or title.group == "action" or is_signed:
        return reading
    if survey.games() == {"lights_and_shadows"}:
        doubt = msg("This is read as a Lights and Shadows skill, not as a bonus of Autres actions.")
        return Reading(named_column("skill", title.text), doubt)
    is_high = max(values, default=0) > _HIGHEST_BONUS and fields.GAME not in survey.known
    doubt = msg("This is read as a bonus of Autres actions, not as a skill.")
    return reading._replace(doubt=doubt if is_high else None)
