"""Attacking with a weapon of the sheet, in either game."""

from functools import partial

from msgspec.structs import replace

from ls_sheet.messages import Message, UserError, msg, problems_in
from ls_sheet.rules.actions.defending import (
    action_skill_throw,
    defence_keys,
    grip_throw,
    threat_of,
    unknown_defence,
    usable_defence,
)
from ls_sheet.rules.actions.fainting import fall_chance
from ls_sheet.rules.actions.lights_and_shadows import ability_throw
from ls_sheet.rules.actions.usual_rolls import damage_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.blows import Blow, Exchange
from ls_sheet.rules.rolling.checks import Banded, Foregone, outcome_bands, pass_or_fail
from ls_sheet.rules.rolling.declaration import Action, Cast, Caution, Offer, Plan
from ls_sheet.rules.rolling.defences import Defence
from ls_sheet.rules.rolling.inputs import (
    MODIFIER,
    Choice,
    Number,
    OptionalNumber,
    Placement,
    Raw,
    Situation,
    Switch,
    Weapon,
)
from ls_sheet.rules.rolling.throws import DAMAGE, Throw
from ls_sheet.rules.sheet.abilities import find_ability
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.scores import read_dice
from ls_sheet.rules.sheet.states import STATES, has_state
from ls_sheet.rules.sheet.weapons import (
    ability_of,
    action_skill_of,
    ammunition_of,
    game_of,
    with_one_shot_spent,
)


class _DefenceChoice(Choice, frozen=True, kw_only=True):
    """The target's defence.

    A panel offers the likely defences, while a command may name any item or skill of the target.
    """

    def read(self, raw: Raw, situation: Situation) -> str:
        key = str(raw).strip()
        if key and not situation.sheets[1:]:
            raise UserError(msg("A defence needs the target's sheet."))
        # The sheet's own is no mistake of the roller's: a warning says what is wrong with it.
        if (
            key
            and key != self.default_in(situation)
            and (problem := unknown_defence(situation.sheets[1], key))
        ):
            raise UserError(problem)
        return key


WEAPON = Weapon("weapon", msg("Weapon"), game="both")
PROTECTION = OptionalNumber("protection", msg("Protection"), Placement(lasting=True), low=0)
PIERCE = Switch("pierce", msg("Gap in the armour on a critical"), Placement(commands_only=True))
DEFENCE = _DefenceChoice(
    "defence",
    msg("Defence"),
    Placement(company="others", one_off=True),
    blank=msg("No defence"),
    listing=lambda situation: [(key, key) for each in situation.sheets[1:] for key in defence_keys(each)],
    usual=lambda situation: "".join(each.defence for each in situation.sheets[1:]),
)
DEFEND = Switch("defend", msg("The target defends"), Placement(commands_only=True), from_sheet=lambda _: True)
DEFENCE_MODIFIER = Number(
    "defence_modifier",
    msg("Defence modifier"),
    Placement(company="others", one_off=True, advanced=True),
    default=0,
)
TO_BEAT = OptionalNumber("target", msg("Total to beat"), Placement(game="other_actions", advanced=True))
# The inputs that belong to the target, and that an attacker on another computer is not told.
DEFENDERS_KEYS = (PROTECTION.key, DEFENCE.key, DEFENCE_MODIFIER.key, TO_BEAT.key)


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


