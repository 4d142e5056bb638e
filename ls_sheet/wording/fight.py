"""A fight in words."""

from collections.abc import Iterable, Sequence

from ls_sheet.rules.campaign.public_view import HEALTH, PublicFighter
from ls_sheet.rules.fight.aiming import AttackChances, BestSkill, weapon_score
from ls_sheet.rules.fight.encounters import SIDES
from ls_sheet.rules.fight.fighters import ABSENCES, Fighter
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import game_of
from ls_sheet.text import shorten
from ls_sheet.wording.entries import entry_words, headline
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.numbers import number, percent, signed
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
    return ", ".join(filter(None, (say(ABSENCES.get(fighter.absence, "")), states_text(states))))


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


def chances_text(chances: AttackChances) -> str:
    """To hit, and to put down, for a narrow column."""
    return " · ".join(percent(each, 0) for each in (chances.hit, chances.down) if each is not None)


def aim_text(weapon: str, target: str, chances: AttackChances) -> str:
    parts = [tr("hits {chance}", chance=percent(chances.hit, 0))]
    if chances.down is not None:
        parts.append(tr("downs {chance}", chance=percent(chances.down, 0)))
    aim = f"{shorten(weapon)} → {shorten(target)}"
    return labelled(aim, ", ".join(parts))


def damage_source_text(rolls: Sequence[Roll]) -> str:
    """The roll that an amount comes from. Of a roll to hit and its damage, the first is what the MJ judges."""
    if len(rolls) > 1 and rolls[0].outcome == "rolled":
        return tr("{total} to hit, for you to judge", total=number(rolls[0].throws[0].total))
    return headline(rolls[0].who, entry_words(rolls[0])) if rolls else ""


def wound_outlook(sheet: Character, dealt: int) -> str:
    left = figures(sheet).hit_points_left
    if left is None:
        return ""
    text = tr("HP {before} → {after}", before=number(left), after=number(left - dealt))
    return f"{text}, {say(ABSENCES['down']).lower()}" if left <= dealt else text
