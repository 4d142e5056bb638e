"""A stat block or a post, read into the draft of its character."""

from collections.abc import Callable

from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.filling import put_pieces
from ls_sheet.importing.grammar.cells import game_in, games_of
from ls_sheet.importing.grammar.pieces import Fact, Score, Span, spans_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.headers import meaning_of
from ls_sheet.importing.sources.prose import PlacedBlock
from ls_sheet.importing.tables.grid import attended
from ls_sheet.messages import Message, located
from ls_sheet.rules.games import Game


def read_block(
    placed: PlacedBlock, campaign: Game | None, warnings: list[Message], waiting: Callable[[], None]
) -> tuple[Draft, list[Span]]:
    """Adds its doubts to `warnings`."""
    block, place = placed
    values = [piece.value for piece in attended(block.pieces, waiting)]
    stated = (game_in(each.text) for each in values if isinstance(each, Fact) and each.column == fields.GAME)
    meanings = (meaning_of(each.path[0]) for each in values if isinstance(each, Score))
    draft = Draft(campaign, next(stated, None), games_of(each.column for each in meanings if each))
    draft.is_ours = draft.posted = block.is_ours
    done = put_pieces(draft, block.pieces, waiting=waiting)
    for piece, doubts in done:
        position = next((each.start for each in piece.tokens if each.end), block.start)
        warnings += [located(place(position), each) for each in doubts]
    return draft, list(spans_of(piece for piece, _ in done))