def attackers_blow(situation: Situation, weapon: Item, *, has_target: bool) -> Blow:
    """The attacker's side alone: no armour and no defence."""
    sheet, rules, modifier = situation.sheet, situation.rules, situation[MODIFIER]
    dice = read_dice(weapon.damage, sheet, rules) if weapon.damage.strip() else None
    damage = Throw(sheet.name, dice, role=DAMAGE) if dice else None
    if weapon.sure_hit:
        return Blow(hit=Foregone("success"), damage=damage)
    if not weapon.skill and not weapon.skill_id:
        raise UserError(msg("Give this weapon a skill to attack with it."))
    if game_of(sheet, weapon) == "lights_and_shadows":
        if situation[TO_BEAT] is not None:
            raise UserError(msg("An L&S attack is rolled under its skill, with no total to beat."))
        ability = ability_of(sheet, weapon) or find_ability(sheet, weapon.skill)
        throw = ability_throw(situation, sheet, ability, modifier)
        hit = Banded(throw, outcome_bands(throw.bonus, rules))
        return Blow(hit=hit, damage=damage, effect="gap" if situation[PIERCE] else "multiplier")
    skill = action_skill_of(sheet, weapon)
    if skill is None:
        raise UserError(msg("{name} has no action skill “{text}”.", name=sheet.name, text=weapon.skill))
    to_beat = situation[TO_BEAT]
    if to_beat is None and has_target:
        to_beat = rules.undefended_target
    throw = action_skill_throw(sheet, skill, (*situation.names, weapon.name), modifier)
    hit = pass_or_fail(replace(throw, comparison=">", target=to_beat))
    return Exchange(hit=hit, damage=damage, grip=grip_throw(sheet))


def aimed_at(blow: Blow, target: Character, rules: HouseRules) -> Blow:
    falls = partial(fall_chance, target, rules) if target.hit_points else None
    return replace(blow, protection=figures(target).protection, fall_chance=falls)


def _defence(situation: Situation, weapon: Item) -> Defence | Message | None:
    """The target's defence, or why the one that was asked for cannot serve."""
    key = situation[DEFENCE]
    if not key or not situation[DEFEND] or weapon.sure_hit:
        return None
    attacker, target = situation.sheets
    threat = threat_of(attacker, weapon)
    return usable_defence(target, key, threat, situation.rules, situation[DEFENCE_MODIFIER])


def _attack(situation: Situation) -> Plan:
    sheet, weapon = situation.sheet, situation[WEAPON]
    assert weapon
    with problems_in(weapon.name):
        blow = attackers_blow(situation, weapon, has_target=bool(situation.sheets[1:]))
    for target in situation.sheets[1:]:
        blow = aimed_at(blow, target, situation.rules)
    if (protection := situation[PROTECTION]) is not None:
        blow = replace(blow, protection=protection)
    cautions, defence = weapon_cautions(sheet, weapon), _defence(situation, weapon)
    if situation[DEFEND] and not weapon.sure_hit:
        blow = replace(blow, threat="shot" if threat_of(sheet, weapon).is_shot else "blow")
    if isinstance(defence, Defence):
        blow = replace(blow, defence=defence)
    elif defence:
        cautions += (Caution(defence),)
    return Plan(
        blow,
        subject=" → ".join((weapon.name, *(each.name for each in situation.sheets[1:]))),
        cautions=cautions,
        notes=ammunition_notes(sheet, weapon),
        # Only a hit rolls damage, and here the MJ has yet to say that it is one.
        offers={"rolled": (Offer(msg("Roll the damage"), *damage_roll(weapon), at_once=True),)}
        if blow.damage
        else {},
        edit=partial(with_one_shot_spent, weapon=weapon),
    )


ATTACK = Action(
    id="attack",
    title=msg("Attack"),
    help=msg(
        "In L&S: a test under the weapon's skill, then its damage (×1.5 for a special, ×2 for a critical, or "
        "a gap in the armour) less the protection. The target then defends against what is left: a dodge "
        "avoids it all, a parry stops some points, and each defence takes {defence_penalty} off the "
        "defender's scores for the round. In Autres actions: D20 + the weapon's skill must beat the "
        "defender's roll, or {undefended_target} without a defence. A tied parry goes to the stronger."
    ),
    aliases=("attaque",),
    game="both",
    cast=Cast(1, 2, msg("Against"), lasting=True),
    inputs=(WEAPON, MODIFIER, DEFENCE, PROTECTION, PIERCE, DEFEND, DEFENCE_MODIFIER, TO_BEAT),
    prepare=_attack,
    meanings={
        "rolled": msg("Announce the total: the MJ judges it."),
        "failure": msg("The blow misses."),
        "fumble": msg("A blunder: the MJ decides what goes wrong."),
    },
)
