"""A fight in words."""

from collections.abc import Iterable, Sequence

from ls_sheet.rules.campaign.public_view import HEALTH, PublicFighter
from ls_sheet.rules.fight.aiming import AttackChances, BestSkill, weapon_score
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.fight.fighters import ABSENCES, Fighter
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import game_of
from ls_sheet.text import shorten
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.numbers import number, percent, signed
from ls_sheet.wording.odds import is_worth_telling
from ls_sheet.wording.states import state_label


def states_text(states: Iterable[State]) -> str:
    """Each with the rounds that it still lasts, when that is more than this one."""
    return ", ".join(
        f"{state_label(state)} ({state.turns})" if (state.turns or 0) > 1 else state_label(state)
        for state in states
    )


def turn_text(round: int, name: str) -> str:
    return tr("Round {round}: {name} plays.", round=round, name=name)


def public_health(fighter: PublicFighter) -> str:
    if fighter.hit_points_left is None or fighter.health == "down":
        return say(HEALTH[fighter.health])
    return f"{number(fighter.hit_points_left)}/{fighter.hit_points}"


def public_line(fighter: PublicFighter) -> str:
    name = tr("{name}, playing", name=fighter.name) if fighter.acting else fighter.name
    return ", ".join(filter(None, (name, public_health(fighter), states_text(fighter.states))))


def health_text(fighter: Fighter) -> str:
    """The hit points, or for a sheet without any its wounds."""
    left, wounds = fighter.figures.hit_points_left, fighter.sheet.difficulty.health.value
    if left is not None:
        return f"{number(left)}/{fighter.sheet.hit_points}"
    return trn("{count} wound", "{count} wounds", wounds) if wounds else "–"


def absence_and_states(fighter: Fighter) -> str:
    states = (each for each in fighter.sheet.states if each.kind != fighter.absence)
    terror = tr("Terrifying") if fighter.sheet.terrifying else ""
    return ", ".join(filter(None, (say(ABSENCES.get(fighter.absence, "")), terror, states_text(states))))


def balance_text(fighters: Sequence[Fighter]) -> str:
    """How many can still fight on each side, out of how many."""
    parts = []
    for side, name in SIDES.items():
        if members := [each for each in fighters if each.participant.side == side]:
            able = sum(not each.absence for each in members)
            count = str(able) if able == len(members) else f"{able}/{len(members)}"
            parts.append(labelled(name, count))
    return " · ".join(parts)


def weapon_text(sheet: Character, weapon: Item) -> str:
    """Its name, the score that it is rolled with, and its damage."""
    figure, is_under = weapon_score(sheet, weapon), game_of(sheet, weapon) == "lights_and_shadows"
    score = "" if figure is None else number(figure) if is_under else signed(figure)
    return " · ".join(
        filter(None, (f"{shorten(weapon.name, 24)} {score}".strip(), shorten(weapon.damage, 16)))
    )


def best_skill_text(skill: BestSkill) -> str:
    return f"{shorten(say(skill.name), 20)} {signed(skill.score) if skill.bonus else number(skill.score)}"


def _telling(chances: AttackChances) -> list[str]:
    """The chance to hit, then that to put down unless it rounds to nothing."""
    fall = [chances.down] if is_worth_telling(chances.down) else []
    return [percent(each, 0) for each in (chances.hit, *fall)]


def chances_text(chances: AttackChances) -> str:
    """For a narrow column."""
    return " · ".join(_telling(chances))


def chances_in_full(chances: AttackChances) -> str:
    hit, *down = _telling(chances)
    return ", ".join((tr("hits {chance}", chance=hit), *(tr("downs {chance}", chance=each) for each in down)))


def aim_text(weapon: str, target: str) -> str:
    return f"{shorten(weapon, 18)} → {shorten(target, 18)}"
