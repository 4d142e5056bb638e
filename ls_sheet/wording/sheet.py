"""A whole character in words: the parts that a post and a printed sheet share, and the post."""

from collections.abc import Callable, Iterable, Iterator

from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.games import GAMES, Game, plays
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.secrets import public_states
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.character import (
    BONUSES,
    CRITERIA,
    KINDS,
    Character,
    Criterion,
    State,
    action_skill_label,
    identity_label,
)
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.descriptions import DESCRIBED, Subject, descriptions
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES, Counter, Item
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.markup import (
    Markup,
    bullets,
    escape,
    italic,
    join_blocks,
    join_lines,
    lines_of,
    one_line,
    title,
)
from ls_sheet.wording.numbers import decimal, number, signed
from ls_sheet.wording.powers import power_details, power_line, roll_label, shown_powers
from ls_sheet.wording.states import state_label

# A label and its value.
Fact = tuple[str, str]
_WEIGHT_PLACES = 6
# How each field of an item is worded. The importer reads these back, and the sections of a post too.
ITEM_DETAILS: dict[str, Callable[[str], Message]] = {
    "weight": lambda value: msg("weight {weight}", weight=value),
    "protection": lambda value: msg("protection {points}", points=value),
    "encumbrance": lambda value: msg("encumbrance {points}", points=value),
    "blocks": lambda value: msg("blocks {points}", points=value),
    "damage": lambda value: msg("damage {dice}", dice=value),
    "sure_hit": lambda _: msg("no roll"),
    "skill": lambda value: msg("skill {name}", name=value),
    "ammunition": lambda value: msg("ammunition {name}", name=value),
    "effect": lambda value: msg("effect {moves}", moves=value),
    "inside": lambda value: msg("inside {name}", name=value),
}
POST_SECTIONS: dict[str, Message] = {
    "identity": msg("Identity"),
    "states": msg("States"),
    "counters": msg("Counters"),
    "characteristics": msg("Characteristics"),
    "skills": msg("Skills"),
    "action_skills": msg("Action skills"),
    "armour": msg("Armour"),
    "difficulty": msg("Difficulty table"),
    "items": msg("Inventory"),
    "descriptions": msg("Descriptions"),
    "saved_rolls": msg("Powers and rolls"),
    "equipment": msg("Equipment"),
    "notes": msg("Notes"),
}


def page_heading(title: str) -> Message:
    """Heads a page of the notebook in a post, after all the sections."""
    return msg("Notebook: {title}", title=title)


def identity(character: Character) -> str:
    return " · ".join((say(KINDS[character.kind]), *character.tags))


def subtitle(character: Character) -> str:
    """Under the name of a sheet that is only read. Kinds and tags are the MJ's, to sort NPCs by."""
    return "" if character.kind == "player" else identity(character)


def bonus_facts(character: Character) -> list[Fact]:
    bonuses = [(say(label), signed(character.bonus(key))) for key, label in BONUSES.items()]
    return [*bonuses, (tr("Moral"), number(character.moral))]


def characteristic_facts(character: Character) -> list[Fact]:
    return [(name, number(score)) for name, score in character.characteristics.items()]


def action_text(character: Character, key: str) -> str:
    """An action skill's value, with the bonus that goes with it."""
    value, bonus = signed(character.action_skills.get(key, 0)), character.action_bonuses.get(key)
    return f"{value} ({say(BONUSES[bonus])})" if bonus else value


