"""What each column of a table becomes, judged from its header, its cells and its neighbours."""

import re
from collections.abc import Callable, Mapping

from ls_sheet.importing.grammar.scores import slashed_scores
from ls_sheet.importing.grammar.tokens import tokenise
from ls_sheet.importing.lexicon import fields, headers
from ls_sheet.importing.lexicon.fields import NAME, NOTE, SECRET, Column
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import SCORE_WORDS, UNKNOWN_TO_PLAYERS
from ls_sheet.importing.tables.grid import Table, Title, attended
from ls_sheet.importing.tables.known_columns import known_reading
from ls_sheet.importing.tables.survey import Reading, Survey
from ls_sheet.importing.tables.unknown_columns import score_reading
from ls_sheet.messages import msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import MAX_SKILL_DEPTH

_SCORED_LISTS = (fields.WEAPONS, fields.SKILLS, fields.STAT_LINE)
# Counters, but among skills they are materials to craft.
_METALS = ("or", "argent", "gold", "silver")
_SAMPLE = 100
_LABEL = re.compile(r"\b\w{2,14}(?=\s?[:\]])|(?<=\()\w{2,14}")
_SHOWN_SECRET = msg("Some of this is marked as secret, but goes on the sheet, whose posts show it.")


def column_key(title: Title) -> str:
    """What the user's choice for a column is filed under."""
    return key_of(title.text) or f"#{title.number}"


def read_columns(
    table: Table, chosen: Mapping[str, Column], campaign: Game | None, waiting: Callable[[], None]
) -> list[Reading]:
    """`chosen` holds the user's choices. One with an empty path takes its name from the header.

    `campaign` is the game of the campaign that the table joins, if any.
    """
    survey = Survey(table, campaign or "both", waiting)
    found: list[Reading] = []
    for index, title in enumerate(attended(survey.titles, waiting)):
        if choice := chosen.get(column_key(title)):
            # Without a prefix such as `Compétence :`.
            name = title.text.partition(":")[2] if headers.declared_column(title.text) else title.text
            column = choice if choice.path else headers.named_column(choice.kind, name or "?")
            found.append(survey.with_shares(Reading(column), index))
        else:
            found.append(_reading(survey, index, found))
    found = list(map(_with_sound_name, found))
    picked = [column_key(title) in chosen for title in survey.titles]
    _find_name(survey, found, picked)
    _settle_twins(survey, found, picked)
    # In a campaign, or a table called `Secrets`, only the user's choice or our export puts prose on a sheet.
    titles = (each for each in (table.worksheet, table.caption) if len(each.split()) <= 3)
    if campaign or any(map(headers.is_secret, titles)):
        prose = (NOTE,) if table.is_ours else (NOTE, fields.NOTES)
        found = [
            each._replace(column=SECRET) if each.column in prose and not is_picked else each
            for is_picked, each in zip(picked, found, strict=True)
        ]
    for index, reading in enumerate(attended(found, waiting)):
        if not campaign and _shows_a_secret(survey, index, reading.column):
            found[index] = reading._replace(doubt=_SHOWN_SECRET, guessed=False)
    for index, reading in enumerate(found[1:]):
        found[index] = found[index]._replace(score_follows=reading.column == fields.SCORE)
    return found


def _reading(survey: Survey, index: int, before: list[Reading]) -> Reading:
    title, cells, meaning = survey.titles[index], survey.cells[index], survey.meanings[index]
    if not title.text:
        return Reading(NOTE, msg("This column has no header, so it goes to the notes.") if cells else None)
    if declared := headers.declared_column(title.text):
        return Reading(declared, strict=True)
    if "/" in title.text and not survey.table.is_ours:
        entries = (tokenise(f"{title.text} {cell}") for cell in cells[:_SAMPLE])
        if any(piece.value for each in entries for piece in slashed_scores(each)):
            is_skill = headers.is_usual_skill(title.text)
            return Reading(fields.SKILLS if is_skill else fields.STAT_LINE, slashed=True)
    numbers = survey.scores(index)
    # In `Arme;Dégâts;Attaque`, the score is still the weapon's.
    listed = [each.column for each in before[-2:] if each.column != fields.DAMAGE]
    follows_list = bool(listed) and listed[-1] in _SCORED_LISTS
    if numbers and follows_list and key_of(title.text) in SCORE_WORDS and not survey.table.is_ours:
        return Reading(fields.SCORE)
    if meaning and numbers and _is_only_a_name(survey, title, meaning, follows_list):
        meaning = None
    if meaning:
        return known_reading(survey, index, meaning)
    if headers.is_secret(title.text) and (
        not numbers or (_hides_a_number(title.text) and not survey.table.is_ours)
    ):
        return Reading(SECRET)
    if title.group == "identity":
        return Reading(headers.named_column("identity", title.text))
    if not cells:
        return Reading(NOTE)
    return score_reading(survey, index, numbers) if numbers else Reading(NOTE, guessed=True)


