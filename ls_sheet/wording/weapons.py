"""Weapons for a printed sheet or a phone: each with its score, its damage and its defence."""

from typing import NamedTuple

from msgspec.structs import replace

from ls_sheet.rules.actions.defending import Threat, defence_keys, usable_defence
from ls_sheet.rules.actions.usual_rolls import Call, weapon_roll
from ls_sheet.rules.fight.aiming import weapon_score, weapons_at_hand
from ls_sheet.rules.games import Game, plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.sheet.abilities import Ability
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.weapons import ability_of, ammunition_of, game_of, item_named
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, signed


class WeaponLine(NamedTuple):
    """A weapon, or a skill that defends by itself, such as a dodge."""

    name: str
    score: str
    damage: str
    defence: str
    roll: Call
    ammunition: str = ""
    description: str = ""
    # The L&S skill that it is rolled under.
    skill: Ability | None = None


def weapon_lines(sheet: Character, rules: HouseRules) -> list[WeaponLine]:
    """The weapons at hand of the sheet's game, then the skills that it defends with.

    Scores leave out wounds and states, which paper outlives.
    """
    sheet = with_criterion(replace(sheet, states=()), "health", value=0)
    lines, keys = [], defence_keys(sheet)
    for weapon in weapons_at_hand(sheet):
        game = game_of(sheet, weapon)
        if plays(sheet.game, game) or not weapon.skill:
            can_parry = weapon.name in keys or item_named(sheet, sheet.defence) == weapon
            defence = _defence(sheet, weapon.name, game, rules) if can_parry else None
            score, stock = weapon_score(sheet, weapon), ammunition_of(sheet, weapon)
            lines.append(
                WeaponLine(
                    weapon.name,
                    _score_text(score, game) if score is not None else "–" if weapon.sure_hit else "?",
                    weapon.damage,
                    _defence_text(defence),
                    weapon_roll(sheet, weapon),
                    f"{stock.name} ×{stock.quantity}" if stock else "",
                    weapon.description,
                    ability_of(sheet, weapon) if game == "lights_and_shadows" else None,
                )
            )
    for key in (each for each in keys if not item_named(sheet, each)):
        game = game_of(sheet, Item(key, skill=key))
        if plays(sheet.game, game) and (defence := _defence(sheet, key, game, rules)):
            score_text = _score_text(defence.check.throw.bonus, game)
            roll = ("free" if game == "other_actions" else "test", {"skill": key})
            lines.append(WeaponLine(defence.name, score_text, "", _defence_text(defence), roll))
    return lines


def _defence(sheet: Character, key: str, game: Game, rules: HouseRules) -> Defence | None:
    found = usable_defence(sheet, key, Threat(game, is_shot=False), rules)
    return found if isinstance(found, Defence) else None


def _score_text(score: int, game: Game) -> str:
    return signed(score) if game == "other_actions" else number(score)


def _defence_text(defence: Defence | None) -> str:
    if defence is None:
        return ""
    if not defence.is_parry:
        return tr("dodges")
    return tr("blocks {points}", points=defence.blocks) if defence.check.throw.under else tr("parries")
