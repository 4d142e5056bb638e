"""The scenes in progress, and every change to them. Each one is saved, and shows on its members' sheets."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.character import Character, State, new_id
from ls_sheet.rules.inputs import Given, Situation
from ls_sheet.rules.rolls import Roll, record_roll
from ls_sheet.rules.scenes.run import Member, SceneRun, Step, member_of, stored_inputs
from ls_sheet.rules.scenes.scene import Moment, Scene
from ls_sheet.rules.states import with_states
from ls_sheet.storage.journal import Amendment
from ls_sheet.ui.document import Change, Document
from ls_sheet.wording.language import say

if TYPE_CHECKING:
    from ls_sheet.ui.workspace import Faces, Workspace


class Stage:
    def __init__(self, workspace: "Workspace") -> None:
        self._workspace = workspace

    @property
    def runs(self) -> tuple[SceneRun, ...]:
        return self._workspace.scenes_keeper.value.scenes

    def run(self, key: str) -> SceneRun | None:
        """A scene, with each member's sheet as it is now, if it is open."""
        stored = next((run for run in self.runs if run.id == key), None)
        return stored and replace(stored, members=tuple(map(self._current, stored.members)))

    def situation(self, run: SceneRun) -> Situation:
        return run.situation(self._workspace.rules)

    def start(self, scene: Scene, members: Sequence[Member], given: Given) -> SceneRun:
        """Raises `UserError`."""
        situation = scene.situation([member.sheet for member in members], self._workspace.rules, given)
        run = SceneRun(
            new_id(),
            scene.id,
            tuple(members),
            (Step(Moment(0, scene.start(situation))),),
            stored_inputs(given),
        )
        self._set_runs((*self.runs, run))
        return run

    def play_round(self, run: SceneRun, faces: "Faces", *, secret: bool = False) -> list[Roll]:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        scene, situation, source = run.declaration, self.situation(run), self._workspace.source(faces)
        moment, rolled = scene.play_round(situation, run.moment, source)
        records = [
            replace(
                record_roll(each.action, situation.sheets[each.member].name, each.plan, each.resolution),
                scene=scene.id,
                round=moment.round,
                secret=secret,
            )
            for each in rolled
            if each.resolution.throws
        ]
        rolls = self._workspace.record(records, source)
        spent = tuple(
            tuple(state for state in sheet.states if state.kind in scene.spent_states)
            for sheet in situation.sheets
        )
        step = Step(moment, tuple(roll.id for roll in rolls), spent=spent if any(spent) else ())
        self._store(replace(run.then(step), secret=secret), spend=True)
        return rolls

    def correct(self, run: SceneRun, moment: Moment) -> None:
        """The MJ's corrections between two rounds are one step to go back over."""
        steps = run.steps[:-1] if run.steps[-1].corrected else run.steps
        self._store(
            replace(
                run, steps=steps if moment == steps[-1].moment else (*steps, Step(moment, corrected=True))
            )
        )

    def step_back(self, run: SceneRun) -> None:
        if len(run.steps) > 1:
            last = run.steps[-1]
            self._workspace.journal.amend([Amendment(key, withdrawn=True) for key in last.rolls])
            self._store(replace(run, steps=run.steps[:-1]), returned=last.spent)

    def end(self, run: SceneRun) -> None:
        ended = partial(with_states, lost=run.declaration.managed_states)
        keeper = self._workspace.scenes_keeper
        # A scene that was ended by mistake can then be restored.
        with suppress(UserError):
            keeper.file.keep_version(keeper.value)
        self._set_runs(tuple(each for each in self.runs if each.id != run.id))
        self._edit_sheets(run, [ended] * len(run.members))

    def restore(self, runs: tuple[SceneRun, ...]) -> None:
        self._set_runs(runs)

    def relink(self, before: str, after: str) -> None:
        def moved(run: SceneRun) -> SceneRun:
            return replace(
                run,
                members=tuple(
                    replace(each, link=after) if each.link == before else each for each in run.members
                ),
            )

        self._set_runs(tuple(map(moved, self.runs)))

    def _document(self, member: Member) -> Document | None:
        return self._workspace.document(member.link) if member.link else None

    def _current(self, member: Member) -> Member:
        document = self._document(member)
        return replace(member, sheet=member_of(document.character).sheet) if document else member

    def _store(
        self,
        run: SceneRun,
        *,
        spend: bool = False,
        returned: Sequence[tuple[State, ...]] = (),
    ) -> None:
        scene, situation = run.declaration, self.situation(run)

        def follow(member: int, sheet: Character) -> Character:
            regained = returned[member] if member < len(returned) else ()
            sheet = with_states(sheet, regained, scene.spent_states if spend else ())
            document = self._document(run.members[member])
            # A state on a player's sheet would tell that player how a secret roll went.
            if run.secret and document and self._workspace.is_players(document):
                return sheet
            return scene.mirrored(situation, run.moment, member, sheet)

        changes = [partial(follow, member) for member in range(len(run.members))]
        members = tuple(
            replace(each, sheet=change(each.sheet)) for each, change in zip(run.members, changes, strict=True)
        )
        self._set_runs(
            tuple(replace(run, members=members) if each.id == run.id else each for each in self.runs)
        )
        self._edit_sheets(run, changes)

    def _edit_sheets(self, run: SceneRun, changes: Sequence[Change]) -> None:
        documents = map(self._document, run.members)
        edits = [(document, change) for document, change in zip(documents, changes, strict=True) if document]
        self._workspace.edit_all(say(run.declaration.title), edits)

    def _set_runs(self, runs: tuple[SceneRun, ...]) -> None:
        keeper = self._workspace.scenes_keeper
        if runs != keeper.value.scenes:
            keeper.set(replace(keeper.value, scenes=runs))
            self._workspace.scenes_changed.emit()