def _hides_a_number(header: str) -> bool:
    """`Moral (secret)` or `Note du MJ`, as opposed to a skill called `Botte secrète`."""
    words = re.findall(r"\w+", header)
    is_the_mjs = not {"mj", "gm", "dm"}.isdisjoint(map(key_of, words))
    return "(" in header or is_the_mjs or any(map(headers.meaning_of, words[:1]))


def _shows_a_secret(survey: Survey, index: int, column: Column) -> bool:
    """Whether a cell says `(secret)` or `(MJ …)` with no sign of where the secret starts and ends."""
    if survey.table.is_ours or column in (SECRET, fields.IGNORED):
        return False
    shown = "\n".join(cell for cell in survey.cells[index] if not cell.isdigit())
    return bool(UNKNOWN_TO_PLAYERS.search(shown)) or any(map(headers.is_secret, set(_LABEL.findall(shown))))


def _is_only_a_name(survey: Survey, title: Title, meaning: headers.Meaning, follows_list: bool) -> bool:
    """Whether a known word over numbers names a score here: `Jeu`, `Étiquette`, or `Or` among materials."""
    column = meaning.column
    if column == fields.SCORE:
        return not follows_list
    if column in (fields.GAME, fields.SKILLS, fields.WEAPONS, fields.DEFENCE):
        return True
    if column == fields.TAGS and headers.is_usual_skill(title.text) and not survey.table.is_ours:
        return True
    if survey.is_old_export:
        return column != fields.HIT_POINTS and (not meaning.exact or column.kind == "identity")
    if title.group in (*fields.SKILL_KINDS, "action", "armour"):
        return key_of(title.text) in _METALS or (column.kind == "action" != title.group)
    return False


def _find_name(survey: Survey, found: list[Reading], picked: list[bool]) -> None:
    """Without a header for names, the first column of words holds them, if any other holds a score."""
    columns = [reading.column for reading in found]
    has_scores = any(fields.is_numeric(each) or each in _SCORED_LISTS for each in columns)
    if not has_scores or any(each in fields.NAMES for each in columns):
        return
    for index, (column, cells) in enumerate(zip(columns, survey.cells, strict=True)):
        is_free = column in (NOTE, fields.KIND, fields.TAGS, fields.STAT_LINE) or column.kind == "identity"
        is_wordy = 2 * sum(cell[0].isalpha() for cell in cells) > len(survey.table.rows)
        if is_free and is_wordy and not picked[index]:
            doubt = msg("No column is called “Nom”, so the names are taken from this one.")
            found[index] = Reading(NAME, doubt if survey.titles[index].text else None, guessed=True)
            return


def _settle_twins(survey: Survey, found: list[Reading], picked: list[bool]) -> None:
    """Of two columns for one field, the user's choice wins, then the field's own name, then the first."""
    exact = [bool(meaning and meaning.exact) for meaning in survey.meanings]
    winners: dict[Column, int] = {}
    for index in sorted(range(len(found)), key=lambda at: (not picked[at], not exact[at])):
        column = found[index].column
        if column in headers.REPEATABLE or column.kind not in ("field", "part") or not survey.cells[index]:
            continue
        first = winners.setdefault(column, index)
        if first != index and found[first].strict and found[index].strict and column != NAME:
            found[index] = Reading(fields.IGNORED, problem=msg("This column is given twice."))
        elif first != index:
            doubt = msg(
                "“{other}” already gives this, so it goes to the notes.", other=survey.titles[first].text
            )
            found[index] = Reading(NOTE, doubt if survey.titles[first].text else None)


def _with_sound_name(reading: Reading) -> Reading:
    path = reading.column.path
    if not 0 < len(path) <= MAX_SKILL_DEPTH or not all(0 < len(name) <= MAX_NAME for name in path):
        return Reading(NOTE, msg("This header cannot be a skill's name, so the column goes to the notes."))
    return reading
