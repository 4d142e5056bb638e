"""The one path for rolls at the table: it applies real dice, secrecy, the journal and the states gained."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import Change, Document, SheetDocument
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.journal.chronicle import Chronicle
from ls_sheet.app.rolling.playing import PlayedAction, begin_action, play_action
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.dice.sources import FaceSource, RandomFaces, SharedFaces, TypedFaces, source_of
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.rolls import Roll, with_secret_states_noted
from ls_sheet.rules.journal.sheet_events import with_state_changes
from ls_sheet.rules.rolling.aims import AIMED, Aim
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.secrets import with_gains_secret
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import fold
from ls_sheet.wording.games import NAMESAKE, shared_names
from ls_sheet.wording.language import tr
from ls_sheet.wording.rolls import title

# The faces of real dice, or `None` for the program's own.
Faces = Sequence[int] | None


class Request(Struct, frozen=True):
    """One roll to make. The first document is the roller's."""

    action: Action
    documents: tuple[SheetDocument, ...]
    given: Given = {}
    secret_target: bool = False
    # At a shared table, the id of the MJ's request.
    answers: str = ""
    # Secret, even with the Secret switch off.
    secret: bool = False
    # For a test that a wound calls for, the cause of that wound.
    cause: str = ""
    # At a shared table, the name of whoever a power is for, when their sheet is on another computer.
    mate: str = ""


class RollResult(Struct, frozen=True):
    request: Request
    plan: Plan
    roll: Roll


