"""The form in which players get an entry. Pages, the players' screen, posts and the recap take no other.

It is built field by field, so a new field or a new kind of entry is private until it is named here.
"""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ls_sheet.rules.journal.entries import Amendment, E, Entry
from ls_sheet.rules.journal.events import (
    STATE,
    WOUNDS,
    Deed,
    Draw,
    Effect,
    Entrance,
    FightEnded,
    Move,
    Narration,
    NewRound,
    SceneEnded,
    ScoreRaised,
    SkillTicked,
    moves_of,
)
from ls_sheet.rules.journal.rolls import Roll, helpers
from ls_sheet.rules.rolling.blows import against_protection
from ls_sheet.rules.rolling.checks import contest_outcome
from ls_sheet.rules.rolling.throws import DEFENCE, NERVE, OWN, Thrown
from ls_sheet.rules.secrets import public_states, visible_states
from ls_sheet.rules.sheet.character import State

L = TypeVar("L", bound=Entry | Amendment, covariant=True)
# The name of whoever was off stage. Words are chosen by whoever shows it.
SOMEONE = ""


class Public(Struct, Generic[L], frozen=True):
    """A line of the journal that players may read. Only this module and `remote/outgoing.py` make one."""

    line: L


def public_entry(entry: Entry) -> Public[Entry] | None:
    """`None` when players get nothing of it. A public entry is its own public form."""
    whole = entry.without_secrets()
    if isinstance(whole, Roll):
        whole = _from_the_players_side(whole)
    if whole is None or (body := _body(whole)) is None:
        return None
    return Public(
        replace(
            body,
            id=whole.id,
            time=whole.time,
            order=whole.order,
            author=whole.author,
            who=_name(whole, whole.who),
            who_id="" if whole.about_npc else whole.who_id,
            others=_names(whole, whole.others),
            npcs=_names(whole, whole.npcs or ()),
            unseen=None if whole.unseen is None else (),
            withdrawn=whole.withdrawn,
            comment=_renamed(whole, whole.comment),
        )
    )


def public_entries(entries: Iterable[Entry]) -> list[Public[Entry]]:
    return list(filter(None, map(public_entry, entries)))


def public_roll(roll: Roll) -> Public[Roll] | None:
    return only(Roll, public_entry(roll))


def only(kind: type[E], public: Public[Entry] | None) -> Public[E] | None:
    """The same public line, if it is of that kind."""
    return Public(public.line) if public and isinstance(public.line, kind) else None


def _body(entry: Entry) -> Entry | None:
    """The public fields that are particular to the entry's kind."""
    # Entries that were made before audiences were stored keep what they showed.
    is_old = entry.unseen is None
    match entry:
        case Roll():
            return _roll(entry)
        case Narration():
            return Narration(text=entry.text)
        case Draw():
            return Draw(text=_renamed(entry, entry.text), answers=entry.answers.partition(" ")[0])
        case NewRound():
            # The MJ's name for an encounter may well give the plot away.
            name = entry.name if is_old else ""
            return NewRound(round=entry.round, name=name, allies=entry.allies, foes=entry.foes, out=entry.out)
        case Entrance():
            return Entrance(allies=entry.allies, foes=entry.foes)
        case FightEnded():
            return FightEnded(
                round=entry.round,
                outcome=entry.outcome,
                foes=entry.foes,
                fallen=entry.fallen,
                fled=entry.fled,
            )
        case SceneEnded():
            members = _names(entry, entry.members)
            return SceneEnded(
                scene=entry.scene, run=entry.run, outcome=entry.outcome, round=entry.round, members=members
            )
        case Effect():
            return Effect(effect=entry.effect, cause=entry.cause)
        case Move() if entry.about_npc and entry.tally == WOUNDS:
            if is_old:
                return Move(tally=WOUNDS, after=entry.amount, down=entry.down, cause=entry.cause)
            effect = "healed" if entry.amount < 0 else "down" if entry.down else "wounded"
            return Effect(effect=effect if entry.amount else "", cause=entry.cause)
        case Move(state=State() as state) if entry.about_npc:
            if seen := visible_states([state], is_player=False):
                return Move(
                    tally=STATE, state=seen[0], before=entry.before, after=entry.after, cause=entry.cause
                )
        case Deed() if entry.about_npc:
            wounds_first = sorted(moves_of(entry), key=lambda move: move.tally != WOUNDS)
            return next(filter(None, map(_body, wounds_first)), None)
        case _ if entry.about_npc:
            return None
        case Move():
            return Move(
                tally=entry.tally,
                name=entry.name,
                tally_id=entry.tally_id,
                before=entry.before,
                after=entry.after,
                limit=entry.limit,
                down=entry.down,
                cause=entry.cause,
                move_id=entry.move_id,
                clock=entry.clock,
                state=entry.state,
            )
        case Deed():
            return Deed(
                name=entry.name,
                moves=entry.moves,
                throws=entry.throws,
                typed=entry.typed,
                cause=entry.cause,
                first_line=entry.first_line,
            )
        case ScoreRaised():
            return ScoreRaised(
                name=entry.name,
                skill_id=entry.skill_id,
                term=entry.term,
                before=entry.before,
                after=entry.after,
            )
        case SkillTicked():
            return SkillTicked(name=entry.name, skill_id=entry.skill_id, term=entry.term)
    return None


