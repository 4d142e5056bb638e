"""A column of numbers whose header names no field: most often a skill."""

import re

from ls_sheet.importing.grammar.cells import signed_skill, takes_unit
from ls_sheet.importing.grammar.numbers import PERCENTAGES, Number
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import NOTE, Column
from ls_sheet.importing.lexicon.headers import MEASURE, crafting_column, is_usual_skill, named_column
from ls_sheet.importing.lexicon.phrases import key_of, keys, skill_path, without_last_brackets
from ls_sheet.importing.lexicon.vocabulary import FACT_WORDS
from ls_sheet.importing.tables.survey import Reading, Survey
from ls_sheet.messages import Message, msg
from ls_sheet.text import fold, near_match, tidy_name

_SHORT_LABELS = ("Moral", "Bvit", "Bagi", "Bintel", "Bendurance", "Athlétisme", "Fatigue")
_OTHER_CHARACTERISTICS = {key_of(name): name for name in fields.OTHER_CHARACTERISTICS}
_SIGNS_OF_OTHER_GAMES = keys("dextérité, sagesse")
_HIGHEST_SCORE = 150


def score_reading(survey: Survey, index: int, numbers: list[Number]) -> Reading:
    title, is_ours = survey.titles[index], survey.table.is_ours
    name, inside = without_last_brackets(title.text)
    measure = MEASURE.fullmatch(inside[0]) if len(inside) == 1 and name and not is_ours else None
    if measure and not takes_unit(Column("skill", ()), measure[1].lower()):
        return Reading(NOTE, guessed=True)
    text = name if measure else title.text
    if title.group and title.group != "skill":
        return Reading(named_column(title.group, text))
    if survey.is_old_export:
        return Reading(named_column("skill", text))
    column = Column("skill", skill_path(text))
    if is_ours:
        return Reading(column)
    if crafted := crafting_column(text):
        return Reading(crafted)
    # Alone, Charisme may well be a skill. Beside Dextérité or Sagesse, it is another game's characteristic.
    name_there = _OTHER_CHARACTERISTICS.get(key_of(text))
    is_other_game = (
        survey.keys & _SIGNS_OF_OTHER_GAMES and len(survey.keys & _OTHER_CHARACTERISTICS.keys()) > 1
    )
    if name_there and is_other_game:
        return Reading(Column("characteristic", (name_there,)))
    if len(inside) == 1 and inside[0] and name and not measure and key_of(name) in survey.keys:
        return Reading(Column("skill", (*skill_path(name), tidy_name(inside[0]))))
    is_usual = bool(title.group) or is_usual_skill(text)
    if not is_usual and max(abs(number.value) for number in numbers) > _HIGHEST_SCORE:
        return Reading(NOTE, msg("These numbers are too large for a skill, so they go to the notes."))
    if not is_usual and not FACT_WORDS.isdisjoint(re.findall(r"[a-z]+", fold(text))):
        return Reading(NOTE, guessed=True)
    if "%" in title.text:
        return Reading(column, PERCENTAGES)
    if "/" in text and "/" not in "".join(inside) and (doubt := _slash_doubt(survey, column)):
        return Reading(column, doubt)
    if not is_usual and (match := near_match(text, _SHORT_LABELS, 0.85)):
        return Reading(column, msg("This column is read as a skill. Did you mean “{match}”?", match=match))
    if len(column.path) == 1 and survey.games() == {"other_actions"}:
        return Reading(named_column("action", text), guessed=not is_usual)
    if len(column.path) == 1 and all(number.signed for number in numbers):
        return Reading(column, signed_skill(text))
    return Reading(column, guessed=not is_usual and len(column.path) < 2)


def _slash_doubt(survey: Survey, column: Column) -> Message | None:
    if len(column.path) == 1:
        return msg("This is read as one skill, not as a skill and its specialisation.")
    if column.path and key_of(column.path[0]) not in survey.keys:
        name, parent = column.path[-1], column.path[0]
        return msg("“{name}” is read as a specialisation of “{parent}”, at 0.", name=name, parent=parent)
    return None
