"""A forecast in words."""

from collections.abc import Sequence

from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.fight.fighters import Fighter
from ls_sheet.rules.fight.forecast.battle import MOST_ROUNDS
from ls_sheet.rules.fight.forecast.forecaster import Forecast
from ls_sheet.rules.fight.forecast.poisons import does_more_than_wound
from ls_sheet.rules.fight.tactics import TACTICS, Tactics
from ls_sheet.wording.campaign import names_list
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.numbers import decimal, percent


def chance_text(forecast: Forecast, chance: float) -> str:
    return f"{percent(chance)} ±\u00a0{percent(forecast.margin(chance))}"


def forecast_headline(forecast: Forecast) -> str:
    return tr(
        "The players win {chance} of fights. Mean length in rounds: {rounds}.",
        chance=chance_text(forecast, forecast.outcomes["win"]),
        rounds=decimal(round(forecast.rounds, 1)),
    )


def stalemate_text(forecast: Forecast) -> str:
    """Empty when every fight ends."""
    chance = forecast.outcomes["stalemate"]
    text = tr(
        "{chance} of fights are undecided after {rounds} rounds.", chance=percent(chance), rounds=MOST_ROUNDS
    )
    return text if chance else ""


def left_out_text(fighters: Sequence[Fighter]) -> str:
    text = tr("Nobody flees, heals or uses a power, and a fumble is a plain miss.")
    acting = dict.fromkeys(
        state.name
        for each in fighters
        for state in each.sheet.states
        if does_more_than_wound(each.sheet, state)
    )
    if not acting:
        return text
    partly = tr(
        "Of what this does each round, only the wounds count: {states}.", states=names_list(list(acting))
    )
    return f"{text} {partly}"


def win_text(forecast: Forecast | None) -> str:
    """The players' chance, or an ellipsis while it is being worked out."""
    return percent(forecast.outcomes["win"], 0) if forecast else "…"


def margin_text(forecast: Forecast, chance: float) -> str:
    return f"±\u00a0{percent(max(forecast.margin(chance), 0.01), 0)}"


def length_text(forecast: Forecast) -> str:
    return trn("in about {count} round", "in about {count} rounds", round(forecast.rounds))


def summary_text(usual: Forecast | None, swapped: Forecast | None) -> str:
    """One line for a fight under way: the chance under each pair of tactics, the lower first."""
    if not usual:
        return tr("Forecast")
    low, high = map(win_text, sorted((usual, swapped or usual), key=lambda each: each.outcomes["win"]))
    if not swapped:
        low = win_text(None)
    if low == high:
        return tr("Victory: {chance}", chance=low)
    return tr("Victory: {low} to {high}", low=low, high=high)


def series_text(name: str, change: int, forecast: Forecast | None) -> str:
    chance = f"{win_text(forecast)} {margin_text(forecast, forecast.outcomes['win'])}" if forecast else "…"
    if change > 0:
        return tr("Add one {name}: the players then win {chance}", name=name, chance=chance)
    return tr("Remove one {name}: the players then win {chance}", name=name, chance=chance)


def forecast_lines(forecast: Forecast, fighters: Sequence[Fighter], tactics: Tactics) -> list[str]:
    lines = [forecast_headline(forecast), stalemate_text(forecast)]
    width = max(len(each.sheet.name) for each in fighters)
    for side, tactic in zip(SIDES, tactics, strict=False):
        lines.append(labelled(SIDES[side], say(TACTICS[tactic]).lower()))
        lines += [
            f"  {each.sheet.name:<{width}}  {tr('falls {chance}', chance=chance_text(forecast, chance))}"
            for each in fighters
            if each.participant.side == side and (chance := forecast.down.get(each.link)) is not None
        ]
    lines.append(
        f"{trn('From {count} fight.', 'From {count} fights.', forecast.fights)} {left_out_text(fighters)}"
    )
    return [line for line in lines if line]