def action_facts(character: Character) -> list[Fact]:
    skills = character.all_action_skills()
    return [
        *((say(action_skill_label(key)), action_text(character, key)) for key in skills),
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
    """Those of the sheet's own game."""
    return [
        (each.name, " · ".join(power_details(each)) if each.is_power else roll_label(each))
        for each in shown_powers(character)
    ]


def tally_facts(character: Character) -> list[Fact]:
    """Hit points, then the other game's bonuses and moral, then the counters."""
    left = figures(character).hit_points_left
    return [
        *([] if left is None else [(tr("HP"), f"{number(left)}/{character.hit_points}")]),
        *(bonus_facts(character) if character.rulebook.has_bonuses else ()),
        *((counter.name, counter_text(counter)) for counter in character.counters),
    ]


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
    return f"{signed(skill.scores[-1])}{'/2' if skill.is_halved else ''} ="


def row_name(row: int) -> str:
    return f"x{row + 1}"


def facts_line(facts: Iterable[Fact], space: str = " ") -> str:
    return f"{space}· ".join(f"{one_line(label)}{space}{one_line(value)}" for label, value in facts)


def item_line(item: Item) -> str:
    """The quantity always comes first, which tells a reader where the name ends."""
    weight = decimal(item.weight, _WEIGHT_PLACES)
    details = (
        f"×{item.quantity}",
        item.weight and say(ITEM_DETAILS["weight"](weight)),
        item.place != "carried" and say(PLACES[item.place]).lower(),
        item.inside and say(ITEM_DETAILS["inside"](item.inside)),
    )
    return _detailed(item.name, (*details, *item_uses(item)))


def item_uses(item: Item) -> list[str]:
    """What it does as armour, as a weapon, or when it is used."""
    values = {key: getattr(item, key) for key in ITEM_DETAILS if key not in ("weight", "inside")}
    blank = Item("")
    return [
        say(ITEM_DETAILS[key](str(value))) for key, value in values.items() if value != getattr(blank, key)
    ]


def state_line(state: State) -> str:
    """An action among those that it counts for stands in brackets, since a skill may have its name."""
    only = tuple(f"[{say(ACTIONS[each].title)}]" if each in ACTIONS else each for each in state.only)
    turns = state.turns and trn("{count} turn", "{count} turns", state.turns)
    return _detailed(state_label(state), (turns, only and tr("only: {names}", names=only)))


def _detailed(name: str, details: Iterable[object]) -> str:
    return " — ".join(filter(None, (name, " · ".join(str(each) for each in details if each))))


def power_lines(character: Character) -> list[str]:
    return list(map(power_line, shown_powers(character)))


def counter_text(counter: Counter) -> str:
    figures = number(counter.value) if counter.max is None else f"{number(counter.value)}/{counter.max}"
    return tr("{figures} (rest)", figures=figures) if counter.refills else figures


def _difficulty_lines(character: Character, rules: HouseRules) -> list[str]:
    in_force = figures(character)
    place = in_force.standing(rules)
    criteria = in_force.difficulty.criteria().items()
    values = ((say(CRITERIA[key]), f"{each.value} ({row_name(place.rows[key])})") for key, each in criteria)
    steps = (
        (tr("{criterion} (step)", criterion=CRITERIA[key]), number(each.step))
        for key, each in criteria
        if each.step != Criterion().step
    )
    return list(
        filter(None, (facts_line(values), facts_line(steps), labelled(tr("Die in force"), str(place.die))))
    )


def subject_name(subject: Subject) -> str:
    return say(action_skill_label(subject[1])) if subject[0] == "action_skill" else subject[1]


def description_lines(character: Character) -> Iterator[tuple[int, str]]:
    for subject, text in descriptions(character).items():
        yield 0, labelled(say(DESCRIBED[subject[0]]), subject_name(subject))
        yield from ((1, line) for line in lines_of(text))


def _heading_lines(character: Character) -> list[str]:
    lines = []
    if character.game != "both":
        lines.append(labelled(tr("Game"), say(GAMES[character.game])))
    if (left := figures(character).hit_points_left) is not None:
        lines.append(f"{tr('Hit points')} {number(left)}/{character.hit_points}")
    stated = (
        (tr("Name for the players"), character.public_name),
        (tr("Fainting threshold"), character.faint_threshold),
        (tr("Defence"), character.defence),
        (tr("Terrifying"), character.terrifying and tr("yes")),
    )
    lines += [labelled(name, one_line(str(value))) for name, value in stated if value]
    if character.rulebook.has_bonuses:
        lines.append(facts_line(bonus_facts(character)))
    return lines


def sheet_post(character: Character, rules: HouseRules, markup: Markup) -> str:
    """The sheet's own game alone, in a form that the importer reads back."""

    def facts(found: Iterable[Fact]) -> str:
        line = facts_line(found)
        # A first name such as "-" or "1." would be read as a bullet, so it gets a real one.
        return escape(line, markup) if not line or line.split()[0].isalpha() else listed([line])

    def listed(lines: Iterable[str]) -> str:
        return bullets(((0, line) for line in lines), markup)

    skills = (
        (
            len(skill.names) - 1,
            labelled(skill_name(skill), f"{skill_working(skill)} {number(skill.score)}".strip()),
        )
        for skill in skills_of(character)
    )
    items = ((depth, item_line(character.items[at])) for at, depth in nested(character.items))
    who = (labelled(say(identity_label(key)), text) for key, text in character.identity.items() if text)
    sections: tuple[tuple[Game, str, str], ...] = (
        ("both", "identity", listed(who)),
        ("both", "states", listed(map(state_line, public_states(character.states)))),
        ("both", "counters", facts((each.name, counter_text(each)) for each in character.counters)),
        ("lights_and_shadows", "characteristics", facts(characteristic_facts(character))),
        ("lights_and_shadows", "skills", bullets(skills, markup)),
        ("other_actions", "action_skills", facts(action_facts(character))),
        ("other_actions", "armour", facts(armour_facts(character))),
        (
            "lights_and_shadows",
            "difficulty",
            escape("\n".join(_difficulty_lines(character, rules)), markup),
        ),
        ("both", "items", bullets(items, markup)),
        ("both", "descriptions", bullets(description_lines(character), markup)),
        ("both", "saved_rolls", listed(power_lines(character))),
        ("both", "equipment", escape(character.equipment, markup)),
        ("both", "notes", escape(character.notes, markup)),
    )
    heading = (
        italic(identity(character), markup),
        *(escape(line, markup) for line in _heading_lines(character)),
    )
    shown = [(name, body) for game, name, body in sections if body and plays(character.game, game)]
    return join_blocks(
        (
            title(character.name, markup),
            join_lines(heading, markup),
            *(f"{title(say(POST_SECTIONS[name]), markup, 2)}\n{body}" for name, body in shown),
            *(
                f"{title(say(page_heading(page.name)), markup, 2)}\n{escape(page.text, markup)}".rstrip()
                for page in character.pages
            ),
        )
    )
