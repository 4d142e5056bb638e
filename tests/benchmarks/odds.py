"""Exact odds with nothing cached, beside icepool at the same precision."""

import math
import statistics

import icepool
from msgspec.structs import replace

from ls_sheet.dice import die
from ls_sheet.dice.notation import parse_dice
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.checks import outcome_bands
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.scene import Moment
from ls_sheet.rules.sheet.character import Bonuses, Character

from .support import median_milliseconds, milliseconds

_SHEET = Character(name="A", characteristics={"Vue": 12, "Ouïe": 15})
_CALLS = {
    "test": ([_SHEET], {"skill": "Vue"}),
    "opposed": ([_SHEET] * 2, {"skill": "Vue", "against": "Ouïe"}),
}


def _ours(action, limit):
    die._distribution.cache_clear()
    sheets, given = _CALLS[action]
    return (
        ACTIONS[action].plan(sheets, replace(default_rules(), difficulty_limits=(limit,)), given).check.odds()
    )


def _icepools(action, limit):
    depth = math.ceil(math.log(die.TAIL_BOUND) / math.log((21 - limit) / 20))
    d20 = icepool.Die(range(1, 21))
    chain = d20.explode(range(limit, 21), depth=depth - 1)
    rolled = d20.map(lambda face: face - chain if face == 1 else face + chain if face >= limit else face)
    if action == "opposed":
        return {"win": float(((12 - rolled) > (15 - rolled)).probability(True))}
    bands = outcome_bands(12, default_rules())
    judged = rolled.map(
        lambda total: next(band.outcome for band in bands if band.up_to is None or total <= band.up_to)
    )
    return {outcome: float(judged.probability(outcome)) for outcome in judged.outcomes()}


def _chase(water, rules=None, rounds=20):
    sheets = [Character(name="A", bonuses=Bonuses(speed=speed), athletics_level=2) for speed in (7, 5)]
    scene = SCENES["chase"]
    situation = scene.situation(sheets, rules or default_rules(), {"gap": 30, "water": water})
    return scene.odds(situation, Moment(0, scene.start(situation)), rounds)


def _long_pursuit():
    sheets, scene = [Character(name="A", characteristics={"Vitesse": 12})] * 2, SCENES["pursuit"]
    situation = scene.situation(sheets, replace(default_rules(), difficulty_limits=(4,)), {"lead": 10})
    return scene.odds(situation, Moment(0, scene.start(situation)), 200)


def _refused_chase():
    try:
        _chase(True, replace(default_rules(), stamina_drop=1, drowning_failures=9999), 200)
    except UserError:
        return
    raise AssertionError("These odds should be refused.")


def measure():
    figures = {}
    for action in _CALLS:
        for limit in (20, 16, 11, 4):
            ours = median_milliseconds(lambda action=action, limit=limit: _ours(action, limit), 31)
            figures[f"odds, {action} at limit {limit}: ms"] = ours
            if limit > 4:
                found = {}
                theirs = statistics.median(
                    milliseconds(lambda call=(action, limit), found=found: found.update(_icepools(*call)))
                    for _ in range(3)
                )
                assert all(abs(_ours(action, limit)[key] - chance) < 1e-11 for key, chance in found.items())
                figures[f"odds, {action} at limit {limit}: times faster than icepool"] = theirs / ours
    for water in (False, True):
        name = f"odds, 20-round chase {'in water' if water else 'on land'}: ms"
        figures[name] = median_milliseconds(lambda water=water: _chase(water), 7)
    figures["odds, 200-round pursuit at x5: ms"] = median_milliseconds(_long_pursuit, 3)
    figures["odds, refusing a 200-round chase of swimmers who never drown: ms"] = milliseconds(_refused_chase)
    for text in ("200d1000", "1d1000*1d100", "20d100kh10", "200d6kh100"):
        figures[f"odds, {text}: ms"] = milliseconds(parse_dice(text).distribution)
    return figures
