"""What each column of a table becomes, judged from its header, its cells and its neighbours."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from ls_sheet.importing import fields
from ls_sheet.importing.cells import PERCENTAGES, SHARE, game_in, is_number_for, takes_unit
from ls_sheet.importing.fields import NAME, NOTE, SECRET, Column
from ls_sheet.importing.headers import (
    MEASURE,
    REPEATABLE,
    Meaning,
    declared_column,
    is_secret,
    is_usual_skill,
    meaning_of,
    named_column,
)
from ls_sheet.importing.phrases import Number, is_nothing, key_of, keys, number_in, without_last_brackets
from ls_sheet.importing.skill_lists import skill_path
from ls_sheet.importing.tables import Table, Title
from ls_sheet.importing.vocabulary import FACT_WORDS
from ls_sheet.messages import Message, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.character import MAX_SKILL_DEPTH
from ls_sheet.rules.games import Game
from ls_sheet.text import near_match, tidy_name

_SHORT_LABELS = ("Moral", "Bvit", "Bagi", "Bintel", "Bendurance", "Athlétisme", "Fatigue")
# These have an everyday meaning too, so text under them is no mistake.
_EVERYDAY = keys(
    "taille, vitesse, vue, pouvoir, santé, health, fatigue, portée, armure, armures, armour, armor"
)
_OTHER_CHARACTERISTICS = {key_of(name): name for name in fields.OTHER_CHARACTERISTICS}
_HIGHEST_SCORE, _HIGHEST_BONUS, _D20 = 150, 5, 20
_AS_A_BONUS = msg("This is read as a bonus of Autres actions, not as a skill.")
_SIZE = Column("characteristic", ("Taille",))


class Reading(NamedTuple):
    """A wrong cell of a `strict` column blocks its row. Elsewhere it goes to the notes, with a warning.

    `guessed` marks a header that we don't know. With `shares`, a spreadsheet's 0.75 stands for 75 %.
    """

    column: Column
    doubt: Message | None = None
    strict: bool = False
    guessed: bool = False
    shares: bool = False
    score_follows: bool = False
    problem: Message | None = None


def column_key(title: Title) -> str:
    """What the user's choice for a column is filed under."""
    return key_of(title.text) or f"#{title.number}"


def read_columns(table: Table, chosen: Mapping[str, Column]) -> list[Reading]:
    """`chosen` holds the user's choices. One with an empty path takes its name from the header."""
    return _Judge(table).readings(chosen)


