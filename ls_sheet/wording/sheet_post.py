"""A sheet as a post for a forum or a chat."""

from collections.abc import Iterable

from ls_sheet.rules.games import GAMES
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.secrets import public_states
from ls_sheet.rules.sheet.character import (
    CRITERIA,
    Character,
    Criterion,
)
from ls_sheet.rules.sheet.containers import nested
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.wording import sheet as words
from ls_sheet.wording.language import labelled, say, tr
from ls_sheet.wording.markup import (
    Markup,
    bullets,
    escape,
    italic,
    join_blocks,
    join_lines,
    one_line,
    title,
)
from ls_sheet.wording.numbers import number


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
        lines.append(words.facts_line(words.bonus_facts(character)))
    return lines


def sheet_post(character: Character, rules: HouseRules, markup: Markup) -> str:
    """The sheet's own game alone, in a form that the importer reads back."""

    def facts(found: Iterable[words.Fact]) -> str:
        line = words.facts_line(found)
        # A first name such as "-" or "1." would be read as a bullet, so it gets a real one.
        return escape(line, markup) if not line or line.split()[0].isalpha() else listed([line])

    def listed(lines: Iterable[str]) -> str:
        return bullets(((0, line) for line in lines), markup)

    skills = (
        (
            len(skill.names) - 1,
            labelled(words.skill_name(skill), f"{words.skill_working(skill)} {number(skill.score)}".strip()),
        )
        for skill in words.skills_of(character)
    )
    items = ((depth, words.item_line(character.items[at])) for at, depth in nested(character.items))
    has_difficulty = character.rulebook.has_difficulty
    sections = {
        "identity": listed(labelled(*each) for each in words.identity_facts(character)),
        "states": listed(map(words.state_line, public_states(character.states))),
        "counters": facts((each.name, words.counter_text(each)) for each in character.counters),
        "characteristics": facts(words.characteristic_facts(character)),
        "skills": bullets(skills, markup),
        "action_skills": facts(words.action_facts(character)),
        "armour": facts(words.armour_facts(character)),
        "difficulty": escape(
            "\n".join(_difficulty_lines(character, rules) if has_difficulty else ()), markup
        ),
        "items": bullets(items, markup),
        "descriptions": bullets(words.description_lines(character), markup),
        "saved_rolls": listed(words.power_lines(character)),
        "equipment": escape(character.equipment, markup),
        "notes": escape(character.notes, markup),
    }
    parts = [(words.POST_SECTIONS[name], body) for name, body in sections.items() if body]
    parts += [(words.page_heading(page.name), escape(page.text, markup)) for page in character.pages]
    heading = (
        italic(words.identity(character), markup),
        *(escape(line, markup) for line in _heading_lines(character)),
    )
    bodies = (f"{title(say(name), markup, 2)}\n{body}".rstrip() for name, body in parts)
    return join_blocks((title(character.name, markup), join_lines(heading, markup), *bodies))


def _difficulty_lines(character: Character, rules: HouseRules) -> list[str]:
    in_force = figures(character)
    place = in_force.standing(rules)
    criteria = in_force.difficulty.criteria().items()
    values = (
        (say(CRITERIA[key]), f"{each.value} ({words.row_name(place.rows[key])})") for key, each in criteria
    )
    steps = (
        (tr("{criterion} (step)", criterion=CRITERIA[key]), number(each.step))
        for key, each in criteria
        if each.step != Criterion().step
    )
    return list(
        filter(
            None,
            (words.facts_line(values), words.facts_line(steps), labelled(tr("Die in force"), str(place.die))),
        )
    )
