"""The rows of tables read into characters, where several rows may make one."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.entries import column_of_score
from ls_sheet.importing.building.filling import put_cell
from ls_sheet.importing.grammar.cells import game_in, games_of, is_mistake
from ls_sheet.importing.grammar.pieces import Score, in_the_notes, not_understood
from ls_sheet.importing.grammar.secrets import without_secrets
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import declared_column
from ls_sheet.importing.lexicon.phrases import is_nothing
from ls_sheet.importing.lexicon.vocabulary import DITTO
from ls_sheet.importing.sources.opening import NOTHING_FOUND
from ls_sheet.importing.tables.columns import column_key
from ls_sheet.importing.tables.grid import Row, Table, Title, column_letters, left_out, within
from ls_sheet.importing.tables.sections import is_sum
from ls_sheet.importing.tables.survey import Reading
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.games import Game
from ls_sheet.text import fold, shorten

# Their cells belong together by their order, so an empty one counts.
_PAIRED = (fields.WEAPONS, fields.DAMAGE, fields.SCORE)
_UNNAMED_SHEET = re.compile(r"(?:feuille?|sheet|tableau|table|pnjs?|npcs?)?\s*\d*")


class ReadTable(NamedTuple):
    table: Table
    readings: list[Reading]


class RowReader:
    """`read` fills `drafts`, each with its place, and `problems`. It adds its doubts to `warnings`."""

    def __init__(
        self,
        tables: Sequence[ReadTable],
        campaign: Game | None,
        warnings: list[Message],
        progress: Callable[[int, int], None],
    ) -> None:
        self._campaign = campaign
        self.drafts: list[tuple[Draft, Message]] = []
        self.problems: list[Message] = []
        self._tables, self._warnings, self._progress = tables, warnings, progress
        # The characters of earlier tables, to which a later one may add other columns.
        self._earlier: dict[str, Draft] = {}
        # Those to which `Aude;Arc;9` may add a score, in a table of one score a row.
        self._by_score: dict[str, Draft] = {}
        # The character of the last row with a name, unless that row is in error.
        self._above: Draft | None = None
        # The places of the table's columns, in the order in which they are read.
        self._order: list[int] = []
        # The games that the table's columns point to.
        self._games: set[Game] = set()
        self._said: set[tuple[object, ...]] = set()
        self._guesses: dict[str, dict[str, None]] = {"skill": {}, "part": {}}
        self._steps = 2 * sum(len(each.table.rows) for each in tables)
        self._done = 0

    def read(self) -> None:
        for table, readings in self._tables:
            count = len(self.drafts)
            self._read_table(table, readings)
            self._earlier |= {fold(draft.name()): draft for draft, _ in self.drafts[count:]}

    def guesses(self) -> Iterator[Message]:
        """What became of the headers that we don't know."""
        if skills := tuple(self._guesses["skill"]):
            yield msg("Not known, and read as skills: {names}.", names=skills)
        if notes := tuple(self._guesses["part"]):
            yield msg("The sheet has no field for these, so they go to the notes: {names}.", names=notes)

    def step(self) -> None:
        """Each row is two steps: it is read, then its character is made."""
        self._done += 1
        self._progress(self._done, self._steps)

    def _read_table(self, table: Table, readings: Sequence[Reading]) -> None:
        for index, (title, reading) in enumerate(zip(table.titles, readings, strict=True)):
            place = table.place(table.header_number, index)
            if reading.problem:
                self.problems.append(located(place, reading.problem))
            elif reading.doubt:
                self._warnings.append(located(place, reading.doubt))
            elif reading.guessed and reading.column != fields.NAME:
                self._guesses["part" if reading.column.kind == "part" else "skill"][shorten(title.text)] = (
                    None
                )
        if not any(reading.column in (fields.NAME, fields.FIRST_NAME) for reading in readings):
            self.problems.append(within(table.worksheet, NOTHING_FOUND))
            return
        tags, self._above = self._tags_of(table), None
        self._games = games_of(each.column for each in readings)
        # A specialisation waits for its parent, unless the table is ours, where it follows one of two namesakes.
        depths = [0 if table.is_ours else _depth(each.column) for each in readings]
        self._order = sorted(range(len(readings)), key=depths.__getitem__)
        for row in table.rows:
            self.step()
            self._read_row(table, readings, row, tags)

    def _tags_of(self, table: Table) -> list[str]:
        """Among several tables, its worksheet and its title tell one's characters from the others."""
        tables = [each.table for each in self._tables[:100]]
        titles = [table.worksheet] if len({each.worksheet for each in tables}) > 1 else []
        if table.caption:
            is_tag = len(tables) > 1 and len(table.caption) <= 60
            titles += [table.caption.strip(" :")] if is_tag else []
            tagging = msg(
                "“{text}” is read as a title, and tags the characters under it.", text=shorten(table.caption)
            )
            self._warnings.append(
                within(table.worksheet, tagging if is_tag else left_out(Row(0, [table.caption])))
            )
        return [title for title in titles if not _UNNAMED_SHEET.fullmatch(fold(title))]

    def _read_row(self, table: Table, readings: Sequence[Reading], row: Row, tags: list[str]) -> None:
        above, self._above = self._above, None
        cells = [
            (index, cell) for index, cell in enumerate(row.cells) if cell and (cell.strip() or table.is_ours)
        ]
        if stray := next((each for each in cells if each[0] >= len(readings) and each[1].strip()), None):
            place = msg("Line {line}, column {column}", line=row.number, column=column_letters(stray[0]))
            problem = msg("“{text}” is in a column that has no header.", text=shorten(stray[1]))
            self.problems.append(located(place, problem))
            return
        cells = [each for each in cells if each[0] < len(readings)]
        stated = next((game_in(cell) for index, cell in cells if readings[index].column == fields.GAME), None)
        draft = Draft(self._campaign, stated, self._games)
        if stated in ("lights_and_shadows", "other_actions") and not table.is_ours:
            readings = [_in_game(*each, draft) for each in zip(table.titles, readings, strict=True)]
        names = [each for each in cells if readings[each[0]].column in (fields.NAME, fields.FIRST_NAME)]
        self._fill(draft, table, readings, row, names)
        cells = [each for each in cells if each not in names and (table.is_ours or not is_nothing(each[1]))]
        columns = {readings[index].column for index, cell in cells if not is_nothing(cell)}
        if not draft.name():
            self._above = above
            self._read_nameless(table, readings, row, cells)
            return
        earlier = self._earlier.get(fold(draft.name()))
        is_by_score = any(each.column == fields.SCORE for each in readings)
        has_one_score = is_by_score and columns and set(filter(fields.is_numeric, columns)) <= {fields.SCORE}
        if earlier and columns and not any(map(fields.is_numeric, columns & earlier.given - {fields.SCORE})):
            joined = msg(
                "“{name}” is in an earlier table too, and gets the columns of both.", name=draft.name()
            )
            self._warnings.append(located(table.place(row.number), joined))
            self._fill(earlier, table, readings, row, cells)
            self._above = earlier
        elif has_one_score and (same := self._by_score.get(fold(draft.name()))):
            joined = msg("“{name}” has several rows, which make one character.", name=shorten(draft.name()))
            if (key := (id(same), joined.template)) not in self._said:
                self._said.add(key)
                self._warnings.append(located(table.place(row.number), joined))
            self._fill(same, table, readings, row, cells)
            self._above = same
        elif self._fill(draft, table, readings, row, cells):
            draft.tag(*dict.fromkeys(tag[:MAX_NAME] for tag in (*tags, row.section) if tag))
            self.drafts.append((draft, table.place(row.number)))
            self._above = draft
            if is_by_score:
                self._by_score[fold(draft.name())] = draft
            if not cells and len(readings) > 1:
                bare = msg("“{name}” has no score, and is imported all the same.", name=shorten(draft.name()))
                self._warnings.append(located(table.place(row.number), bare))

    def _read_nameless(
        self, table: Table, readings: Sequence[Reading], row: Row, cells: list[tuple[int, str]]
    ) -> None:
        """A second weapon or more notes belong to the row above. Scores without a name are a mistake."""
        above = self._above
        told = [
            (readings[index].column, cell)
            for index, cell in cells
            if not is_nothing(cell) and cell.strip() != "0"
        ]
        has_scores = any(fields.is_numeric(column) and column != fields.SCORE for column, _ in told)
        if has_scores and not is_sum(
            table, row, [at for at, each in enumerate(readings) if fields.is_numeric(each.column)]
        ):
            index = next(
                at for at, each in enumerate(readings) if each.column in (fields.NAME, fields.FIRST_NAME)
            )
            self.problems.append(located(table.place(row.number, index), msg("A value is required.")))
            self._above = None
        elif above and not has_scores and any(not cell.strip().isdigit() for _, cell in told):
            joined = msg("This row has no name, and is added to “{name}”.", name=shorten(above.name()))
            self._warnings.append(located(table.place(row.number), joined))
            self._fill(above, table, readings, row, cells)
        else:
            self._warnings.append(located(table.place(row.number), left_out(row)))

    def _fill(
        self, draft: Draft, table: Table, readings: Sequence[Reading], row: Row, cells: list[tuple[int, str]]
    ) -> bool:
        """False when a cell is a mistake that the user must mend."""
        count, filled, draft.is_ours = len(self.problems), dict(cells), table.is_ours
        for index in self._order:
            title, reading, cell = table.titles[index].text, readings[index], filled.get(index, "")
            if not cell and reading.column not in _PAIRED:
                continue
            is_public = not table.is_ours and reading.column not in (fields.SECRET, fields.IGNORED)
            if is_public:
                cell, secrets = without_secrets(cell)
                for secret in secrets:
                    draft.write(fields.SECRET, secret.text, secret.label)
            try:
                if is_public and cell.strip().lower() in DITTO:
                    raise UserError(not_understood(cell.strip()))
                doubts = put_cell(draft, title, reading, cell)
            except UserError as error:
                if reading.strict and is_mistake(reading.column, cell.strip()):
                    self.problems.append(located(table.place(row.number, index), error.problems[0]))
                    continue
                draft.note(title, cell.strip())
                doubts = [in_the_notes(error.problems[0])]
            for doubt in doubts:
                # A doubt that quotes nothing is about the whole column, and is said once.
                if (
                    doubt.values
                    or (key := (column_key(table.titles[index]), doubt.template)) not in self._said
                ):
                    self._warnings.append(located(table.place(row.number, index), doubt))
                    self._said |= set() if doubt.values else {key}
        return len(self.problems) == count


def _in_game(title: Title, reading: Reading, draft: Draft) -> Reading:
    """Where each row states its game, Tir or Escalade is a skill in one row and an action skill in the next."""
    column = reading.column
    if len(column.path) > 1 or not (column.kind in ("skill", "action") or column == fields.ATHLETICS):
        return reading
    if declared_column(title.text):
        return reading
    name = column.path[0] if column.kind == "skill" else title.text
    return reading._replace(column=column_of_score(draft, Score((name,), None, fields.SKILLS)))


def _depth(column: Column) -> int:
    return len(column.path) - 1 if column.kind in fields.SKILL_KINDS else 0
