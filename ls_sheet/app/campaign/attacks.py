"""A fighter's attack in an encounter: its usual weapon and target, the moral test before it, and the turn."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight import Fight
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.blows import Blows
from ls_sheet.app.rolling.roller import Faces, Request, Roller
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.attack import ATTACK, WEAPON
from ls_sheet.rules.fight.aiming import usual_attack
from ls_sheet.rules.fight.fighters import Fighter, skips_turn
from ls_sheet.rules.fight.tactics import ChosenAttack
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.rules.sheet.tallies import wounds_of_blow
from ls_sheet.wording.language import say, tr


class Attacks(QObject):
    """Makes the attacks of the fight.

    The methods that take `faces` may raise `FaceNeeded` or another `UserError`, before any roll.
    """

    def __init__(self, characters: CampaignDocuments, roller: Roller, blows: Blows, fight: Fight) -> None:
        super().__init__(fight)
        self._characters, self._roller, self._blows, self._fight = characters, roller, blows, fight
        # Who has passed the moral test with real dice, and has yet to attack.
        self._daring = ""
        self._is_passing = False
        fight.turn_ending.connect(self._end_turn)

    @property
    def has_attacked(self) -> bool:
        """Whether whoever has the turn has attacked, and kept it."""
        return bool(self._fight.encounter and self._fight.encounter.has_attacked)

    def usual(self, link: str) -> ChosenAttack | None:
        """The attack to offer: the last weapon and target if they still serve, and otherwise the likeliest."""
        document, fighters = self._characters.get(link), self._fight.shown_fighters()
        own = next((each for each in fighters if each.link == link), None)
        if not document or not own or own.absence:
            return None
        last = self._blows.last_of(document)
        weapon = str(last.aim.given[WEAPON.key]) if last and last.aim else ""
        target = self._blows.target(last) if last else None
        return usual_attack(
            own, fighters, self._roller.rules, weapon, self._characters.link(target) if target else ""
        )

    def attack(
        self, link: str, target: str, given: Given, faces: Faces = None, *, at_once: bool = False
    ) -> list[Roll]:
        """Attack once, and give the rolls. Someone outnumbered first takes a moral test, which may cancel it.

        `at_once` plays the blow to its wound, with the program's dice and every default.
        """
        request = Request(ATTACK, tuple(self._characters.get_all([link, target])), given)
        self._roller.plan(request)
        self._blows.play_defaults()
        rolls, undo_stack = [], self._characters.undo_stack
        with undo_stack.step(say(ATTACK.title)):
            if self._daring != link and self._fight.is_outnumbered(link):
                test = Request(
                    ACTIONS["outnumbered"], request.documents[:1], self._fight.head_counts(link) or {}
                )
                rolls.append(roll := self._roller.roll([test], faces)[0].roll)
                undo_stack.add(say(ATTACK.title), self._roller.journal.withdrawal_on_undo([roll.id]))
                if roll.outcome == "failure":
                    return rolls
                if faces is not None:
                    # The attack's real dice are asked for afresh.
                    self._daring = link
                    return rolls
            rolls.append(
                self._blows.play(request) if at_once else self._roller.roll([request], faces)[0].roll
            )
        self._daring = ""
        return rolls

    def take_turn(self, link: str, target: str, given: Given, faces: Faces = None) -> list[Roll]:
        """Attack, and if it was this fighter's turn pass it on, in one undo step.

        The blow before is played first. If that fells either of them, there is no attack.
        """
        able = self._able()
        self._blows.play_defaults()
        if fallen := (able - self._able()) & {link, target}:
            self._fight.pass_turn_of(fallen)
            return []
        with self._characters.undo_stack.step(say(ATTACK.title)):
            rolls = self.attack(link, target, given, faces)
            is_acting = bool(self._fight.encounter and self._fight.encounter.acting == link)
            if is_acting and self._daring != link and not self.hold_round(rolls[-1]):
                self._is_passing = True
                try:
                    self._fight.next_turn()
                finally:
                    self._is_passing = False
        return rolls

    def aim_roll(self, key: str, target: SheetDocument) -> None:
        """Queue a player's attack that was rolled at nobody."""
        from ls_sheet.rules.remote.calls import aimed_attack

        for roll in self._roller.journal.find([key]).values():
            is_seen = self._roller.secrecy.is_on_stage(Entry().about([target.identified]), target.name)
            self._blows.receive(roll, aimed_attack(roll, target.identified, {}, unseen=not is_seen))

    def deal_total(self, roll: Roll, total: int, links: Sequence[str], *, through_armour: bool) -> None:
        """Give these characters a total that was rolled with no target. A negative one heals."""

        def change(sheet: Character) -> Character:
            return with_criterion_moved(
                sheet, "health", total if through_armour else wounds_of_blow(sheet, total)
            )

        with self._roller.chronicle.caused_by(roll.id):
            self._characters.edit_each(tr("Heal") if total < 0 else tr("Wound"), links, change)

    def hold_round(self, roll: Roll) -> bool:
        """Keep the turn if this is the round's last blow and it waits, and say whether it is kept.

        A new round would end what hinders its defence.
        """
        if not roll.waits or any(map(_is_to_play, self._fight.fighters())):
            return False
        self._fight.edit(say(ATTACK.title), partial(replace, has_attacked=True))
        return True

    def _able(self) -> set[str]:
        return {each.link for each in self._fight.fighters() if not each.absence}

    def _end_turn(self) -> None:
        self._daring = ""
        if not self._is_passing:
            self._blows.play_defaults()


def _is_to_play(fighter: Fighter) -> bool:
    return not (fighter.participant.played or fighter.absence or skips_turn(fighter.sheet))
