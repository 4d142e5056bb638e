"""The MJ's requests: asking, counting one answer for each sheet, and judging what players could not."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight import Fight
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.player import sheet_id
from ls_sheet.app.rolling.blows import Blows
from ls_sheet.app.rolling.roller import Faces, Request, Roller
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.attack import ATTACK
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.journal.entries import Amendment, Entry, amendment_between
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.journal.sheet_events import touches_sheet, with_state_changes
from ls_sheet.rules.remote import calls
from ls_sheet.rules.remote.calls import MAX_CALLS, Asked, Call
from ls_sheet.rules.rolling.aims import AIMED
from ls_sheet.rules.rolling.declaration import Action, Plan
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.secrets import public_name
from ls_sheet.storage.journal.lines import Line
from ls_sheet.storage.remote.memory import Memory
from ls_sheet.wording.rolls import title

# Closed requests are kept too, so that an answer that comes days late is still judged, and counted once.
_REQUESTS_KEPT = 100


class Requests(QObject):
    changed = Signal()

    def __init__(
        self,
        memory: Memory,
        roller: Roller,
        characters: CampaignDocuments,
        fight: Fight,
        blows: Blows,
        seated: Callable[[], Sequence[SheetDocument]],
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self._memory, self._roller, self._journal = memory, roller, roller.journal
        self._characters, self._fight, self._blows, self._seated = characters, fight, blows, seated
        # The results of an earlier evening would only take room.
        memory.asked = [replace(each, closed=each.closed or not each.waiting) for each in memory.asked]

    def open(self) -> list[Asked]:
        """Oldest first."""
        return [each for each in self._memory.asked if not each.closed]

    def calls(self) -> tuple[Call, ...]:
        return tuple(each.public() for each in self.open() if each.waiting)

    def answers(self, asked: Asked) -> dict[str, Roll]:
        """The roll that counts for each sheet that has answered, by the sheet's id."""
        rolls = self._journal.find(asked.counted.values())
        return {key: rolls[roll] for key, roll in asked.counted.items() if roll in rolls}

    def draft(
        self,
        action: Action,
        documents: Sequence[SheetDocument],
        given: Given,
        *,
        context: str = "",
        rival: SheetDocument | None = None,
        secret_target: bool = True,
    ) -> tuple[Asked, Plan]:
        """A request to pass to `ask`, with its plan for the first player. Raises `UserError`."""
        for asked, other in product(documents, self._seated()):
            if other is not asked and sheet_id(other) == sheet_id(asked):
                problem = msg(
                    "This would reach both {first} and {second}. First say whether they are one character or two.",
                    first=asked.path.stem,
                    second=other.path.stem,
                )
                raise UserError(problem)
        return calls.new_request(
            action,
            {sheet_id(each): each.value for each in documents if each is not rival},
            given,
            self._roller.rules,
            context=context,
            rival=rival.identified if rival else None,
            rival_rolls=rival in self._seated(),
            rival_is_unseen=bool(rival and self._is_unseen(rival)),
            secret_target=secret_target,
        )

    def ask(self, asked: Asked, plan: Plan, faces: Faces = None) -> Asked:
        """`faces` are the opponent's. Raises `FaceNeeded` or another `UserError` before anything is changed."""
        if self._roller.secrecy.rolling:
            raise UserError(
                msg("A roll that a player makes is never secret. Switch Secret off, or roll it yourself.")
            )
        if check := calls.rivals_check(asked, plan):
            source = self._roller.source(faces)
            asked = replace(asked, rival_throw=check.throw.roll(source))
            source.check_all_used()
        # A request that everyone has answered gives way to the new one, and so does the oldest of too many.
        kept = [each for each in self.open() if each.waiting][1 - MAX_CALLS :]
        earlier = (replace(each, closed=each not in kept) for each in self._memory.asked[-_REQUESTS_KEPT:])
        self._memory.asked = [*earlier, asked]
        self.changed.emit()
        return asked

    def close(self, key: str) -> None:
        if asked := self._asked(key):
            self._store(replace(asked, closed=True))

    def roll_for_absent(self, key: str, faces: Faces = None) -> None:
        """Raises `FaceNeeded` or another `UserError` before anything is changed."""
        if asked := self._asked(key):
            action = calls.own_side(ACTIONS[asked.call.action])
            absent = [each for each in self._seated() if sheet_id(each) in asked.waiting]
            requests = [
                Request(action, (each,), asked.call.parts[sheet_id(each)], answers=key) for each in absent
            ]
            for result in self._roller.roll(requests, faces) if requests else ():
                self._count(result.roll)

    def follow(self, lines: Sequence[Line]) -> None:
        """Count and judge the answers among lines from players."""
        answers = {line.id for line in lines if isinstance(line, Roll) and line.answers}
        amendments = [line for line in lines if isinstance(line, Amendment)]
        taken_back = {line.amends for line in amendments if line.withdrawn is not None}
        standing = self._journal.file.standing(answers | taken_back).values()
        for roll in sorted(
            (each for each in standing if isinstance(each, Roll)), key=lambda each: each.order
        ):
            if roll.id in answers:
                (self._queue_attack if roll.answers == AIMED else self._count)(roll)
            if roll.id in taken_back and roll.author and roll.aim and roll.aim.target_id:
                # Her own computer cannot take back what her blow did to an NPC.
                self._roller.chronicle.set_withdrawn([roll.id], roll.withdrawn)
        self._blows.take_answers()

    def _is_unseen(self, document: SheetDocument) -> bool:
        secrecy, entry = self._roller.secrecy, Entry().about([document.identified])
        return entry.about_npc and not secrecy.is_on_stage(entry, entry.who)

    def _asked(self, key: str) -> Asked | None:
        return next((each for each in self._memory.asked if each.call.id == key), None)

    def _store(self, asked: Asked) -> None:
        self._memory.asked = [asked if each.call.id == asked.call.id else each for each in self._memory.asked]
        self.changed.emit()

    def _document(self, key: str) -> SheetDocument | None:
        seated = next((each for each in self._seated() if sheet_id(each) == key), None)
        rows = self._characters.roster.rows.values()
        # A file that was written by hand has no id in its row.
        links = () if seated or not key else (row.link for row in rows if row.id in (key, ""))
        found = (
            each for link in list(links) if (each := self._characters.get(link)) and sheet_id(each) == key
        )
        return seated or next(found, None)

    def _count(self, roll: Roll) -> None:
        asked = self._asked(roll.answers)
        if not asked or roll.action != asked.call.action or roll.who_id not in asked.call.parts:
            return
        if roll.who_id in asked.counted:
            if asked.counted[roll.who_id] != roll.id and not roll.withdrawn:
                self._withdraw_late(roll)
            return
        asked = replace(asked, counted=asked.counted | {roll.who_id: roll.id})
        if roll.own and calls.is_contest(ACTIONS[roll.action]):
            asked = self._judge_contest(asked, roll)
        elif roll.action == ATTACK.id:
            self._queue_attack(roll)
        elif roll.own and asked.secrets:
            self._judge_target(asked, roll)
        self._store(asked)

    def _withdraw_late(self, roll: Roll) -> None:
        """Only states need taking back: the arrow that both sides spent for one request is one move."""
        if touches_sheet(roll):
            self._roller.chronicle.set_withdrawn([roll.id], True, with_moves=False)
        else:
            self._journal.set_withdrawn([roll.id], True)

    def _judge_contest(self, asked: Asked, roll: Roll) -> Asked:
        """Answers that came before the opponent's wait for it."""
        due = [roll]
        if roll.who_id == asked.rival_id:
            asked = replace(asked, rival_throw=roll.own)
            due = [each for key, each in self.answers(asked).items() if key != asked.rival_id and each.own]
        if rival := asked.rival_throw:
            self._journal.amend(
                amendment_between(each, calls.judged_contest(each, rival, asked)) for each in due
            )
        return asked

    def _queue_attack(self, roll: Roll) -> None:
        """Unless it has its target already: a line may arrive twice."""
        asked, target = self._asked(roll.answers), None
        if asked:
            target = self._document(asked.rival_id)
        elif roll.answers == AIMED:
            # She names her target as players know it.
            staged = (
                each.link for each in self._fight.on_stage() if (public_name(each.sheet),) == roll.others
            )
            mates = (each for each in self._seated() if (each.name,) == roll.others)
            named = {*self._characters.get_all(staged), *mates}
            target = named.pop() if len(named) == 1 else None
        if not target or roll.withdrawn or roll.npcs or (roll.aim and roll.aim.target_id):
            return
        secrets, unseen = asked.secrets if asked else {}, bool(asked and asked.unseen)
        aimed = calls.aimed_attack(roll, target.identified, secrets, unseen=unseen)
        if roll.action == POWER and (caster := self._document(roll.who_id)):
            from ls_sheet.app.rolling.powers import receive_power

            if receive_power(self._roller, roll, aimed, caster, target):
                return
        if roll.throws:
            self._blows.receive(roll, aimed)

    def _judge_target(self, asked: Asked, roll: Roll) -> None:
        document, action = self._document(roll.who_id), ACTIONS[roll.action]
        if document is None:
            return
        # A bonus that no sheet could have leaves the total unjudged.
        with suppress(UserError):
            judged, plan = calls.judged_target(
                roll, action, document.value, asked.secrets, self._roller.rules
            )
            # A state on her sheet would tell her how a secret roll went.
            if not roll.secret and (gain := plan.gains.get(judged.outcome)):
                before, only_gain = document.value, Plan(plan.check, gains={judged.outcome: gain})
                with self._roller.secrecy.switched_off():
                    document.edit(title(roll), lambda sheet: only_gain.applied_to(sheet, judged.outcome))
                judged = with_state_changes(judged, before, document.value)
            self._journal.amend([amendment_between(roll, judged)])
