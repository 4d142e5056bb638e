"""A plain D20 plus bonuses, rolled high against a target."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ls_sheet.dice.expression import D20
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.rolling.checks import Band, Banded, Contest, pass_or_fail
from ls_sheet.rules.rolling.custom_states import with_state_terms
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Action, Cast, Offer, Plan
from ls_sheet.rules.rolling.inputs import (
    MODIFIER,
    Choice,
    Number,
    Numbers,
    OptionalNumber,
    Placement,
    Situation,
    Switch,
)
from ls_sheet.rules.rolling.throws import (
    Comparison,
    Term,
    Throw,
    action_skill_term,
    bonus_term,
    optional_term,
)
from ls_sheet.rules.sheet.states import new_state

TARGET = OptionalNumber("target", msg("Target"), Placement(secret=True))
ATTACK = OptionalNumber("target", msg("Attacker's roll"), Placement(secret=True))
INVIOLABLE = Switch("inviolable", msg("Inviolable"), Placement(secret=True))
HELPERS = Numbers("helpers", msg("Other BF"), example="+2 +3")
AGAINST_BONUS = OptionalNumber(
    "against_bonus", msg("Their BF"), Placement(company="alone"), suggested=0, signed=True
)
PART = Choice(
    "part",
    msg("Part hit"),
    blank=msg("No part"),
    listing=lambda situation: [
        (part, f"{part} ({value})") for part, value in situation.sheet.armour.classes.items()
    ],
)
PROTECTION = Number("protection", msg("Other armour class"), default=0)

_NATURAL_CRITICAL = 20
_ANNOUNCE = msg("Announce the total: the MJ judges it.")
PLAIN_MEANINGS = {
    "rolled": _ANNOUNCE,
    "success": msg("The action works."),
    "failure": msg("The action doesn't work."),
}


def target_throw(
    situation: Situation, terms: Sequence[Term], comparison: Comparison = ">", names: Sequence[str] = ()
) -> Throw:
    """`names` are what else the roll is called, for the custom states that count only in some."""
    terms = with_state_terms(situation.sheet, terms, (*situation.names, *names))
    terms += optional_term("modifier", situation[MODIFIER])
    return Throw(situation.who, D20, terms, comparison, situation[TARGET])


def _succeeds_from(throw: Throw, total: int) -> Banded:
    return Banded(throw, (Band("failure", total - 1), Band("success")))


def lock_check(throw: Throw, situation: Situation) -> tuple[Banded, tuple[str, ...]]:
    """The check of a lock, and the remarks that explain it."""
    rules = situation.rules
    if situation[INVIOLABLE]:
        return Banded(throw, (Band("failure"),)), ("inviolable",)
    if throw.target is None:
        return Banded(throw), ()
    critical = _NATURAL_CRITICAL + throw.bonus
    if rules.critical_locks and throw.target > rules.lock_limit:
        return _succeeds_from(throw, critical), ("critical_only",)
    if critical < throw.target:
        return _succeeds_from(throw, critical), ("critical_opens",)
    return pass_or_fail(throw), ()


def _lock(skill: str, then: tuple[Offer, ...] = ()) -> Callable[[Situation], Plan]:
    def prepare(situation: Situation) -> Plan:
        terms = (bonus_term(situation.sheet, "intelligence"), action_skill_term(situation.sheet, skill))
        check, remarks = lock_check(target_throw(situation, terms, ">="), situation)
        return Plan(check, remarks=remarks, offers={"success": then, "rolled": then})

    return prepare


def _with_bonus(bonus: str) -> Callable[[Situation], Plan]:
    return lambda situation: Plan(pass_or_fail(target_throw(situation, [bonus_term(situation.sheet, bonus)])))


def _strength(situation: Situation) -> Plan:
    together = len(situation.sheets) > 1
    terms = [
        *(
            Term(sheet.bonuses.strength, "strength", sheet.name if together else "")
            for sheet in situation.sheets
        ),
        *(Term(bonus, "helper") for bonus in situation[HELPERS]),
    ]
    throw = target_throw(situation, terms)
    kept = {key: raw for key, raw in situation.given.items() if key != MODIFIER.key}
    offers = {"failure": (Offer(msg("Try again"), "strength", kept, same_company=True),)}
    minimum = situation.rules.minimum_strength
    if throw.target is not None and throw.target + 1 < minimum:
        return Plan(
            pass_or_fail(replace(throw, comparison=">=", target=minimum)), remarks=("minimum",), offers=offers
        )
    return Plan(pass_or_fail(throw), offers=offers)


def _strength_contest(situation: Situation) -> Plan:
    throws = [
        Throw(sheet.name, D20, with_state_terms(sheet, [bonus_term(sheet, "strength")], situation.names))
        for sheet in situation.sheets
    ]
    if (bonus := situation[AGAINST_BONUS]) is not None:
        throws.append(Throw("", D20, (Term(bonus, "strength"),)))
    if len(throws) != 2:
        raise UserError(msg("A strength contest needs one opponent: another sheet, or a bare BF."))
    again = Offer(msg("Roll again"), "strength_contest", situation.given, same_company=True)
    return Plan(Contest(tuple(throws)), offers={"draw": (again,)})


def _blast(situation: Situation) -> Plan:
    return replace(_with_bonus("endurance")(situation), gains={"failure": new_state("knocked_down")})


def _knockout(situation: Situation) -> Plan:
    sheet, part = situation.sheet, situation[PART]
    terms = (
        bonus_term(sheet, "endurance"),
        *([Term(sheet.armour.classes[part], "protection", part)] if part else []),
        *optional_term("protection", situation[PROTECTION]),
    )
    return Plan(pass_or_fail(target_throw(situation, terms)), gains={"failure": new_state("dazed")})


def _lock_action(
    id: str, title: Message, help: Message, alias: str, prepare: Callable[[Situation], Plan]
) -> Action:
    return Action(
        id=id,
        title=title,
        help=help,
        aliases=(alias,),
        inputs=(TARGET, MODIFIER, INVIOLABLE),
        prepare=prepare,
        meanings={
            "rolled": msg("Announce the total, and say so if the die shows a natural 20."),
            "success": msg("It gives way."),
            "failure": msg("It holds."),
        },
        remarks={
            "inviolable": msg("Nothing opens an inviolable lock."),
            "critical_only": msg("A lock this hard opens only on a natural 20."),
            "critical_opens": msg("A natural 20 opens it, whatever the total."),
        },
    )


LOCKPICK = _lock_action(
    "lockpick",
    msg("Lockpicking"),
    msg(
        "D20 + Bintel + lockpicking must reach the MJ's secret target. It also disarms traps and bombs. "
        "A natural 20 opens whatever is not inviolable. {lock_rule}"
    ),
    "crochetage",
    _lock("lockpicking"),
)
HACK = _lock_action(
    "hack",
    msg("Hacking"),
    msg(
        "D20 + Bintel + hacking must reach the MJ's secret target. A computing roll may follow. "
        "A natural 20 opens whatever is not inviolable. {lock_rule}"
    ),
    "piratage",
    _lock("hacking", (Offer(msg("Search the system"), "computing"),)),
)
STRENGTH_CONTEST = Action(
    id="strength_contest",
    title=msg("Strength contest"),
    help=msg("Both sides roll D20 + BF, to break a tied parry or settle a hold. A draw is rolled again."),
    aliases=("duel de force",),
    cast=Cast(1, 2, msg("Against")),
    inputs=(AGAINST_BONUS,),
    prepare=_strength_contest,
    meanings={
        "win": msg("The stronger arm prevails."),
        "draw": msg("Deadlock: roll again."),
        "loss": msg("The other side is stronger."),
    },
)
ACTIONS = (
    LOCKPICK,
    HACK,
    Action(
        id="strength",
        title=msg("Strength"),
        help=msg(
            "D20 + BF must beat the target, and reach {minimum_strength} however low that is. Without a target, "
            "announce the total. A group rolls one die and adds every BF. You may ask for the target, and try again."
        ),
        aliases=("jet de force",),
        cast=Cast(1, MAX_SHEETS, msg("Helped by")),
        inputs=(TARGET, MODIFIER, HELPERS),
        prepare=_strength,
        meanings=PLAIN_MEANINGS,
        remarks={"minimum": msg("However low the target, a strength roll has a minimum to reach.")},
    ),
    STRENGTH_CONTEST,
    Action(
        id="agility",
        title=msg("Agility"),
        help=msg(
            "D20 + Bagi must beat the target: to soften a fall, snatch something, or slip out of bonds. "
            "Dodges and reflexes are other rolls."
        ),
        aliases=("jet d'agilite",),
        inputs=(TARGET, MODIFIER),
        prepare=_with_bonus("agility"),
        meanings=PLAIN_MEANINGS,
    ),
    Action(
        id="intelligence",
        title=msg("Intelligence"),
        help=msg(
            "D20 + Bintel must beat the target. It is the player's own choice, except that the MJ may call "
            "for it over a foreign or highly technical document."
        ),
        aliases=("jet d'intelligence",),
        inputs=(TARGET, MODIFIER),
        prepare=_with_bonus("intelligence"),
        meanings=PLAIN_MEANINGS,
    ),
    Action(
        id="blast",
        title=msg("Crash or blast"),
        help=msg("After a crash or an explosion, D20 + Bendurance must beat the MJ's target."),
        aliases=("explosion", "crash"),
        inputs=(TARGET, MODIFIER),
        prepare=_blast,
        meanings={
            "rolled": _ANNOUNCE,
            "success": msg("Shaken, but still standing."),
            "failure": msg("Knocked down or dazed, as the MJ decides."),
        },
    ),
    Action(
        id="knockout",
        title=msg("Resist a knockout"),
        help=msg("D20 + Bendurance + the armour class of the part hit must beat the attacker's roll."),
        aliases=("assommer",),
        inputs=(ATTACK, PART, PROTECTION, MODIFIER),
        prepare=_knockout,
        meanings={
            "rolled": _ANNOUNCE,
            "success": msg("The blow is shrugged off."),
            "failure": msg("Knocked out."),
        },
    ),
)
