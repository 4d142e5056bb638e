"""A scene being played at the table, as it is stored: who takes part, and every moment so far."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.records import Label, Record
from ls_sheet.rules.house.house_rules import HouseRules, default_rules
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.scene import Moment, Scene
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.text import shorten


class Member(Record, frozen=True):
    """Someone in a scene.

    `sheet` is a copy, so that the scene goes on when the sheet that `link` names is closed.
    """

    sheet: Character
    link: str = ""


class Step(Record, frozen=True):
    """A round that was played, or with `corrected` a change by the MJ."""

    added_keys: ClassVar = ("secret",)

    moment: Moment
    rolls: tuple[Label, ...] = ()
    corrected: bool = False
    # For each member, the states that the round used up: stepping back returns them.
    spent: tuple[tuple[State, ...], ...] = ()
    # Whether the MJ rolled it in secret.
    secret: bool = False


class SceneRun(Record, frozen=True):
    id: Label
    scene: Label
    members: tuple[Member, ...]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    # Each input as a list of texts, which holds a single one unless the input takes several.
    inputs: dict[str, tuple[str, ...]] = {}

    @property
    def declaration(self) -> Scene:
        return SCENES[self.scene]

    @property
    def moment(self) -> Moment:
        return self.steps[-1].moment

    def situation(self, rules: HouseRules) -> Situation:
        given = {key: texts[0] if len(texts) == 1 else texts for key, texts in self.inputs.items()}
        return self.declaration.situation([member.sheet for member in self.members], rules, given)

    def then(self, step: Step) -> "SceneRun":
        return replace(self, steps=(*self.steps, step))

    def check(self) -> None:
        if self.scene not in SCENES:
            raise UserError(msg("There is no scene called “{name}”.", name=shorten(self.scene)))
        for key in self.declaration.start(self.situation(default_rules())):
            if any(key not in step.moment.counters for step in self.steps):
                raise UserError(msg("The counter “{key}” is missing.", key=key))


class SceneRuns(Record, frozen=True):
    scenes: tuple[SceneRun, ...] = ()


def relinked(runs: SceneRuns, moves: Mapping[str, str]) -> SceneRuns:
    """Follow files that were renamed or moved."""

    def follow(run: SceneRun) -> SceneRun:
        members = (replace(each, link=moves.get(each.link, each.link)) for each in run.members)
        return replace(run, members=tuple(members))

    return replace(runs, scenes=tuple(map(follow, runs.scenes)))


def stored_inputs(given: Given) -> dict[str, tuple[str, ...]]:
    return {key: raw if isinstance(raw, tuple) else (str(raw),) for key, raw in given.items()}


def member_of(sheet: Character, link: str = "") -> Member:
    """A scene's copy of a sheet, without what no roll reads, which may be large or private."""
    return Member(replace(with_ids(sheet), portrait="", notes="", pages=(), equipment="", unknown={}), link)