class Roller(QObject):
    real_dice_changed = Signal(bool)
    # The results of one call.
    rolled = Signal(list)
    # A blow is about to be rolled.
    striking = Signal()
    # The results that are blows, while their undo step is still open.
    struck = Signal(list)
    # The results whose states have just reached their sheets, while that undo step is still open.
    settling = Signal(list)

    def __init__(
        self,
        house_rules: Document[HouseRules],
        characters: OpenDocuments,
        chronicle: Chronicle,
        secrecy: Secrecy,
        seed: int | None,
    ) -> None:
        super().__init__(characters)
        self.characters, self.secrecy = characters, secrecy
        self.chronicle, self.journal = chronicle, chronicle.journal
        self.real_dice = False
        # While real dice are on, whether the program still rolls for NPCs.
        self.players_only = False
        # The MJ's house rules, for each of a player's sheets that sits at a shared table.
        self.table_rules: dict[SheetDocument, HouseRules] = {}
        # For a player's blow with no target sheet: what it answers at her table, and the name that she aims at.
        self.aim_at_table: Callable[[SheetDocument], tuple[str, str] | None] = lambda document: None
        # For a power: it checks the moves, and gives what makes them once the roll is in the journal.
        self.begin_use: Callable[[Request, PlayedAction, FaceSource], Callable[[Roll], None] | None] = (
            lambda *_: None
        )
        self._house_rules, self._seed = house_rules, seed

    @property
    def rules(self) -> HouseRules:
        return self._house_rules.value

    def rules_for(self, *documents: SheetDocument | None) -> HouseRules:
        """The first of them that sits at a shared table decides."""
        return next(
            (self.table_rules[each] for each in documents if each and each in self.table_rules), self.rules
        )

    def set_real_dice(self, real: bool) -> None:
        if real != self.real_dice:
            self.real_dice = real
            self.real_dice_changed.emit(real)

    def set_players_only(self, only: bool) -> None:
        if only != self.players_only:
            self.players_only = only
            self.real_dice_changed.emit(self.real_dice)

    @cached_property
    def _random(self) -> RandomFaces:
        return RandomFaces(self._seed)

    def reseed(self, seed: int) -> None:
        self._random = RandomFaces(seed)

    @property
    def no_faces(self) -> Faces:
        """For a roll that nobody is asked to make: it raises `FaceNeeded` if it takes a real die."""
        return [] if self.real_dice else None

    def source(self, faces: Faces) -> FaceSource:
        if faces is not None and self.players_only:
            players = {each.name for each in self.characters.documents if each.value.kind == "player"}
            return SharedFaces(faces, players, self._random)
        return self._random if faces is None else TypedFaces(faces)

    def plan(self, request: Request) -> Plan:
        """What to show before the roll. Under the mask, it leaves out the states that are secret."""
        sheets = [self.secrecy.shown_sheet(each.value) for each in request.documents]
        return request.action.plan(sheets, self.rules_for(*request.documents[:1]), request.given)

    def roll(self, requests: Sequence[Request], faces: Faces = None) -> list[RollResult]:
        """One result for each request. Raises `FaceNeeded` or another `UserError` before anything is changed."""
        asked, volley = requests, self._volley(requests)
        requests = volley[:1] or requests
        for plan in (each.action.prepare(self._situation(each)) for each in requests[:1]):
            if plan.use and plan.use.unpaid:
                raise UserError(plan.use.unpaid)
            if isinstance(plan.check, Blow):
                self.striking.emit()
        source = self.source(faces)
        situations = list(map(self._situation, requests))
        played = [self._play(*each, source) for each in zip(requests, situations, strict=True)]
        if volley:
            # A hit is a line for each target, and a miss one line for them all.
            first = played[0]
            requests, played = (volley, played) if first.roll.damage else (asked, [])
            played += [
                begin_action(each.action, self._situation(each), source, first.resolution)
                for each in requests[len(played) :]
            ]
        uses = [self.begin_use(*each, source) for each in zip(requests[: len(asked)], played, strict=False)]
        marked = [
            self._noting_states(RollResult(request, each.plan, self._marked(each.roll, request)))
            for request, each in zip(requests, played, strict=True)
        ]
        rolls = self.record(marked, source)
        results = list(map(RollResult, requests, (each.plan for each in played), rolls))
        label = title(rolls[0]) if len(asked) == 1 else tr("States from a roll")
        with self.characters.undo_stack.step(label):
            for each, finish_use in zip_longest(results, uses):
                if change := self._consequence(each):
                    with self.chronicle.caused_by(each.roll.id, each.request.answers):
                        each.request.documents[0].edit(label, change)
                if finish_use:
                    finish_use(each.roll)
            self.settling.emit([each for each in results if self._leaves_states(each)])
            self.struck.emit([each for each in results if each.roll.aim])
        results = [replace(result, request=request) for request, result in zip(asked, results, strict=False)]
        self.rolled.emit(results)
        return results

    def record(self, rolls: Sequence[Roll], source: FaceSource) -> list[Roll]:
        """Journal the rolls that `source` has just served."""
        source.check_all_used()
        return self.journal.add(replace(roll, typed=_is_typed(roll, source)) for roll in rolls)

    def _volley(self, requests: Sequence[Request]) -> list[Request]:
        """A power's blow on several targets is one blow for each, so that each can defend. Else nothing."""
        if len(requests) != 1 or requests[0].action.id != POWER or self.secrecy.preparing:
            return []
        (request,) = requests
        each_alone = [
            replace(request, documents=(request.documents[0], each)) for each in request.documents[1:]
        ]
        if len(each_alone) < 2 or isinstance(request.action.prepare(self._situation(request)).check, Blow):
            return []
        checks = (each.action.prepare(self._situation(each)).check for each in each_alone)
        return each_alone if all(isinstance(each, Blow) and each.threat for each in checks) else []

    def _play(self, request: Request, situation: Situation, source: FaceSource) -> PlayedAction:
        """While the MJ is preparing, a blow is a rehearsal that wounds nobody."""
        is_rehearsal = self.secrecy.preparing and not request.answers
        return (play_action if is_rehearsal else begin_action)(request.action, situation, source)

    def _marked(self, roll: Roll, request: Request) -> Roll:
        sheet = request.documents[0].value if request.documents else None
        remarks = (*roll.remarks, NAMESAKE) if fold(title(roll)) in shared_names(sheet) else roll.remarks
        table = self.characters.tables.get(request.documents[0], "") if request.documents else ""
        roll = with_secret_states_noted(roll, (each.value for each in request.documents))
        answers, is_unaimed = request.answers, roll.aim and not roll.others and not request.answers
        if request.mate:
            given = {key: raw for key, raw in request.given.items() if isinstance(raw, int | str)}
            answers, roll = AIMED, replace(roll, others=(request.mate,), aim=roll.aim or Aim(given=given))
        elif is_unaimed and (aimed := self.aim_at_table(request.documents[0])):
            answers, roll = aimed[0], replace(roll, others=aimed[1:])
        return replace(
            roll,
            cause=request.cause,
            secret=roll.secret or request.secret,
            secret_target=request.secret_target,
            remarks=remarks,
            answers=answers,
            table_key=table,
        )

    def _noting_states(self, result: RollResult) -> Roll:
        """The roll, with the states that it is about to give and take, so that it can be withdrawn."""
        addressed = replace(result, roll=self.secrecy.addressed(result.roll))
        if not self._leaves_states(addressed):
            return result.roll
        sheet = result.request.documents[0].value
        return with_state_changes(result.roll, sheet, _after(addressed, sheet))

    def _situation(self, request: Request) -> Situation:
        sheets = [each.identified for each in request.documents]
        return request.action.situation(sheets, self.rules_for(*request.documents[:1]), request.given)

    def _consequence(self, result: RollResult) -> Change | None:
        """A roll that may leave no state still spends its arrow, which tells nobody how it went."""
        if self._leaves_states(result):
            return partial(_after, result)
        return result.plan.edit if result.request.documents else None

    def _leaves_states(self, result: RollResult) -> bool:
        """A state on a player's sheet would tell that player how a secret roll went."""
        documents = result.request.documents
        return bool(documents) and not (result.roll.secret and self.characters.is_players(documents[0]))


def _is_typed(roll: Roll, source: FaceSource) -> bool:
    return any(isinstance(source_of(source, thrown.who), TypedFaces) for thrown in roll.throws)


def _after(result: RollResult, character: Character) -> Character:
    after = result.plan.applied_to(character, result.roll.outcome)
    return with_gains_secret(character, after) if result.roll.secret else after