def _roll(roll: Roll) -> Roll:
    throws, effect = _throws(roll), roll.effect
    if roll.damage and _is_hit_on_npc(roll) and not roll.waits:
        effect = effect or ("wounded" if roll.damage.total else "unharmed")
    return Roll(
        action=roll.action,
        subject=_renamed(roll, roll.subject),
        outcome=roll.outcome,
        throws=throws,
        effect=effect,
        remarks=roll.remarks,
        finding=roll.finding,
        typed=roll.typed,
        secret_target=roll.secret_target,
        scene=roll.scene,
        run=roll.run,
        round=roll.round,
        gained=() if roll.about_npc else public_states(roll.gained),
        lost=() if roll.about_npc else public_states(roll.lost),
        answers=roll.answers,
        waits=roll.waits,
        cause=roll.cause,
    )


def _from_the_players_side(roll: Roll) -> Roll:
    """A contest or an attack that an NPC led from off stage is told as the player's own roll, against someone."""
    parts = roll.throws if roll.is_contest else filter(None, [roll.defence])
    hers = next((each for each in parts if each.who not in (roll.npcs or ())), None)
    # In a pursuit, the villain's defeat is her win.
    if not (hers and (roll.who in (roll.unseen or ()) or (roll.scene and roll.about_npc))):
        return roll
    if roll.is_contest:
        rivals = [each for each in roll.throws if each is not hers]
        roll = replace(roll, outcome=contest_outcome(hers.merit - max(each.merit for each in rivals)))
    else:
        roll = replace(roll, action="test", outcome=hers.outcome or "rolled", remarks=())
    return replace(
        roll,
        who=hers.who,
        who_id="",
        others=tuple(name for name in roll.names() if name != hers.who),
        subject=next((term.name for term in reversed(hers.terms) if not term.kind), ""),
        throws=(replace(hers, role=OWN),),
        gained=(),
        lost=(),
    )


def _is_hit_on_npc(roll: Roll) -> bool:
    return bool(roll.npcs) and not roll.about_npc and roll.unseen is not None


def _throws(roll: Roll) -> tuple[Thrown, ...]:
    """An NPC's throw is left out, or cut down to its total when that is all that the roll gives."""
    if not roll.npcs or not roll.throws:
        return tuple(_whole(roll, each) for each in roll.throws)
    own, damage = roll.own, roll.damage
    # Players get either the dice or what they dealt. Both together would give the protection away.
    if damage and _is_hit_on_npc(roll):
        damage = _whole(roll, against_protection(damage, 0))
    elif damage:
        damage = replace(_total(roll, damage), plain_total=damage.total, protection=0, outcome=damage.outcome)
    defended = (each for each in roll.throws if each.role in (NERVE, DEFENCE) and each.who not in roll.npcs)
    dealt = (*filter(None, [damage]), *(_whole(roll, each) for each in defended))
    if not own:
        return dealt
    if not roll.about_npc and set(roll.npcs).isdisjoint(helpers(own)):
        return (_whole(roll, own), *dealt)
    return (_total(roll, own),) if roll.outcome == "rolled" else dealt


def _total(roll: Roll, thrown: Thrown) -> Thrown:
    return Thrown(thrown.total, _name(roll, thrown.who), constant=thrown.total)


def _whole(roll: Roll, thrown: Thrown) -> Thrown:
    return Thrown(
        total=thrown.total,
        who=_name(roll, thrown.who),
        dice=thrown.dice,
        chains=thrown.chains,
        constant=thrown.constant,
        tokens=thrown.tokens,
        terms=thrown.terms,
        under=thrown.under,
        comparison=thrown.comparison,
        goal=thrown.goal,
        percent=thrown.percent,
        plain_total=thrown.plain_total,
        protection=thrown.protection,
        blocked=thrown.blocked,
        adjusted=thrown.adjusted,
        role=thrown.role,
        outcome=thrown.outcome,
    )


def _name(entry: Entry, name: str) -> str:
    """An off-stage NPC's own entry is public only if the MJ revealed it, and then it names that NPC."""
    is_unseen = name != entry.who and name in (entry.unseen or ())
    return SOMEONE if is_unseen else entry.public_names.get(name, name)


def _names(entry: Entry, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(_name(entry, name) for name in names)


def _renamed(entry: Entry, text: str) -> str:
    """A text such as "Dague → Morgane", with the names that players know."""
    if not text or not (entry.public_names or entry.unseen):
        return text
    # The longest first, so that "Garde" is not found in "Garde 2".
    names = sorted(filter(None, (*entry.names(), *entry.actors())), key=len, reverse=True)
    return re.sub(
        rf"( → )?(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)",
        lambda found: (
            f"{found[1] or ''}{name}" if (name := _name(entry, found[2])) else "" if found[1] else "?"
        ),
        text,
    )
