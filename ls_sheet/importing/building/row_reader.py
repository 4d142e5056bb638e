"""The rows of tables read into characters, where several rows may make one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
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
_Cells = dict[int, str]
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
        # The table being read, and the games that its columns point to.
        self._table: Table
        self._games: set[Game] = set()
        # The readings of the row's cells, the order in which they are read, and those that hold the name.
        self._readings: Sequence[Reading] = ()
        self._order: list[int] = []
        self._names: list[int] = []
        self._said: set[tuple[object, ...]] = set()
        # The unknown headers that were read as skills, and those that go to the notes.
        self._guesses: tuple[dict[str, None], ...] = ({}, {})
        self._steps = 2 * sum(len(each.table.rows) for each in tables)
        self._done = 0

    def read(self) -> None:
        for table, readings in self._tables:
            count = len(self.drafts)
            self._read_table(table, readings)
            self._earlier |= {fold(draft.name()): draft for draft, _ in self.drafts[count:]}

    def guesses(self, other_skills: Iterable[str]) -> Iterator[Message]:
        """What became of the headers that we don't know. `other_skills` are those guessed outside the tables."""
        if skills := tuple(self._guesses[0] | dict.fromkeys(other_skills)):
            yield msg("Not known, and read as skills: {names}.", names=skills)
        if notes := tuple(self._guesses[1]):
            yield msg("The sheet has no field for these, so they go to the notes: {names}.", names=notes)

    def step(self) -> None:
        """Each row is two steps: it is read, then its character is made."""
        self._done += 1
        self._progress(self._done, self._steps)

    def _warn(self, place: Message, doubt: Message, once_for: object = None) -> None:
        if once_for is None or (once_for, doubt.template) not in self._said:
            self._said.add((once_for, doubt.template))
            self._warnings.append(located(place, doubt))

    def _read_table(self, table: Table, readings: Sequence[Reading]) -> None:
        for index, (title, reading) in enumerate(zip(table.titles, readings, strict=True)):
            place = table.place(table.header_number, index)
            if reading.problem:
                self.problems.append(located(place, reading.problem))
            elif reading.doubt:
                self._warn(place, reading.doubt)
            elif reading.guessed and reading.column != fields.NAME:
                self._guesses[reading.column.kind == "part"][shorten(title.text)] = None
        self._names = [at for at, each in enumerate(readings) if each.column in fields.NAMES]
        if not self._names:
            self.problems.append(within(table.worksheet, NOTHING_FOUND))
            return
        tags, self._table, self._above = self._tags_of(table), table, None
        self._games = games_of(each.column for each in readings)
        # A specialisation waits for its parent, unless the table is ours, where it follows one of two namesakes.
        depths = [0 if table.is_ours else _depth(each.column) for each in readings]
        self._order = sorted(range(len(readings)), key=depths.__getitem__)
        for row in table.rows:
            self.step()
            self._read_row(row, readings, tags)

    def _tags_of(self, table: Table) -> list[str]:
        """Among several tables, its worksheet and its title tell one's characters from the others."""
        tables = [each.table for each in self._tables[:100]]
        titles = [table.worksheet] if len({each.worksheet for each in tables}) > 1 else []
        if table.caption:
            is_tag = len(tables) > 1 and len(table.caption) <= 60
            titles += [table.caption.strip(" :")] if is_tag else []
            text = shorten(table.caption)
            said = msg("“{text}” is read as a title, and tags the characters under it.", text=text)
            self._warnings.append(
                within(table.worksheet, said if is_tag else left_out(Row(0, [table.caption])))
            )
        return [title for title in titles if not _UNNAMED_SHEET.fullmatch(fold(title))]

    def _read_row(self, row: Row, readings: Sequence[Reading], tags: list[str]) -> None:
        table, above, self._above = self._table, self._above, None
        for at, cell in enumerate(row.cells[len(readings) :], len(readings)):
            if cell.strip():
                place = msg("Line {line}, column {column}", line=row.number, column=column_letters(at))
                problem = msg("“{text}” is in a column that has no header.", text=shorten(cell))
                self.problems.append(located(place, problem))
                return
        cells = {at: cell for at, cell in enumerate(row.cells[: len(readings)]) if cell}
        games = (game_in(cell) for at, cell in cells.items() if readings[at].column == fields.GAME)
        stated = next(games, None)
        draft, self._readings = Draft(self._campaign, stated, self._games), readings
        if stated in ("lights_and_shadows", "other_actions") and not table.is_ours:
            self._readings = [_in_game(*each, draft) for each in zip(table.titles, readings, strict=True)]
        self._fill(draft, row, {at: cells.pop(at) for at in self._names if at in cells})
        cells = {at: cell for at, cell in cells.items() if table.is_ours or not is_nothing(cell)}
        if not draft.name():
            self._read_nameless(row, cells, above)
            return
        columns = {self._readings[at].column for at, cell in cells.items() if not is_nothing(cell)}
        name, place = draft.name(), table.place(row.number)
        earlier, same = self._earlier.get(fold(name)), self._by_score.get(fold(name))
        is_by_score = any(each.column == fields.SCORE for each in readings)
        scores = set(filter(fields.is_numeric, columns)) - {fields.SCORE}
        if earlier and columns and scores.isdisjoint(earlier.given):
            joined = msg("“{name}” is in an earlier table too, and gets the columns of both.", name=name)
            self._join(earlier, joined, row, cells)
        elif same and is_by_score and columns and not scores:
            joined = msg("“{name}” has several rows, which make one character.", name=shorten(name))
            self._join(same, joined, row, cells, once=True)
        elif self._fill(draft, row, cells):
            draft.tag(*dict.fromkeys(tag[:MAX_NAME] for tag in (*tags, row.section) if tag))
            self.drafts.append((draft, place))
            self._above = draft
            if is_by_score:
                self._by_score[fold(name)] = draft
            if not cells and len(readings) > 1:
                bare = msg("“{name}” has no score, and is imported all the same.", name=shorten(name))
                self._warn(place, bare)

    def _join(self, draft: Draft, said: Message, row: Row, cells: _Cells, *, once: bool = False) -> None:
        """The row adds to a character that is there already."""
        self._warn(self._table.place(row.number), said, draft if once else None)
        self._fill(draft, row, cells)
        self._above = draft

    def _read_nameless(self, row: Row, cells: _Cells, above: Draft | None) -> None:
        """A second weapon or more notes belong to the row `above`. Scores without a name are a mistake."""
        numeric = [at for at, each in enumerate(self._readings) if fields.is_numeric(each.column)]
        told = {
            at: cell.strip() for at, cell in cells.items() if not is_nothing(cell) and cell.strip() != "0"
        }
        has_scores = any(at in told and self._readings[at].column != fields.SCORE for at in numeric)
        if has_scores and not is_sum(self._table, row, numeric):
            place = self._table.place(row.number, self._names[0])
            self.problems.append(located(place, msg("A value is required.")))
        elif above and not has_scores and not all(map(str.isdigit, told.values())):
            joined = msg("This row has no name, and is added to “{name}”.", name=shorten(above.name()))
            self._join(above, joined, row, cells)
        else:
            self._warn(self._table.place(row.number), left_out(row))
            self._above = above

    def _fill(self, draft: Draft, row: Row, cells: _Cells) -> bool:
        """False when a cell is a mistake that the user must mend."""
        table, readings, count = self._table, self._readings, len(self.problems)
        draft.is_ours = table.is_ours
        for index in (at for at in self._order if at in cells or readings[at].column in _PAIRED):
            title, reading, cell = table.titles[index].text, readings[index], cells.get(index, "")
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
                # A doubt that quotes nothing is about the whole column.
                once_for = None if doubt.values else column_key(table.titles[index])
                self._warn(table.place(row.number, index), doubt, once_for)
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
