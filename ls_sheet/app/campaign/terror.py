"""The moral tests that a terrifying foe brings to each round of its encounter."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.rolling.roller import Faces, Request, Roller
from ls_sheet.app.rolling.scenes import SceneRunner
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.actions.moral import MORAL
from ls_sheet.rules.fight.courage import facing_terror, terror_test
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.rolling.declaration import Plan
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.scenes.terror import TERROR
from ls_sheet.rules.sheet.states import has_state, with_states
from ls_sheet.wording.language import say


def _plan(situation: Situation) -> Plan:
    return replace(terror_test(situation.sheet, situation.rules), remarks=(TERROR.id,))


class Terror:
    """Rolls a fight's terror tests.

    Its methods join the open undo step. Those who are in a terror scene are left to that scene.
    """

    def __init__(self, characters: CampaignDocuments, roller: Roller, scenes: SceneRunner) -> None:
        self._roller, self._scenes, self._characters = roller, scenes, characters

    def begin_round(self, fighters: Sequence[Fighter]) -> set[str]:
        """Roll the round's tests. Gives the links of those whose test waits for a real die."""
        self._roller.chronicle.write()
        due = dict.fromkeys(each.link for each in self._outside_scenes(facing_terror(fighters)))
        self.end_streaks([each for each in fighters if each.link not in due])
        for link in list(due):
            with suppress(FaceNeeded):
                self.test([link], self._roller.no_faces)
                del due[link]
        return set(due)

    def test(self, links: Sequence[str], faces: Faces) -> None:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        action = replace(MORAL, prepare=_plan)
        made = self._roller.roll(
            [Request(action, (each,)) for each in self._characters.get_all(links)], faces
        )
        withdrawal = self._roller.journal.withdrawal_on_undo([each.roll.id for each in made])
        self._characters.undo_stack.add(say(TERROR.title), withdrawal)

    def end_streaks(self, fighters: Sequence[Fighter]) -> None:
        links = [
            each.link for each in self._outside_scenes(fighters) if has_state(each.sheet, "terror_streak")
        ]
        self._characters.edit_each(say(TERROR.title), links, partial(with_states, lost=["terror_streak"]))

    def _outside_scenes(self, fighters: Sequence[Fighter]) -> list[Fighter]:
        inside = {each.link for run in self._scenes.runs if run.scene == TERROR.id for each in run.members}
        return [each for each in fighters if each.link not in inside]
