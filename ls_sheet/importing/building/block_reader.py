"""Stat blocks and posts, read into characters."""

from collections.abc import Callable, Iterable

from ls_sheet.importing.building.drafts import Draft
from ls_sheet.importing.building.filling import put_pieces
from ls_sheet.importing.grammar.cells import game_in, games_of
from ls_sheet.importing.grammar.pieces import Fact, Score, Span, spans_of
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.headers import meaning_of
from ls_sheet.importing.sources.prose import PlacedBlock
from ls_sheet.importing.tables.grid import attended
from ls_sheet.importing.text.blocks import Block
from ls_sheet.messages import Message, UserError, located
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import Character


class BlockReader:
    """`read` fills `characters`, each with its draft, `problems` and `spans`. It adds its doubts to `warnings`."""

    def __init__(self, campaign: Game | None, warnings: list[Message], waiting: Callable[[], None]) -> None:
        self.characters: list[tuple[Character, Draft]] = []
        self.problems: list[Message] = []
        self.spans: list[Span] = []
        self._campaign, self._warnings, self._waiting = campaign, warnings, waiting

    def read(self, blocks: Iterable[PlacedBlock]) -> None:
        for block, place in blocks:
            draft = self._draft(block)
            for piece, doubts in put_pieces(draft, block.pieces, waiting=self._waiting):
                self.spans += spans_of([piece])
                position = next((each.start for each in piece.tokens if each.end), block.start)
                self._warnings += [located(place(position), each) for each in doubts]
            try:
                character, doubts = draft.character()
            except UserError as error:
                self.problems += [located(place(block.start), each) for each in error.problems]
                continue
            self._warnings += [located(place(block.start), each) for each in doubts]
            self.characters.append((character, draft))

    def _draft(self, block: Block) -> Draft:
        values = [piece.value for piece in attended(block.pieces, self._waiting)]
        stated = (
            game_in(each.text) for each in values if isinstance(each, Fact) and each.column == fields.GAME
        )
        meanings = (meaning_of(each.path[0]) for each in values if isinstance(each, Score))
        draft = Draft(self._campaign)
        draft.is_ours = draft.posted = block.is_ours
        draft.choose_game(next(stated, None), games_of(each.column for each in meanings if each))
        return draft
