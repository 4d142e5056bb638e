"""A blow between its roll and its wound: who has a choice to make, and the roll once they have made it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.dice.expression import D20
from ls_sheet.dice.sources import FaceSource
from ls_sheet.messages import UserError
from ls_sheet.records import MAX_NUMBER
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.attack import DEFENCE, DEFENCE_MODIFIER, PROTECTION, TO_BEAT
from ls_sheet.rules.actions.defending import Threat, defences
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.journal.entries import Entry
from ls_sheet.rules.journal.events import NewRound
from ls_sheet.rules.journal.rolls import OVERRULED, Roll
from ls_sheet.rules.rolling.aims import Aim
from ls_sheet.rules.rolling.blows import Blow, Effect, Exchange, Struck, dealt, effects_for
from ls_sheet.rules.rolling.checks import Banded, pass_or_fail
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.rolling.throws import DAMAGE, Term, Throw, Thrown, with_role
from ls_sheet.rules.rolling.throws import DEFENCE as ANSWERING
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.states import new_state, state_value, with_states
from ls_sheet.text import fold

# Stands for a throw of an attacker whose sheet is not to be had.
_BARE = Throw("", D20)


class PendingBlow(Struct, frozen=True):
    """A journal's roll with the rules that finish it. `blow.defence` is the default among `defences`."""

    roll: Roll
    blow: Blow
    defences: tuple[Defence, ...] = ()

    @property
    def effects(self) -> dict[Effect, int]:
        """The attacker's choices, each with its damage before any defence."""
        # Without a target, the MJ may still have a defence for her to lower.
        has_defence = self.defences or not (self.roll.aim and self.roll.aim.target_id)
        offered = (each for each in effects_for(self.roll) if each != "feint" or has_defence)
        return {each: dealt(self.blow.aimed(self.roll, each)) for each in offered}

    def defence_named(self, key: str) -> Defence | None:
        return next((each for each in self.defences if fold(each.key) == fold(key)), None)

    def chances_of(self, defence: Defence | None) -> tuple[float, float]:
        """At worst and at best. They differ when this computer doesn't know the attacker's strength, which settles
        a tie, or the total to beat.
        """
        blow = replace(self.blow, defence=defence)
        if not (isinstance(blow, Exchange) and blow.grip == _BARE):
            chance = blow.defence_chance(self.roll)
            return chance, chance
        throw = blow.hit.throw
        strong, weak = (
            replace(
                blow,
                grip=Throw("", D20, (Term(edge),)),
                hit=pass_or_fail(replace(throw, target=-edge)) if throw.goal is None else blow.hit,
            )
            for edge in (MAX_NUMBER, -MAX_NUMBER)
        )
        return strong.defence_chance(self.roll), weak.defence_chance(self.roll)

    def begun(self, source: FaceSource) -> Roll:
        """The roll just after the attacker's dice: waiting for the first choice, or settled."""
        if effects_for(self.roll) and self.blow.effect == "multiplier":
            return replace(self.roll, waits="effect")
        return self.with_effect(None, source)

    def with_effect(self, effect: Effect | None, source: FaceSource) -> Roll:
        """`None` keeps the effect that it was rolled with."""
        roll = _as(self.roll, self.blow.aimed(self.roll, effect))
        if self.defences and self.blow.is_open(roll):
            return replace(roll, waits="defence")
        return replace(self, roll=roll).settled(None, (), source)

    def rolled(self, defence: Defence | None, source: FaceSource) -> tuple[Thrown, ...]:
        """The defender's dice."""
        met = replace(self.blow, defence=defence).defence_against(self.roll)
        return met.roll(source) if met else ()

    def settled(self, defence: Defence | None, throws: Sequence[Thrown], source: FaceSource) -> Roll:
        whole = replace(self.blow, defence=defence).settle(self.roll, throws, source)
        return replace(_as(self.roll, whole), waits="")

    def overruled(self, *, hits: bool, source: FaceSource) -> Roll:
        """The MJ's ruling: a plain hit that nothing defends, or a miss."""
        kept = tuple(each for each in self.roll.throws if not each.is_damage)
        damage = self.blow.rolled_damage("success", source) if hits else ()
        return replace(
            self.roll,
            outcome="success" if hits else "failure",
            throws=(*kept, *damage),
            remarks=tuple(dict.fromkeys((*self.roll.remarks, OVERRULED))),
            waits="",
        )


