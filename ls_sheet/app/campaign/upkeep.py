"""What the turns and rounds of a fight do to the fighters' states."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.terror import Terror
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.app.rolling.scenes import SceneRunner
from ls_sheet.app.rolling.state_moves import make_round_moves
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.sheet.states import OF_THE_ROUND, follows_turns, next_turn, turn_begun, turn_ended
from ls_sheet.wording.language import tr


class Upkeep(QObject):
    """Counts states down, and makes their moves, as turns pass.

    Its methods join the open undo step. A sheet that has nothing to count is left untouched.
    """

    # States have just acted, and may have wounded their bearer.
    acted = Signal()
    # A state could not act: the argument says why.
    refused = Signal(str)

    def __init__(self, characters: CampaignDocuments, roller: Roller, scenes: SceneRunner) -> None:
        super().__init__(roller)
        self._roller, self._characters = roller, characters
        self.terror = Terror(characters, roller, scenes)

    def begin_turn(self, encounter: Encounter) -> None:
        document = self._characters.get(encounter.acting)
        if document and any(map(follows_turns, document.value.states)):
            document.edit(tr("Next turn"), turn_begun)
            round = f"{encounter.id}/{encounter.ended}/{encounter.round}"
            make_round_moves(self._roller, document, self.refused.emit, round)
            self._roller.chronicle.write()
            self.acted.emit()

    def end_turn(self, link: str) -> None:
        document = self._characters.get(link) if link else None
        if document and any(state.counting for state in document.value.states):
            document.edit(tr("Next turn"), turn_ended)

    def end_round(self, fighters: Sequence[Fighter]) -> None:
        links = [
            each.link for each in fighters if any(state.kind in OF_THE_ROUND for state in each.sheet.states)
        ]
        self._characters.edit_each(tr("Next turn"), links, partial(next_turn, kinds=OF_THE_ROUND))
