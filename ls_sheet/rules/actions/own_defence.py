"""A defence by itself, for a player who is told across the table that a blow is coming."""

from functools import partial

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions.defending import Threat, defence_keys, usable_defence
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.rolling.declaration import Action, Caution, Plan
from ls_sheet.rules.rolling.defences import EFFECTS, Defence
from ls_sheet.rules.rolling.inputs import MODIFIER, Choice, Situation
from ls_sheet.rules.rolling.throws import DEFENCE, OWN, Thrown

_GAMES: tuple[Game, ...] = ("lights_and_shadows", "other_actions")
MEANS = Choice(
    "defence",
    msg("Defence"),
    listing=lambda situation: [(key, key) for key in defence_keys(situation.sheet)],
    usual=lambda situation: next(iter(defence_keys(situation.sheet)), ""),
)


def _defence(situation: Situation) -> Defence:
    sheet, key = situation.sheet, situation[MEANS]
    if not key:
        raise UserError(msg("{name} has no weapon, shield or skill to defend with.", name=sheet.name))
    games = sorted(_GAMES, key=lambda game: not plays(sheet.game, game))
    found = [
        usable_defence(sheet, key, Threat(game, False), situation.rules, situation[MODIFIER])
        for game in games
    ]
    best = next((each for each in found if isinstance(each, Defence)), found[0])
    if not isinstance(best, Defence):
        raise UserError(best)
    return best


def _defend(situation: Situation) -> Plan:
    defence = _defence(situation)
    is_test = defence.check.throw.under
    stops = {outcome: defence.stops(outcome) for outcome in EFFECTS}
    blocks = msg(
        "A parry stops {success} points, {special} on a special and {critical} on a critical.", **stops
    )
    return Plan(
        replace(defence.check, throw=replace(defence.check.throw, role=OWN)),
        subject=defence.name,
        cautions=(Caution(msg("Terrified: a moral test must succeed first.")),) if defence.nerve else (),
        notes=(blocks,) if is_test and defence.is_parry else (),
        remarks=("dodge",) if is_test and not defence.is_parry else (),
        edit=partial(defence.applied_to, throws=[Thrown(0, role=DEFENCE)]),
    )


DEFEND = Action(
    id="defend",
    title=msg("Defend"),
    help=msg(
        "Parry or dodge a blow that the MJ announces. In L&S it is a test, and takes {defence_penalty} off "
        "every score for the round. In Autres actions the total must reach the attacker's."
    ),
    aliases=("defense", "parer", "parry"),
    game="both",
    inputs=(MEANS, MODIFIER),
    prepare=_defend,
    meanings={
        **{f"{outcome}.dodge": msg("The whole blow is avoided.") for outcome in EFFECTS},
        "rolled": msg("Announce the total: the MJ judges it."),
        **dict.fromkeys(("failure", "fumble"), msg("The blow goes through.")),
    },
)