def aim_of(blow: Blow, target: Character | None, given: Given) -> Aim:
    return Aim(
        target_id=target.id if target else "",
        game="other_actions" if isinstance(blow, Exchange) else "lights_and_shadows",
        threat=blow.threat,
        given={key: raw for key, raw in given.items() if isinstance(raw, int | str)},
    )


def pending_blow(
    roll: Roll, attacker: Character | None, target: Character | None, rules: HouseRules
) -> PendingBlow:
    """From the sheets as they now stand. A defender on her own computer has no `attacker`."""
    aim = roll.aim or Aim()
    blow = _planned(roll, aim, attacker, target, rules) or _stand_in(aim, target, rules)
    if not (target and aim.threat):
        return PendingBlow(roll, replace(blow, defence=None))
    modifier = aim.given.get(DEFENCE_MODIFIER.key, 0)
    threat = Threat(aim.game, aim.threat == "shot")
    found = defences(target, threat, rules, modifier if isinstance(modifier, int) else 0)
    by_key = {fold(each.key): each for each in (*found, *filter(None, [blow.defence]))}
    usual = by_key.get(fold(str(aim.given.get(DEFENCE.key, target.defence))))
    return PendingBlow(roll, replace(blow, defence=usual), tuple(by_key.values()))


def as_in_round_of(
    blow: Roll, target: Character, newest_first: Iterable[Entry], rules: HouseRules
) -> Character:
    """The target with the penalty for having defended that this blow's round has brought.

    Her sheet has lost it once that round is over, and lacks that of the answers that the MJ has yet to get.
    """
    is_past = is_found = False
    rolls: list[Roll] = []
    for entry in (each for each in newest_first if not each.withdrawn):
        is_found |= entry.id == blow.id
        if isinstance(entry, NewRound):
            if is_found:
                break
            is_past, rolls = True, []
        elif isinstance(entry, Roll) and entry.id != blow.id:
            rolls.append(entry)
    if not is_found:
        return target
    answered = (each.answer.throws for each in rolls if each.waits and each.answer)
    settled = (each.throws for each in rolls if is_past)
    rolled = (with_role(throws, ANSWERING) for throws in (*answered, *settled))
    count = sum(each.under and each.who == target.name for each in rolled if each)
    penalty = (0 if is_past else state_value(target, "defended")) - count * rules.defence_penalty
    return with_states(target, [new_state("defended", penalty)] if penalty else [], ["defended"])


def with_wound(roll: Roll, wound: int) -> Roll:
    """The same dice, and the MJ's own figure for what they deal."""
    damage = roll.damage or Thrown(0, roll.who, plain_total=0, protection=0, role=DAMAGE)
    adjusted = replace(damage, total=wound, adjusted=damage.adjusted + wound - damage.total)
    throws = (adjusted if each is damage else each for each in roll.throws)
    return replace(roll, throws=tuple(throws) if roll.damage else (*roll.throws, adjusted), waits="")


def _as(roll: Roll, struck: Struck) -> Roll:
    return replace(roll, outcome=struck.outcome, throws=struck.throws)


def _planned(
    roll: Roll, aim: Aim, attacker: Character | None, target: Character | None, rules: HouseRules
) -> Blow | None:
    if attacker and roll.action in ACTIONS:
        with suppress(UserError):
            check = ACTIONS[roll.action].plan([attacker, *filter(None, [target])], rules, aim.given).check
            return check if isinstance(check, Blow) else None
    return None


def _stand_in(aim: Aim, target: Character | None, rules: HouseRules) -> Blow:
    """Enough to finish the dice that are rolled, when the attacker's sheet or weapon is not to be had."""
    if aim.game == "other_actions":
        to_beat = aim.given.get(TO_BEAT.key, rules.undefended_target if target else None)
        throw = replace(_BARE, comparison=">", target=to_beat if isinstance(to_beat, int) else None)
        return Exchange(hit=pass_or_fail(throw), damage=None, grip=_BARE)
    worn = aim.given.get(PROTECTION.key, figures(target).protection if target else 0)
    return Blow(hit=Banded(_BARE), damage=None, protection=worn if isinstance(worn, int) else 0)
