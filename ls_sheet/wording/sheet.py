"""The lists of a sheet in words, for posts, paper and phones. Those of a game that it doesn't play are empty."""

from collections.abc import Callable, Container, Iterable, Iterator

from ls_sheet.messages import Message, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.character import (
    BONUSES,
    KINDS,
    Armour,
    Character,
    SavedRoll,
    State,
    action_skill_label,
    identity_label,
)
from ls_sheet.rules.sheet.descriptions import DESCRIBED, Subject, descriptions
from ls_sheet.rules.sheet.difficulty import is_extrapolated
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import PLACES, Counter, Item
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.markup import lines_of, one_line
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
    return [*bonuses, (tr("Moral"), number(character.moral))] if character.rulebook.has_bonuses else []


def identity_facts(character: Character) -> list[Fact]:
    return [(say(identity_label(key)), text) for key, text in character.identity.items() if text]


def characteristic_facts(character: Character) -> list[Fact]:
    scores = character.characteristics if character.rulebook.has_skills else {}
    return [(name, number(score)) for name, score in scores.items()]


def skills_of(character: Character, without: Container[str] = ()) -> list[Ability]:
    """`without` are keys from `own_skills`, where the weapons are listed with their scores."""
    known = abilities(character) if character.rulebook.has_skills else ()
    return [each for each in known if not each.is_characteristic and each.id not in without]


def action_skills_of(character: Character, without: Container[str] = ()) -> list[str]:
    known = character.all_action_skills() if character.rulebook.has_bonuses else ()
    return [key for key in known if key not in without]


def action_text(character: Character, key: str) -> str:
    """An action skill's value, with the bonus that goes with it."""
    value, bonus = signed(character.action_skills.get(key, 0)), character.action_bonuses.get(key)
    return f"{value} ({say(BONUSES[bonus])})" if bonus else value


def action_facts(character: Character, without: Container[str] = ()) -> list[Fact]:
    """The action skills, then what the body can do."""
    skills = action_skills_of(character, without)
    return [
        *((say(action_skill_label(key)), action_text(character, key)) for key in skills),
        *body_facts(character),
    ]


def body_facts(character: Character) -> list[Fact]:
    if not character.rulebook.has_bonuses:
        return []
    breathing = [(tr("Water breathing"), tr("yes"))] if character.water_breathing else []
    return [(tr("Athletics level"), number(character.athletics_level)), *breathing]


def armour_facts(character: Character) -> list[Fact]:
    armour = character.armour if character.rulebook.has_bonuses else Armour()
    return [
        *([(tr("Run modifier"), signed(armour.run_modifier))] if armour.run_modifier else []),
        *((part, number(value)) for part, value in armour.classes.items()),
    ]


def brief_lists(character: Character, space: str = " ") -> dict[str, str]:
    """The scores and the powers, one line a list, by title. It serves an NPC's card and its preview."""
    lists = {
        tr("Characteristics"): characteristic_facts(character),
        tr("Skills"): [("/".join(each.names), number(each.score)) for each in skills_of(character)],
        tr("Action skills"): [fact for fact in action_facts(character) if fact[1] not in ("+0", "0")],
        tr("Armour"): armour_facts(character),
        tr("Powers and rolls"): list(map(power_fact, shown_powers(character))),
    }
    return {name: facts_line(facts, space) for name, facts in lists.items()}


def power_fact(saved: SavedRoll) -> Fact:
    return saved.name, " · ".join(power_details(saved)) if saved.is_power else roll_label(saved)


def tally_facts(character: Character) -> list[Fact]:
    """Hit points, then the other game's bonuses and moral, then the counters."""
    left = figures(character).hit_points_left
    return [
        *([] if left is None else [(tr("HP"), f"{number(left)}/{character.hit_points}")]),
        *bonus_facts(character),
        *((counter.name, counter_text(counter)) for counter in character.counters),
    ]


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


def limit_text(row: int, rules: HouseRules) -> str:
    """The face from which that row's die is rolled again. A star marks one that the game doesn't give."""
    limit = rules.difficulty_limits[row]
    return f"{limit}{'+' * (limit < 20)}{'*' * is_extrapolated(row, rules)}"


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


def subject_name(subject: Subject) -> str:
    return say(action_skill_label(subject[1])) if subject[0] == "action_skill" else subject[1]


def description_lines(character: Character) -> Iterator[tuple[int, str]]:
    for subject, text in descriptions(character).items():
        yield 0, labelled(say(DESCRIBED[subject[0]]), subject_name(subject))
        yield from ((1, line) for line in lines_of(text))
