"""The scenes in progress. Each change to one is an undo step that also covers its members' sheets."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from ls_sheet.app.documents.document import Change, Document, SheetDocument
from ls_sheet.app.rolling.blows import LOOKED_BACK
from ls_sheet.app.rolling.playing import play_round
from ls_sheet.app.rolling.roller import Faces, Roller, RollResult
from ls_sheet.app.rolling.state_moves import make_round_moves
from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import Deed, Move, SceneEnded, scene_ending
from ls_sheet.rules.journal.rolls import Roll, with_secret_states_noted
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.scenes.run import Member, SceneRun, SceneRuns, Step, member_of, relinked, stored_inputs
from ls_sheet.rules.scenes.scene import ONGOING, Moment, Scene
from ls_sheet.rules.secrets import public_names, public_run, with_gains_secret, with_secret_rounds
from ls_sheet.rules.sheet.character import Character, State, StateKind, new_id
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.wording.language import labelled, say, tr


class SceneRunner:
    """Starts, plays, corrects and ends scenes.

    A method that is given a scene that has gone meanwhile does nothing.
    """

    def __init__(self, document: Document[SceneRuns], roller: Roller) -> None:
        self.document = document
        self._roller, self._characters, self._undo_stack = roller, roller.characters, document.undo_stack
        self._secrecy = roller.secrecy
        self._is_mirroring = False
        roller.settling.connect(self._follow_losses)
        roller.characters.edited.connect(self._follow_edit)
        roller.journal.amended.connect(self._follow_hidings)

    @property
    def runs(self) -> tuple[SceneRun, ...]:
        return self.document.value.scenes

    def run(self, key: str) -> SceneRun | None:
        """A scene, with each member's sheet as it is now, if it is open."""
        stored = next((run for run in self.runs if run.id == key), None)
        return stored and replace(stored, members=tuple(map(self._current, stored.members)))

    def situation(self, run: SceneRun) -> Situation:
        return run.situation(self.rules_for(run.members))

    def rules_for(self, members: Sequence[Member]) -> HouseRules:
        return self._roller.rules_for(*map(self.document_of, members))

    def document_of(self, member: Member) -> SheetDocument | None:
        return self._characters.get(member.link) if member.link else None

    def start(self, scene: Scene, members: Sequence[Member], given: Given) -> SceneRun:
        """Raises `UserError`."""
        situation = scene.situation([member.sheet for member in members], self.rules_for(members), given)
        first = Step(Moment(0, scene.start(situation)))
        run = SceneRun(new_id(), scene.id, tuple(members), (first,), stored_inputs(given))
        self._edit_runs(say(scene.title), lambda runs: (*runs, run))
        return run

    def play_round(self, key: str, faces: Faces = None) -> list[Roll]:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        if (run := self.run(key)) is None:
            return []
        scene, situation, source = run.declaration, self.situation(run), self._roller.source(faces)
        played = play_round(scene, situation, run.moment, source)
        rolls = self._roller.record(self._marked([roll for roll in played.rolls if roll.throws], run), source)
        spent = tuple(
            tuple(state for state in sheet.states if state not in scene.sheet_after_round(sheet).states)
            for sheet in situation.sheets
        )
        ids = tuple(roll.id for roll in rolls)
        is_secret = self._secrecy.rolls_are_secret
        step = Step(played.moment, ids, spent=spent if any(spent) else (), secret=is_secret)
        label = labelled(scene.title, tr("Round {round}", round=step.moment.round))
        with self._undo_stack.step(label):
            self._undo_stack.add(label, self._roller.journal.withdrawal_on_undo(ids))
            if scene.timed_states:
                # A round that is played again must not be taken for the one that was taken back.
                cause = _cause_of(run.then(step)) + new_id()
                for document in filter(None, map(self.document_of, run.members)):
                    make_round_moves(self._roller, document, document.refused.emit, cause)
            self._store(label, run.then(step), spend=True)
        return rolls

    def correct(self, key: str, moment: Moment) -> None:
        """Store a corrected moment. All the corrections between two rounds make one step of the scene."""
        if run := self.run(key):
            steps = run.steps[:-1] if run.steps[-1].corrected else run.steps
            if moment != steps[-1].moment:
                # The corrected figures still tell how a secret round went.
                steps = (*steps, Step(moment, corrected=True, secret=steps[-1].secret))
            with self._undo_stack.step(tr("Correct"), join=(key, "correct")):
                self._store(tr("Correct"), replace(run, steps=steps))

    def step_back(self, key: str) -> None:
        if (run := self.run(key)) and len(run.steps) > 1:
            last, label, journal = run.steps[-1], tr("Step back"), self._roller.journal
            journal.set_withdrawn(last.rolls, True)
            with self._undo_stack.step(label):
                self._undo_stack.add(label, journal.withdrawal_on_undo(last.rolls, withdrawn=False))
                self._roller.chronicle.set_withdrawn(self._round_moves(run), True)
                self._store(label, replace(run, steps=run.steps[:-1]), returned=last.spent)

    def end(self, key: str) -> None:
        if run := self.run(key):
            # A scene that was ended by mistake can then be restored, even after a restart.
            with suppress(UserError):
                self.document.file.tracked.keep_version(self.document.value)
            label, ended = tr("End the scene"), partial(with_states, lost=run.declaration.managed_states)
            with self._undo_stack.step(label):
                if run.moment.round and self._outcome(run) == ONGOING:
                    self._roller.chronicle.record(label, self._ending(run, ONGOING))
                self._edit_runs(label, lambda runs: tuple(each for each in runs if each.id != key))
                self._edit_sheets(label, run, [ended] * len(run.members))

    def follow_moves(self, moves: Mapping[str, str]) -> None:
        """`moves` maps the old links of renamed files to their new ones."""
        self.document.rewrite_steps(partial(relinked, moves=moves))
        self.document.edit_without_undo(partial(relinked, moves=moves))

    def _round_moves(self, run: SceneRun) -> list[str]:
        """The ids of the journal's lines for what states, such as a poison, did in the scene's last step."""
        recent, cause = islice(self._roller.journal.recent(), LOOKED_BACK), _cause_of(run)
        return [each.id for each in recent if isinstance(each, Deed | Move) and each.cause.startswith(cause)]

    def _follow_losses(self, results: Sequence[RollResult]) -> None:
        """Tell the scenes of the states that rolls have ended, such as a terror streak, which they count too."""
        for result in results:
            lost = dict.fromkeys(result.plan.loses.get(result.roll.outcome, ()), 0)
            self._correct_states(result.request.documents[0], lost, is_secret=result.roll.secret)

    def _follow_edit(self, document: SheetDocument, before: Character, after: Character) -> None:
        """Likewise for the states that are given or ended by hand. A secret one leaves a player's sheet at once."""
        is_veiled = self._secrecy.rolling and self._characters.is_players(document)
        if self.runs and not (self._is_mirroring or self._roller.chronicle.cause or is_veiled):
            old, new = ({each.kind: each.value or 1 for each in sheet.states} for sheet in (before, after))
            changed = {kind: new.get(kind, 0) for kind in old | new if old.get(kind) != new.get(kind)}
            self._correct_states(document, changed, is_secret=self._secrecy.rolling)

    def _correct_states(
        self, document: SheetDocument, values: Mapping[StateKind, int], *, is_secret: bool
    ) -> None:
        for run in filter(None, [self.run(each.id) for each in self.runs if values]):
            moment = run.moment
            for place, member in enumerate(run.members):
                for kind, value in values.items() if self._is_roller(member, document) else ():
                    moment = run.declaration.with_state_value(moment, place, kind, value)
            if moment != run.moment and self._outcome(run) == ONGOING:
                step = Step(moment, corrected=True, secret=is_secret or run.steps[-1].secret)
                self._store(tr("Correct"), run.then(step))

    def _marked(self, rolls: Sequence[Roll], run: SceneRun) -> list[Roll]:
        """The rolls of a new round, with what the scene knows of their tables, names and secrets."""
        scene, situation, tables = run.declaration, self.situation(run), self._tables(run)
        sheets, known = [each.sheet for each in run.members], public_run(run).moment
        aliases = public_names(sheets)
        # Those whose score now tells how a secret round went.
        changed = {
            sheet.name
            for place, sheet in enumerate(sheets)
            if scene.states(situation, run.moment, place) != scene.states(situation, known, place)
        }
        # An NPC who was deleted meanwhile is on no stage.
        gone = {
            each.sheet.name
            for each in run.members
            if each.link and each.sheet.kind == "npc" and not self.document_of(each)
        }
        return [
            replace(
                with_secret_states_noted(replace(roll, secret_score=roll.who in changed), sheets),
                run=run.id,
                table_key=tables.get(roll.who_id, ""),
                public_names={name: aliases[name] for name in roll.names() if name in aliases},
                secret=self._secrecy.is_available and not gone.isdisjoint(roll.names()),
            )
            for roll in rolls
        ]

    def _follow_hidings(self, amendments: Sequence[Amendment]) -> None:
        """A round is secret while one of its rolls is hidden, and so are its states and the ending that it gave."""
        hidden = {each.amends: each.secret for each in amendments if each.secret is not None}
        journal = self._roller.journal
        for stored in self.runs if hidden else ():
            touched = [step.rolls for step in stored.steps if not hidden.keys().isdisjoint(step.rolls)]
            if not touched:
                continue
            rolls = journal.find([key for ids in touched for key in ids])
            concealed = {key for key, roll in rolls.items() if roll.is_concealed}
            mark = partial(with_secret_rounds, rounds={ids: not concealed.isdisjoint(ids) for ids in touched})
            change_run = partial(_with_run_changed, key=stored.id, change=mark)
            self.document.rewrite_steps(change_run)
            self.document.edit_without_undo(change_run)
            run = self.run(stored.id)
            assert run
            for member, change in zip(run.members, self._mirroring(run), strict=True):
                if document := self.document_of(member):
                    document.rewrite_steps(partial(_where_equal, states=document.value.states, change=change))
                    document.edit_without_undo(change)
            endings = (
                each for each in journal.entries if isinstance(each, SceneEnded) and each.run == run.id
            )
            if run.steps[-1].secret != stored.steps[-1].secret:
                journal.amend([Amendment(each.id, secret=run.steps[-1].secret) for each in endings])

    def _is_roller(self, member: Member, roller: SheetDocument) -> bool:
        """A member with no open sheet rolls through a stand-in, which only its name identifies."""
        if document := self.document_of(member):
            return document is roller
        return roller not in self._characters.documents and roller.name == member.sheet.name

    def _current(self, member: Member) -> Member:
        document = self.document_of(member)
        return replace(member, sheet=member_of(document.value).sheet) if document else member

    def _store(
        self, label: str, run: SceneRun, *, spend: bool = False, returned: Sequence[tuple[State, ...]] = ()
    ) -> None:
        """Store `run`, and put its states on its members' sheets."""
        scene, mirrors = run.declaration, self._mirroring(run)

        def follow(member: int, sheet: Character) -> Character:
            regained = returned[member] if member < len(returned) else ()
            return mirrors[member](scene.sheet_after_round(sheet) if spend else with_states(sheet, regained))

        changes = [partial(follow, member) for member in range(len(run.members))]
        members = tuple(
            replace(each, sheet=change(each.sheet)) for each, change in zip(run.members, changes, strict=True)
        )
        stored = replace(run, members=members)
        self._journal_outcome(label, run)
        self._edit_runs(label, lambda runs: tuple(stored if each.id == run.id else each for each in runs))
        with self._secrecy.switched_off():
            self._edit_sheets(label, run, changes)

    def _mirroring(self, run: SceneRun) -> list[Change]:
        """For each member, the change that gives a sheet the scene's states, those of secret rounds as secret."""
        scene, situation, known = run.declaration, self.situation(run), public_run(run).moment

        def mirror(member: int, sheet: Character) -> Character:
            public = scene.mirrored(situation, known, member, sheet)
            document = self.document_of(run.members[member])
            # A state on a player's sheet would tell that player how a secret round went.
            if document and self._characters.is_players(document):
                return public
            return with_gains_secret(public, scene.mirrored(situation, run.moment, member, sheet))

        return [partial(mirror, member) for member in range(len(run.members))]

    def _tables(self, run: SceneRun) -> dict[str, str]:
        """The shared table of each member that sits at one, by the id of its sheet."""
        tables = self._characters.tables
        seated = ((each, self.document_of(each)) for each in run.members)
        return {
            each.sheet.id: tables[document] for each, document in seated if document and document in tables
        }

    def _ending(self, run: SceneRun, outcome: str) -> SceneEnded:
        return replace(scene_ending(run, outcome), table_key=next(iter(self._tables(run).values()), ""))

    def _outcome(self, run: SceneRun) -> str:
        return run.declaration.outcome(self.situation(run), run.moment)

    def _journal_outcome(self, label: str, run: SceneRun) -> None:
        """Before `run` is stored: a round or a correction may end its scene, and a step back may reopen it."""
        was, now = self._outcome(self.run(run.id) or run), self._outcome(run)
        if was not in (now, ONGOING):
            self._roller.chronicle.withdraw_ending(run.id)
        if now not in (was, ONGOING):
            self._roller.chronicle.record(label, self._ending(run, now))

    def _edit_sheets(self, label: str, run: SceneRun, changes: Sequence[Change]) -> None:
        pairs = zip(map(self.document_of, run.members), changes, strict=True)
        self._is_mirroring = True
        try:
            self._characters.edit_all(label, [(document, change) for document, change in pairs if document])
        finally:
            self._is_mirroring = False

    def _edit_runs(self, label: str, change: Callable[[tuple[SceneRun, ...]], tuple[SceneRun, ...]]) -> None:
        self.document.edit(label, lambda value: replace(value, scenes=change(value.scenes)))


def _cause_of(run: SceneRun) -> str:
    """Starts the cause of each move that states make in the scene's last step."""
    return f"{run.id}/{len(run.steps)}/"


def _with_run_changed(runs: SceneRuns, key: str, change: Callable[[SceneRun], SceneRun]) -> SceneRuns:
    return replace(runs, scenes=tuple(change(each) if each.id == key else each for each in runs.scenes))


def _where_equal(sheet: Character, states: tuple[State, ...], change: Change) -> Character:
    """Changes the versions of a sheet that have these states, so that undo and redo bring no secret back."""
    return change(sheet) if sheet.states == states else sheet
