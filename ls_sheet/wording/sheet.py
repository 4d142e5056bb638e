"""A whole character in words: the parts that a post and a printed sheet share, and the post."""

from collections.abc import Iterable

from ls_sheet.rules.abilities import Ability, abilities
from ls_sheet.rules.actions.lights_and_shadows import usual_score
from ls_sheet.rules.character import BONUSES, CRITERIA, KINDS, Character, action_skill_label
from ls_sheet.rules.difficulty import standing
from ls_sheet.rules.house import HouseRules
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import Markup, bullets, escape, italic, join_blocks, join_lines, one_line, title
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label

# A label and its value.
Fact = tuple[str, str]


def identity(character: Character, *, tags: bool = True) -> str:
    return " · ".join((say(KINDS[character.kind]), *(character.tags if tags else ())))


def bonus_facts(character: Character) -> list[Fact]:
    bonuses = [(say(label), signed(character.bonus(key))) for key, label in BONUSES.items()]
    return [*bonuses, (tr("Moral"), number(character.moral))]


def characteristic_facts(character: Character) -> list[Fact]:
    return [(name, number(score)) for name, score in character.characteristics.items()]


def action_facts(character: Character) -> list[Fact]:
    skills = character.all_action_skills().items()
    return [
        *((say(action_skill_label(key)), signed(value)) for key, value in skills),
        (tr("Athletics level"), number(character.athletics_level)),
        *([(tr("Water breathing"), tr("yes"))] if character.water_breathing else []),
    ]


def armour_facts(character: Character) -> list[Fact]:
    armour = character.armour
    return [
        *([(tr("Run modifier"), signed(armour.run_modifier))] if armour.run_modifier else []),
        *((part, number(value)) for part, value in armour.classes.items()),
    ]


def saved_roll_facts(character: Character) -> list[Fact]:
    return [(saved.name, saved.dice) for saved in character.saved_rolls]


def states_text(character: Character) -> str:
    return ", ".join(map(state_label, character.states))


def skills_of(character: Character) -> list[Ability]:
    return [ability for ability in abilities(character) if not ability.is_characteristic]


def skill_name(skill: Ability) -> str:
    """A crafting cascade says what it is at its root."""
    if not skill.craft or len(skill.names) > 1:
        return skill.name
    return f"{skill.name} ({tr('material') if skill.craft == 'material' else tr('object')})"


def skill_working(skill: Ability) -> str:
    """What a specialisation adds to its parents, as in `+9 =`. Empty for a root skill."""
    if len(skill.names) == 1:
        return ""
    return f"{signed(skill.scores[-1])}{'/2' if usual_score(skill) != skill.score else ''} ="


def row_name(row: int) -> str:
    return f"x{row + 1}"


def facts_line(facts: Iterable[Fact], space: str = " ") -> str:
    return f"{space}· ".join(f"{one_line(label)}{space}{one_line(value)}" for label, value in facts)


def _labelled(label: str, value: str) -> str:
    return tr("{place}: {problem}", place=label, problem=value)


def _difficulty_lines(character: Character, rules: HouseRules) -> list[str]:
    place = standing(character.difficulty, rules)
    criteria = (
        f"{say(CRITERIA[key])} {criterion.value} ({row_name(place.rows[key])})"
        for key, criterion in character.difficulty.criteria().items()
    )
    return [" · ".join(criteria), _labelled(tr("Die in force"), str(place.die))]


def sheet_post(character: Character, rules: HouseRules, markup: Markup) -> str:
    def facts(found: list[Fact]) -> str:
        return escape(facts_line(found), markup)

    skills = (
        (
            len(skill.names) - 1,
            _labelled(skill_name(skill), f"{skill_working(skill)} {number(usual_score(skill))}".strip()),
        )
        for skill in skills_of(character)
    )
    sections = (
        (tr("States"), escape(states_text(character), markup)),
        (tr("Characteristics"), facts(characteristic_facts(character))),
        (tr("Skills"), bullets(skills, markup)),
        (tr("Action skills"), facts(action_facts(character))),
        (tr("Armour"), facts(armour_facts(character))),
        (tr("Difficulty table"), escape("\n".join(_difficulty_lines(character, rules)), markup)),
        (tr("Saved rolls"), bullets(((0, _labelled(*fact)) for fact in saved_roll_facts(character)), markup)),
        (tr("Equipment"), escape(character.equipment, markup)),
        (tr("Notes"), escape(character.notes, markup)),
    )
    return join_blocks(
        (
            title(character.name, markup),
            join_lines((italic(identity(character), markup), facts(bonus_facts(character))), markup),
            *(f"{title(name, markup, 2)}\n{body}" for name, body in sections if body),
        )
    )
