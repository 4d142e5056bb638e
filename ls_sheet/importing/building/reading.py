"""A source read into characters, with what became of each column and every doubt on the way."""

from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.filling import put_pieces
from ls_sheet.importing.building.row_reader import ReadTable, RowReader
from ls_sheet.importing.grammar.cells import game_in, games_of
from ls_sheet.importing.grammar.pieces import Fact, Piece, Score, Span, spans_of
from ls_sheet.importing.lexicon import fields, headers
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.phrases import key_of
from ls_sheet.importing.lexicon.vocabulary import ATTACK_SCORES, OTHER_TABLES
from ls_sheet.importing.sources.opening import NOTHING_FOUND, Source
from ls_sheet.importing.sources.prose import PlacedBlock
from ls_sheet.importing.tables.columns import read_columns
from ls_sheet.importing.tables.grid import Table, attended
from ls_sheet.messages import Message, UserError, located, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import Character

_MAX_PROBLEMS = 20


class Imported(NamedTuple):
    """`secret` is for the MJ's notes. `given` lists the columns that gave this character anything.

    `item_details` has, by an item's name, the details that were written rather than left to their defaults.
    `unscored` names the weapons that lack a score, unless they come from one of our own exports.
    """

    character: Character
    secret: str
    given: frozenset[Column]
    item_details: Mapping[str, Collection[str]] = {}
    unscored: Collection[str] = ()

    def sheet(self, game: Game | None = None, kind: Literal["player", "npc"] = "npc") -> Character:
        """The character, with this game and this kind unless it states its own."""
        own = self.character
        return replace(
            own,
            game=own.game if fields.GAME in self.given else game or "both",
            kind=own.kind if fields.KIND in self.given else kind,
        )


class Import(Struct, frozen=True):
    """What a source gives. A row with a problem gives no character. `spans` colour the source's text."""

    characters: list[Imported]
    tables: list[ReadTable]
    warnings: list[Message]
    problems: list[Message]
    spans: list[Span]

    def whole(self) -> list[Imported]:
        """Every character, or a `UserError` if any is missing."""
        if len(self.problems) > _MAX_PROBLEMS:
            raise UserError(*self.problems[:_MAX_PROBLEMS], msg("There may be more problems after these."))
        if self.problems:
            raise UserError(*self.problems)
        return self.characters


def read_characters(
    source: Source,
    chosen: Mapping[str, Column] = {},
    *,
    flip: bool = False,
    campaign: Game | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Import:
    """`chosen` holds the user's choices by `column_key`. `progress` may raise to give up.

    `campaign` is the game of the campaign that the characters join. There, prose goes to the MJ's notes.
    """
    warnings = list(source.warnings)
    tables = [
        ReadTable(each, read_columns(each, chosen, campaign, lambda: progress(0, 1)))
        for each in source.tables(warnings, flip=flip)
    ]
    tables = _of_characters(tables, warnings, bool(source.blocks))
    reader = RowReader(tables, campaign, warnings, progress)
    reader.read()
    result = Import([], tables, warnings, reader.problems, list(source.spans))
    for draft, place in reader.drafts:
        reader.step()
        _finish(draft, place, result)
    guessed: list[str] = []
    for placed in source.blocks:
        draft, pieces = _read_block(placed, campaign, warnings, lambda: progress(0, 1))
        result.spans.extend(spans_of(pieces))
        guessed += () if draft.is_ours else _unknown_skills(pieces)
        _finish(draft, placed.place(placed.block.start), result)
    warnings += reader.guesses(guessed)
    if names := tuple(dict.fromkeys(name for each in result.characters for name in each.unscored)):
        warnings.append(msg("These weapons have no score: {names}.", names=names[:_MAX_PROBLEMS]))
    if not result.characters and not result.problems:
        has_header = any(
            headers.is_name_header(cell)
            for grid in source.grids
            for row in grid.rows[:100]
            for cell in row.cells
        )
        result.problems.append(msg("There is no row under the header.") if has_header else NOTHING_FOUND)
    return result


def _read_block(
    placed: PlacedBlock, campaign: Game | None, warnings: list[Message], waiting: Callable[[], None]
) -> tuple[Draft, list[Piece]]:
    """Adds its doubts to `warnings`."""
    block, place = placed
    values = [piece.value for piece in attended(block.pieces, waiting)]
    stated = (game_in(each.text) for each in values if isinstance(each, Fact) and each.column == fields.GAME)
    columns = (headers.column_named(each.path[0]) for each in values if isinstance(each, Score))
    draft = Draft(campaign, next(stated, None), games_of(columns))
    draft.is_ours = draft.posted = block.is_ours
    done = put_pieces(draft, block.pieces, waiting=waiting)
    for piece, doubts in done:
        position = next((each.start for each in piece.tokens if each.end), block.start)
        warnings += [located(place(position), each) for each in doubts]
    return draft, [piece for piece, _ in done]


def _unknown_skills(pieces: list[Piece]) -> list[str]:
    """Those that stand in no list, and were read only because a usual skill is on their line."""
    scores = (each.value for each in pieces if isinstance(each.value, Score))
    names = (each.path[0] for each in scores if not (each.listed_in or each.craft))
    return [name for name in names if not (headers.is_known(name) or key_of(name) in ATTACK_SCORES)]


def _finish(draft: Draft, place: Message, result: Import) -> None:
    try:
        character, doubts = draft.character()
    except UserError as error:
        result.problems.extend(located(place, each) for each in error.problems)
    else:
        result.warnings.extend(located(place, each) for each in doubts)
        weapons = [each for each in character.items if each.damage and not draft.is_ours]
        unscored = [each.name for each in weapons if not (each.skill or each.sure_hit)]
        given = frozenset(draft.given)
        result.characters.append(Imported(character, draft.secret(), given, draft.gear.details, unscored))


def _of_characters(tables: list[ReadTable], warnings: list[Message], has_blocks: bool) -> list[ReadTable]:
    """Beside its characters, a workbook often lists weapons, prices or places."""

    def has_scores(table: Table) -> bool:
        return any(headers.names_a_score(each.text) for each in table.titles)

    if not has_blocks and not any(has_scores(each.table) for each in tables):
        return tables
    kept = []
    for each in tables:
        table, names = each.table, [one for one in each.readings if one.column in fields.NAMES]
        is_other = not OTHER_TABLES.isdisjoint((key_of(table.caption), key_of(table.worksheet)))
        is_doubtful = not names or ((is_other or names[0].guessed) and not has_scores(table))
        if is_doubtful and len(tables) + has_blocks > 1:
            problem = msg("This table does not look like one of characters, and is left out.")
            warnings.append(located(table.place(table.header_number), problem))
        else:
            kept.append(each)
    return kept if kept or has_blocks else tables
