"""`forecast`: the odds of a whole fight between two sides."""

import json
from pathlib import Path

from ls_sheet.cli.arguments import Arguments, warn
from ls_sheet.cli.reading import house_rules, read_and_warn
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.fight.encounters import Participant, Side
from ls_sheet.rules.fight.fighters import Fighter, fighter
from ls_sheet.rules.fight.forecast.forecaster import Forecast, Forecaster
from ls_sheet.rules.fight.forecast.lacks import lacks
from ls_sheet.rules.fight.tactics import DEFAULT_TACTICS, TACTICS, Tactics
from ls_sheet.rules.rolling.declaration import MAX_SHEETS
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.text import fold, shorten, whole_number
from ls_sheet.wording.forecast import forecast_lines

_MOST_FIGHTS = 1_000_000
_DIGITS = 6


def forecast(arguments: Arguments) -> int:
    party, foes = arguments.words, arguments.against
    if not party or not foes:
        raise UserError(msg("Name the players' sheets, then --against and their opponents' sheets."))
    if len(party) + len(foes) > MAX_SHEETS:
        raise UserError(msg("An encounter holds at most {limit} characters.", limit=MAX_SHEETS))
    tactics, fights, seed = _tactics(arguments), _fights(arguments), arguments.seed()
    sheets = {word: read_and_warn(CHARACTER, Path(word)) for word in dict.fromkeys((*party, *foes))}
    rules = house_rules(arguments, Path(party[0]))
    sides: list[Side] = ["party" if at < len(party) else "foes" for at in range(len(party) + len(foes))]
    fighters = [
        fighter(Participant(str(at), side), sheets[word])
        for at, (side, word) in enumerate(zip(sides, (*party, *foes), strict=True))
    ]
    forecaster = Forecaster(fighters, rules, tactics, fights=fights, seed=seed)
    warn(lack.text for sheet in sheets.values() for lack in lacks(sheet, rules))
    result = forecaster.refine()
    if "json" in arguments.options:
        print(json.dumps(_fields(result, fighters)))
    else:
        print("\n".join(forecast_lines(result, fighters, tactics)))
    return 0


def _fields(result: Forecast, fighters: list[Fighter]) -> dict[str, object]:
    """Someone who is fleeing takes no part, and so doesn't fall."""
    return {
        "fights": result.fights,
        "outcomes": {outcome: round(chance, _DIGITS) for outcome, chance in result.outcomes.items()},
        "rounds": round(result.rounds, _DIGITS),
        "down": [round(result.down.get(each.link, 0.0), _DIGITS) for each in fighters],
        "margin": round(result.margin(result.outcomes["win"]), _DIGITS),
        "rounds_margin": round(result.rounds_margin, _DIGITS),
    }


def _tactics(arguments: Arguments) -> Tactics:
    if (text := arguments.options.get("tactics")) is None:
        return DEFAULT_TACTICS
    words = [fold(word) for word in text.split(",")]
    found = [tactic for word in words for tactic in TACTICS if tactic == word]
    if len(words) != 2 or len(found) != 2:
        problem = msg(
            "--tactics takes one for each side, such as focus,spread, not “{text}”.", text=shorten(text)
        )
        raise UserError(problem)
    return found[0], found[1]


def _fights(arguments: Arguments) -> int | None:
    if (text := arguments.options.get("fights")) is None:
        return None
    fights = whole_number(text)
    if fights is None or not 1 <= fights <= _MOST_FIGHTS:
        problem = msg(
            "Expected a whole number from {low} to {high}, not “{found}”.",
            low=1,
            high=_MOST_FIGHTS,
            found=shorten(text),
        )
        raise UserError(located("--fights", problem))
    return fights
