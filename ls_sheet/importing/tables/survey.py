"""A table seen column by column, and the reading that a column can be given."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from ls_sheet.importing.grammar.cells import SHARE, game_in, games_of, takes_unit
from ls_sheet.importing.grammar.numbers import Number, number_in
from ls_sheet.importing.grammar.secrets import without_secrets
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.headers import is_usual_skill, meaning_of
from ls_sheet.importing.lexicon.phrases import is_nothing, key_of
from ls_sheet.importing.tables.grid import Table, attended
from ls_sheet.messages import Message, msg
from ls_sheet.rules.games import Game

D20 = 20


class Reading(NamedTuple):
    """What a column becomes, with any doubt about that.

    A wrong cell of a `strict` column blocks its row. Elsewhere it goes to the notes, with a warning.
    `guessed` marks a header that we don't know. With `shares`, a spreadsheet's 0.75 stands for 75 %.
    A `slashed` header names several scores, as `FOR/CON` does.
    """

    column: Column
    doubt: Message | None = None
    strict: bool = False
    guessed: bool = False
    shares: bool = False
    score_follows: bool = False
    slashed: bool = False
    problem: Message | None = None


class Survey:
    """A table by columns: the filled `cells` of each, less their secrets, and the meaning of its header.

    `known` holds the fields that any header names, and `keys` the key of every header.
    """

    def __init__(self, table: Table, game: Game, waiting: Callable[[], None]) -> None:
        self.table, self.titles = table, table.titles
        self.cells: list[list[str]] = [[] for _ in table.titles]

        # Most cells of a large table are the same few numbers.
        @cache
        def shown(cell: str) -> str:
            text = (cell if table.is_ours else without_secrets(cell)[0]).strip()
            return "" if is_nothing(text) else text

        for row in attended(table.rows, waiting):
            for cells, text in zip(self.cells, map(shown, row.cells), strict=False):
                if text:
                    cells.append(text)
        self.meanings = [meaning_of(title.text) for title in attended(table.titles, waiting)]
        self.known = {meaning.column for meaning in self.meanings if meaning}
        # With a column for the game, each row may have its own.
        self._game = "both" if fields.GAME in self.known else game
        self.keys = {key_of(title.text) for title in table.titles}
        # The first release knew fewer headers, and wrote a skill called `Niveau` or `Or` as it is.
        self.is_old_export = table.is_ours and not any(
            meaning and meaning.column == fields.GAME and cells and game_in(cells[0])
            for meaning, cells in zip(self.meanings, self.cells, strict=True)
        )

    def scores(self, index: int) -> list[Number]:
        """The column's numbers, if at least half of its cells look like scores."""
        title, cells = self.titles[index], self.cells[index]
        is_skill = bool(title.group) or is_usual_skill(title.text)
        fitting = {
            cell: number
            for cell in set(cells)
            if (number := number_in(cell))
            and takes_unit(Column("skill", ()), number.unit)
            and (is_skill or not number.remark[:1].isalpha())
            and (is_skill or number.maximum in (None, D20))
        }
        numbers = [fitting[cell] for cell in cells if cell in fitting]
        return numbers if is_skill or 2 * len(numbers) >= len(cells) else []

    def games(self) -> set[Game]:
        """The campaign's game, or else those that the table's other headers point to."""
        return {self._game} if self._game != "both" else games_of(self.known)

    def with_shares(self, reading: Reading, index: int) -> Reading:
        if reading.column == fields.MORAL and any(map(SHARE.fullmatch, self.cells[index])):
            return reading._replace(
                shares=True, doubt=msg("Values up to 1 are read as percentages: 0.75 is 75.")
            )
        return reading