class _Judge:
    def __init__(self, table: Table) -> None:
        self._table, self._titles = table, table.titles
        self._cells: list[list[str]] = [[] for _ in table.titles]
        for row in table.rows:
            for cells, cell in zip(self._cells, row.cells, strict=False):
                if cell and not is_nothing(cell):
                    cells.append(cell.strip())
        self._meanings = [meaning_of(title.text) for title in table.titles]
        self._known = {meaning.column for meaning in self._meanings if meaning}
        self._keys = {key_of(title.text) for title in table.titles}
        # The first release knew fewer headers, and wrote a skill called `Niveau` or `Or` as it is.
        self._is_old_export = table.is_ours and not any(
            meaning and meaning.column == fields.GAME and cells and game_in(cells[0])
            for meaning, cells in zip(self._meanings, self._cells, strict=True)
        )

    def readings(self, chosen: Mapping[str, Column]) -> list[Reading]:
        found: list[Reading] = []
        for index, title in enumerate(self._titles):
            if choice := chosen.get(column_key(title)):
                column = choice if choice.path else named_column(choice.kind, _bare(title.text) or "?")
                found.append(self._with_shares(Reading(column), index))
            else:
                found.append(Reading(title.column) if title.column else self._reading(index, found))
        picked = [column_key(title) in chosen for title in self._titles]
        if not self._table.is_block:
            self._find_name(found, picked)
        self._settle_twins(found, picked)
        if self._is_for_the_mj():
            found = [
                Reading(SECRET) if each.column in (NOTE, fields.NOTES) and not is_picked else each
                for is_picked, each in zip(picked, found, strict=True)
            ]
        for index, reading in enumerate(found[1:]):
            found[index] = found[index]._replace(score_follows=reading.column == fields.SCORE)
        return list(map(_with_sound_name, found))

    def _is_for_the_mj(self) -> bool:
        """A worksheet or a table called `Secrets` or `Notes MJ`."""
        return any(
            is_secret(text) and len(text.split()) <= 3
            for text in (self._table.worksheet, self._table.caption)
        )

    def _reading(self, index: int, before: list[Reading]) -> Reading:
        title, cells, meaning = self._titles[index], self._cells[index], self._meanings[index]
        if not title.text:
            return Reading(
                NOTE, msg("This column has no header, so it goes to the notes.") if cells else None
            )
        if declared := declared_column(title.text):
            return Reading(declared, strict=not self._table.is_block)
        numbers = self._scores(index)
        if meaning and numbers and self._is_only_a_name(title, meaning, before):
            meaning = None
        if meaning:
            return self._known_reading(index, meaning)
        if is_secret(title.text) and not numbers:
            return Reading(SECRET)
        if title.group == "identity":
            return Reading(named_column("identity", title.text))
        if not cells:
            return Reading(NOTE)
        return self._score_reading(index, numbers) if numbers else Reading(NOTE, guessed=True)

    def _scores(self, index: int) -> list[Number]:
        """The column's numbers, if at least half of its cells look like scores."""
        title, cells = self._titles[index], self._cells[index]
        is_skill = bool(title.group) or is_usual_skill(title.text)
        numbers = [
            number
            for number in map(number_in, cells)
            if number
            and takes_unit(Column("skill", ()), number.unit)
            and (is_skill or not number.remark[:1].isalpha())
            and (is_skill or number.maximum in (None, _D20) or "/" in title.text)
        ]
        return numbers if is_skill or 2 * len(numbers) >= len(cells) else []

    def _is_only_a_name(self, title: Title, meaning: Meaning, before: list[Reading]) -> bool:
        """Whether a known word over numbers names a score here: `Jeu`, `Attaque`, or `Or` among materials."""
        column = meaning.column
        if column == fields.SCORE or key_of(title.text) in ("attaque", "attack", "niveau", "niv"):
            follows_list = bool(before) and before[-1].column in (fields.WEAPONS, fields.SKILLS)
            if follows_list:
                return False
            if column != NOTE:
                return True
        if column in (fields.GAME, fields.SKILLS, fields.WEAPONS):
            return True
        if self._is_old_export:
            return column != fields.HIT_POINTS and (not meaning.exact or column.kind == "identity")
        if title.group in (*fields.SKILL_KINDS, "action", "armour"):
            return column.kind == "counter" or (column.kind == "action" != title.group)
        return False

    def _known_reading(self, index: int, meaning: Meaning) -> Reading:
        title, cells, column = self._titles[index], self._cells[index], meaning.column
        if (
            index
            and (previous := self._meanings[index - 1])
            and previous.column in (fields.WEAPONS, fields.SKILLS)
        ):
            is_score = (
                key_of(title.text) in ("attaque", "attack", "niveau", "niv") and not self._table.is_block
            )
            column = fields.SCORE if is_score and self._scores(index) else column
        if column == fields.HIT_POINTS and "max" not in key_of(title.text) and self._has_maximum():
            column = fields.HIT_POINTS_LEFT
        strict = meaning.exact and column != fields.HIT_POINTS and not self._table.is_block
        if not fields.is_numeric(column) or not cells:
            is_unsaid = column == NOTE and bool(cells) and not self._table.is_block
            return Reading(column, strict=strict and column in (NAME, fields.WATER), guessed=is_unsaid)
        if self._table.is_ours:
            return Reading(column, strict=strict)
        if column in fields.VALUES and title.group is None and (criterion := self._criterion(index, column)):
            return criterion
        strict = strict and key_of(title.text) not in _EVERYDAY
        fitting = sum(is_number_for(column, cell) for cell in cells)
        values = [number.value for cell in cells if (number := number_in(cell))]
        if not takes_unit(column, meaning.unit) or (
            2 * fitting < len(cells) and (len(cells) > 1 or not strict)
        ):
            return Reading(NOTE, msg("These are not scores that a sheet can hold, so they go to the notes."))
        if column == _SIZE and min(values) > 100:
            return Reading(NOTE, msg("This looks like a height, not a score, so it goes to the notes."))
        if column.kind == "action" or column == fields.ATHLETICS:
            return self._action_reading(index, Reading(column, strict=strict), values)
        reading = self._with_shares(Reading(column, strict=strict), index)
        if column == fields.MORAL and not reading.shares and values and max(values) <= _D20:
            return reading._replace(doubt=msg("Moral is out of 100, and these values are low."))
        if column.kind == "characteristic" and all(cell[0] in "+-−" for cell in cells):
            return reading._replace(doubt=msg("These look like bonuses, and are read as a characteristic."))
        if key_of(title.text) == "vit":
            return reading._replace(doubt=msg("This is read as Vitesse, not as hit points."))
        return reading

    def _has_maximum(self) -> bool:
        return any(
            meaning and meaning.column == fields.HIT_POINTS and "max" in key_of(title.text)
            for title, meaning in zip(self._titles, self._meanings, strict=True)
        )

    def _with_shares(self, reading: Reading, index: int) -> Reading:
        if reading.column == fields.MORAL and any(map(SHARE.fullmatch, self._cells[index])):
            return reading._replace(
                shares=True, doubt=msg("Values up to 1 are read as percentages: 0.75 is 75.")
            )
        return reading

    def _criterion(self, index: int, column: Column) -> Reading | None:
        """In other games, Santé is hit points, Armure is protection and Portée is a weapon's range."""
        key, cells = key_of(self._titles[index].text), self._cells[index]
        numbers = [number for cell in cells if (number := number_in(cell))]
        is_among_criteria = len(self._known.intersection((*fields.VALUES, *fields.STEPS))) > 2 or (
            fields.FATIGUE in self._known
        )
        if key in ("armure", "armour", "armor") and (not is_among_criteria or 2 * len(numbers) < len(cells)):
            doubt = msg("This is read as protection against damage, not as the Armures criterion.")
            return Reading(fields.PROTECTION, doubt if numbers else None)
        if key == "portee" and not is_among_criteria:
            return Reading(
                NOTE, msg("This looks like a range, not the Portées criterion, so it goes to the notes.")
            )
        if key in ("sante", "health") and fields.HIT_POINTS not in self._known:
            if any(number.maximum for number in numbers):
                return Reading(
                    fields.HIT_POINTS, msg("This is read as hit points: those left, then the most.")
                )
            if any(number.value for number in numbers) and not is_among_criteria:
                doubt = msg("This is read as wounds taken. If it means hit points, call the column “PV”.")
                return Reading(column, doubt)
        return None

    def _action_reading(self, index: int, reading: Reading, values: list[int]) -> Reading:
        """Escalade is a bonus in one game and a skill in the other."""
        title = self._titles[index]
        is_signed = any(cell[0] == "+" for cell in self._cells[index])
        if title.group == "action" or is_signed or max(values, default=0) <= _HIGHEST_BONUS:
            return reading
        if self._games() == {"lights_and_shadows"}:
            doubt = msg("This is read as a Lights and Shadows skill, not as a bonus of Autres actions.")
            return Reading(named_column("skill", title.text), doubt)
        return reading._replace(doubt=_AS_A_BONUS)

    def _games(self) -> set[Game]:
        """Those that the table's other headers point to."""
        games: set[Game] = set()
        for column in self._known:
            if column.kind == "characteristic" or column.path[0] == "bonuses":
                games.add("other_actions" if column.kind == "field" else "lights_and_shadows")
        return games

    def _score_reading(self, index: int, numbers: list[Number]) -> Reading:
        title, is_ours = self._titles[index], self._table.is_ours
        name, inside = without_last_brackets(title.text)
        measure = MEASURE.fullmatch(inside[0]) if len(inside) == 1 and name and not is_ours else None
        if measure and not takes_unit(Column("skill", ()), measure[1].lower()):
            return Reading(NOTE, guessed=True)
        text = name if measure else title.text
        if title.group and title.group != "skill":
            return Reading(named_column(title.group, text))
        if self._is_old_export:
            return Reading(named_column("skill", text))
        column = Column("skill", skill_path(text))
        if is_ours:
            return Reading(column)
        if key_of(text) in _OTHER_CHARACTERISTICS and len(self._keys & _OTHER_CHARACTERISTICS.keys()) > 1:
            return Reading(Column("characteristic", (_OTHER_CHARACTERISTICS[key_of(text)],)))
        if len(inside) == 1 and inside[0] and name and not measure and key_of(name) in self._keys:
            return Reading(Column("skill", (*skill_path(name), tidy_name(inside[0]))))
        is_usual = bool(title.group) or is_usual_skill(text)
        if not is_usual and max(abs(number.value) for number in numbers) > _HIGHEST_SCORE:
            return Reading(NOTE, msg("These numbers are too large for a skill, so they go to the notes."))
        if not is_usual and not FACT_WORDS.isdisjoint(re.findall(r"[a-z]+", text.lower())):
            return Reading(NOTE, guessed=True)
        if "%" in title.text:
            return Reading(column, PERCENTAGES)
        if "/" in text and (doubt := self._slash_doubt(column, numbers)):
            return Reading(column, doubt)
        if not is_usual and (match := near_match(text, _SHORT_LABELS, 0.85)):
            return Reading(
                column, msg("This column is read as a skill. Did you mean “{match}”?", match=match)
            )
        is_bonus = len(column.path) == 1 and all(number.signed for number in numbers)
        if is_bonus and not self._table.is_block and self._games() == {"other_actions"}:
            return Reading(named_column("action", text), _AS_A_BONUS)
        if self._table.is_block and self._cells[index][0][0] == "+" and len(column.path) == 1:
            column = named_column("action", text)
        return Reading(column, guessed=not is_usual and len(column.path) < 2)

    def _slash_doubt(self, column: Column, numbers: list[Number]) -> Message | None:
        if any(number.maximum not in (None, _D20) for number in numbers):
            return None
        if len(column.path) == 1:
            return msg("This is read as one skill, not as a skill and its specialisation.")
        if column.path and key_of(column.path[0]) not in self._keys:
            name, parent = column.path[-1], column.path[0]
            return msg("“{name}” is read as a specialisation of “{parent}”, at 0.", name=name, parent=parent)
        return None

    def _find_name(self, found: list[Reading], picked: list[bool]) -> None:
        """Without a header for names, the first column of words holds them."""
        if any(reading.column in (NAME, fields.FIRST_NAME) for reading in found):
            return
        for index, (reading, cells) in enumerate(zip(found, self._cells, strict=True)):
            is_free = (
                reading.column in (NOTE, fields.KIND, fields.TAGS, fields.STAT_LINE)
                or reading.column.kind == "identity"
            )
            is_wordy = 2 * sum(cell[0].isalpha() for cell in cells) > len(self._table.rows)
            if is_free and is_wordy and not picked[index]:
                doubt = msg("No column is called “Nom”, so the names are taken from this one.")
                found[index] = Reading(NAME, doubt if self._titles[index].text else None, guessed=True)
                return

    def _settle_twins(self, found: list[Reading], picked: list[bool]) -> None:
        """Of two columns for one field, the user's choice wins, then the field's own name, then the first."""
        exact = [bool(meaning and meaning.exact) for meaning in self._meanings]
        winners: dict[Column, int] = {}
        for index in sorted(range(len(found)), key=lambda at: (not picked[at], not exact[at])):
            column = found[index].column
            if column in REPEATABLE or column.kind not in ("field", "part") or not self._cells[index]:
                continue
            first = winners.setdefault(column, index)
            if first != index and found[first].strict and found[index].strict and column != NAME:
                found[index] = Reading(fields.IGNORED, problem=msg("This column is given twice."))
            elif first != index:
                doubt = msg(
                    "“{other}” already gives this, so it goes to the notes.", other=self._titles[first].text
                )
                found[index] = Reading(NOTE, doubt if self._titles[first].text else None)


def _bare(header: str) -> str:
    """Without a prefix such as `Compétence :`."""
    return header.partition(":")[2] if declared_column(header) else header


def _with_sound_name(reading: Reading) -> Reading:
    path = reading.column.path
    if not 0 < len(path) <= MAX_SKILL_DEPTH or not all(0 < len(name) <= MAX_NAME for name in path):
        return Reading(NOTE, msg("This header cannot be a skill's name, so the column goes to the notes."))
    return reading
