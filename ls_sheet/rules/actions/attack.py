"""Attacking with a weapon of the sheet."""

from functools import partial

from ls_sheet.messages import Message, UserError, msg, problems_in
from ls_sheet.rules.actions.lights_and_shadows import ability_throw, outcome_bands
from ls_sheet.rules.rolling.blows import Blow
from ls_sheet.rules.rolling.checks import Banded
from ls_sheet.rules.rolling.declaration import Action, Cast, Caution, Plan
from ls_sheet.rules.rolling.inputs import MODIFIER, OptionalNumber, Placement, Situation, Switch, Weapon
from ls_sheet.rules.rolling.throws import Throw
from ls_sheet.rules.sheet.abilities import Ability, find_ability
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.states import STATES, has_state
from ls_sheet.rules.sheet.weapons import ability_of, action_skill_of, ammunition_of, with_one_shot_spent

WEAPON = Weapon("weapon", msg("Weapon"), game="lights_and_shadows")
PROTECTION = OptionalNumber("protection", msg("Protection"), Placement(lasting=True), low=0)
PIERCE = Switch("pierce", msg("Gap in the armour on a critical"), Placement(commands_only=True))


def weapon_cautions(sheet: Character, weapon: Item) -> tuple[Caution, ...]:
    ammunition = ammunition_of(sheet, weapon)
    texts: list[Message] = []
    for item in (weapon, *([ammunition] if ammunition and ammunition is not weapon else [])):
        if not item.quantity:
            texts.append(msg("No “{name}” left.", name=item.name))
        elif item.place == "stored":
            texts.append(msg("“{name}” is stored, and not at hand.", name=item.name))
    if weapon.ammunition and not ammunition:
        texts.append(msg("No “{name}” left.", name=weapon.ammunition))
    if has_state(sheet, "no_attack"):
        texts.append(STATES["no_attack"].effect)
    return tuple(Caution(text, serious=True) for text in texts)


def ammunition_notes(sheet: Character, weapon: Item) -> tuple[Message, ...]:
    ammunition = ammunition_of(sheet, weapon)
    if not ammunition or not ammunition.quantity:
        return ()
    return (msg("{name}: {count} left", name=ammunition.name, count=ammunition.quantity),)


def _ability(sheet: Character, weapon: Item) -> Ability:
    if ability := ability_of(sheet, weapon):
        return ability
    if action_skill_of(sheet, weapon):
        raise UserError(msg("Its skill belongs to Autres actions: roll it with the action “free”."))
    if not weapon.skill:
        raise UserError(msg("Give this weapon a skill to attack with it."))
    return find_ability(sheet, weapon.skill)


def _attack(situation: Situation) -> Plan:
    sheet, rules, weapon = situation.sheet, situation.rules, situation[WEAPON]
    assert weapon
    with problems_in(weapon.name):
        hit = ability_throw(situation, sheet, _ability(sheet, weapon), situation[MODIFIER])
        damage = Throw(sheet.name, read_dice(weapon.damage, sheet, rules)) if weapon.damage.strip() else None
    target = figures(situation.sheets[1]) if situation.sheets[1:] else None
    protection = situation[PROTECTION]
    if protection is None:
        protection = target.protection if target else 0
    blow = Blow(
        Banded(hit, outcome_bands(hit.bonus, rules)),
        damage,
        protection,
        situation[PIERCE],
        target.hit_points_left if target else None,
    )
    return Plan(
        blow,
        subject=" → ".join((weapon.name, *(each.name for each in situation.sheets[1:]))),
        cautions=weapon_cautions(sheet, weapon),
        notes=ammunition_notes(sheet, weapon),
        edit=partial(with_one_shot_spent, weapon=weapon),
    )


ATTACK = Action(
    id="attack",
    title=msg("Attack"),
    help=msg(
        "A test under the weapon's skill, then on any success its damage: ×1.5 for a special, ×2 for a "
        "critical, rounded down, less the target's protection. A critical may find a gap in the armour "
        "instead: no multiplier and no protection. A parry is an ordinary test."
    ),
    aliases=("attaque",),
    game="lights_and_shadows",
    cast=Cast(1, 2, msg("Against"), lasting=True),
    inputs=(WEAPON, MODIFIER, PROTECTION, PIERCE),
    prepare=_attack,
    meanings={
        "failure": msg("The blow misses."),
        "fumble": msg("A blunder: the MJ decides what goes wrong."),
    },
)
