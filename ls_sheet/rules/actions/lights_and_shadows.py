"""L&S rolls: an open-ended D20 under a score."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

from msgspec import Struct

from ls_sheet.dice.expression import Expression
from ls_sheet.messages import UserError, msg, problems_in
from ls_sheet.rules.actions.usual_rolls import damage_roll, saved_roll
from ls_sheet.rules.house.house_rules import MAX_DIFFICULTY_ROWS, HouseRules
from ls_sheet.rules.rolling.checks import Banded, Contest, outcome_bands, pass_or_fail
from ls_sheet.rules.rolling.custom_states import ability_names, state_terms
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Action, Cast, Offer, Plan
from ls_sheet.rules.rolling.hindrances import hindrances
from ls_sheet.rules.rolling.inputs import (
    MODIFIER,
    Cascades,
    Given,
    Number,
    OptionalNumber,
    OwnAbility,
    Placement,
    RivalAbility,
    Situation,
    can_craft,
)
from ls_sheet.rules.rolling.outcomes import success_chance
from ls_sheet.rules.rolling.throws import Term, Throw, optional_term, sum_terms
from ls_sheet.rules.sheet.abilities import Ability, find_ability
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.difficulty import die_of_row
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.weapons import ability_of, weapons
from ls_sheet.text import fold

SKILL = OwnAbility("skill", msg("Skill"))
AGAINST = RivalAbility("against", msg("Their skill"), Placement(company="others"), blank=msg("The same"))
AGAINST_MODIFIER = Number("against_modifier", msg("Their modifier"), Placement(one_off=True), default=0)
AGAINST_SCORE = OptionalNumber(
    "against_score", msg("Their score"), Placement(company="alone", replaces="against_margin"), suggested=10
)
AGAINST_MARGIN = OptionalNumber(
    "against_margin",
    msg("Or their margin"),
    Placement(company="alone", replaces="against_score"),
    signed=True,
)
AGAINST_ROW = Number(
    "against_row",
    msg("Their difficulty row"),
    Placement(company="alone", advanced=True),
    default=1,
    low=1,
    high=MAX_DIFFICULTY_ROWS,
)
MATERIAL = Cascades("material", msg("Materials"), blank=msg("None"), craft="material", many=True)
OBJECT = Cascades("object", msg("Object"), blank=msg("None"), craft="object")

_EFFECTS = {
    "legendary": (msg("Roll the effect ×3"), "3"),
    "critical": (msg("Roll the effect ×2"), "2"),
    "special": (msg("Roll the effect ×1.5"), "1.5"),
}


def _under(
    situation: Situation, sheet: Character, terms: Sequence[Term], names: Iterable[str], modifier: int
) -> Throw:
    states = state_terms(sheet, (*situation.names, *names))
    die = figures(sheet).standing(situation.rules).die
    return Throw(
        sheet.name, die, (*terms, *states, *hindrances(sheet), *optional_term("modifier", modifier)), "<="
    )


def ability_throw(
    situation: Situation, sheet: Character, ability: Ability, modifier: int = 0, names: Iterable[str] = ()
) -> Throw:
    """`names` are those of the action that a scene rolls."""
    return _under(situation, sheet, _terms(ability), (*names, *ability_names(ability)), modifier)


def score_check(score: int, die: Expression, rules: HouseRules) -> Banded:
    """A test at a bare score, for the chances that the sheet and the odds explorer show."""
    return Banded(Throw("", die, (Term(score, "score"),), "<="), outcome_bands(score, rules))


def _terms(ability: Ability, shared_by: int = 1) -> list[Term]:
    """Each level of its cascade. Several materials share the score, which is their mean."""
    return [
        Term(score, name=name, divisor=shared_by * (2 if level == 2 and ability.is_halved else 1))
        for level, (name, score) in enumerate(zip(ability.names, ability.scores, strict=True))
    ]


def usual_roll(ability: Ability) -> tuple[str, Given]:
    """The action and inputs that rolling a row of the sheet stands for."""
    if ability.craft and can_craft(ability, ability.craft):
        return "craft", {ability.craft: (ability.key,)}
    return "test", {"skill": ability.key}


class Chances(Struct, frozen=True):
    """What a row of the sheet shows. Crafting has no fumble."""

    success: float
    fumble: float | None


def usual_score(ability: Ability, sheet: Character | None = None) -> int:
    """The score of a row's usual roll, with the states and hindrances of `sheet` if it is given."""
    if not sheet or not (sheet.states or sheet.faint_threshold):
        return ability.score
    action = CRAFT if usual_roll(ability)[0] == CRAFT.id else TEST
    states = state_terms(sheet, chain(action.names, ability_names(ability)))
    return ability.score + sum_terms((*states, *hindrances(sheet)))


def chances_at(score: int, die: Expression, rules: HouseRules, *, crafting: bool = False) -> Chances:
    odds = score_check(score, die, rules).odds()
    return Chances(success_chance(odds), None if crafting else odds.get("fumble", 0.0))


def _effect_offers(sheet: Character, ability: Ability) -> dict[str, tuple[Offer, ...]]:
    """The effect is the skill's weapon's damage, or a saved roll named after it, as in "Rapière (dégâts)"."""
    name = re.compile(rf"{re.escape(fold(ability.name))}\s*($|[(:–-]|degats|damage)")
    calls = (
        *(damage_roll(each) for each in weapons(sheet) if each.damage and ability_of(sheet, each) == ability),
        *(
            saved_roll(saved.name, saved)
            for saved in sheet.saved_rolls
            if saved.dice and not saved.is_power and name.match(fold(saved.name))
        ),
    )
    dice = calls[0][1] if calls else {"name": ""}
    return {
        outcome: (Offer(label, "dice", {**dice, "multiplier": by}),)
        for outcome, (label, by) in _EFFECTS.items()
    }


def _test(situation: Situation) -> Plan:
    ability = situation[SKILL]
    throw = ability_throw(situation, situation.sheet, ability, situation[MODIFIER])
    check = Banded(throw, outcome_bands(throw.bonus, situation.rules))
    return Plan(check, subject=ability.name, offers=_effect_offers(situation.sheet, ability))


def plan_craft(situation: Situation) -> Plan:
    materials, objects = situation[MATERIAL], situation[OBJECT]
    if not materials and not objects:
        raise UserError(msg("Crafting needs a material, an object, or both."))
    names = (*CRAFT.names, *ability_names(*materials, *objects))
    terms = [term for each in materials for term in _terms(each, len(materials))]
    terms += [term for each in objects for term in _terms(each)]
    throw = _under(situation, situation.sheet, terms, names, situation[MODIFIER])
    return Plan(pass_or_fail(throw), subject=", ".join(each.name for each in (*objects, *materials)))


def _opposed(situation: Situation) -> Plan:
    ability = situation[SKILL]
    own = ability_throw(situation, situation.sheet, ability, situation[MODIFIER])
    return Plan(Contest((own, *_rivals(situation))), subject=ability.name)


def _rivals(situation: Situation) -> list[Throw]:
    rules, others, modifier = situation.rules, situation.sheets[1:], situation[AGAINST_MODIFIER]
    score, margin = situation[AGAINST_SCORE], situation[AGAINST_MARGIN]
    if bool(others) + (score is not None) + (margin is not None) != 1:
        raise UserError(msg("An opposition needs one kind of opponent: another sheet, a score, or a margin."))
    extra = optional_term("modifier", modifier)
    if margin is not None:
        return [Throw("", Expression(), (Term(margin, "announced"), *extra), "<=")]
    if score is not None:
        die = die_of_row(min(situation[AGAINST_ROW], len(rules.difficulty_limits)) - 1, rules)
        return [Throw("", die, (Term(score, "score"), *extra), "<=")]
    name = situation[AGAINST] or str(situation.given[SKILL.key])
    with problems_in(AGAINST.key):
        return [ability_throw(situation, other, find_ability(other, name), modifier) for other in others]


TEST = Action(
    id="test",
    title=msg("Test"),
    help=msg(
        "Roll the open-ended D20 at or under the score. A tenth of the score or less is a critical, and twice "
        "that is a special. Double the score is a fumble, or 19 when the score is under 10. The worst "
        "criterion of the difficulty table sets the face from which the die is rolled again and added: "
        "{difficulty_limits}. {low_chain_rule} {legendary_rule}"
    ),
    inputs=(SKILL, MODIFIER),
    game="lights_and_shadows",
    prepare=_test,
    meanings={
        "legendary": msg("A feat for the songs: the effect is tripled."),
        "critical": msg("Double the effect, or choose a particular effect instead."),
        "special": msg("The effect is multiplied by 1.5."),
        "success": msg("The action works."),
        "failure": msg("The action doesn't work."),
        "fumble": msg("A blunder: the MJ decides what goes wrong."),
    },
)
OPPOSED = Action(
    id="opposed",
    title=msg("Opposition"),
    help=msg(
        "Each side rolls under its own score with its own die. The better margin wins, even when both fail, "
        "and there are no criticals or fumbles. Against several opponents, one roll faces each of theirs."
    ),
    aliases=("opposition",),
    cast=Cast(1, MAX_SHEETS, msg("Against")),
    inputs=(SKILL, AGAINST, AGAINST_SCORE, AGAINST_MARGIN, MODIFIER, AGAINST_MODIFIER, AGAINST_ROW),
    game="lights_and_shadows",
    prepare=_opposed,
    meanings={
        "win": msg("The better margin carries the day."),
        "draw": msg("Equal margins: neither side gains."),
        "loss": msg("The other side has the better margin."),
    },
    presets={
        f"{skill} / {against}": {"skill": skill, "against": against}
        for skill, against in (
            ("Marchandage", "Marchandage"),
            ("Discrétion", "Ouïe"),
            ("Camouflage", "Vue"),
            ("Séduction", "Pouvoir"),
            ("Vitesse", "Vitesse"),
        )
    },
)
CRAFT = Action(
    id="craft",
    title=msg("Crafting"),
    help=msg(
        "The score adds the material (two skills in cascade, averaged over several materials) to the object "
        "(two skills and half of a third), rounded down once. Tools, workshop and time go into the modifier. "
        "The margin gives the quality. Magic items are not made this way."
    ),
    aliases=("fabrication",),
    inputs=(MATERIAL, OBJECT, MODIFIER),
    game="lights_and_shadows",
    prepare=plan_craft,
    meanings={
        "success": msg("The work is sound: the higher the margin, the finer it is."),
        "failure": msg("The work is flawed: the lower the margin, the worse it is."),
    },
)
ACTIONS = (TEST, OPPOSED, CRAFT)
