"""The scores of L&S: characteristics and the skill tree."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from ls_sheet.rules import edits, ordering
from ls_sheet.rules.abilities import Ability, abilities
from ls_sheet.rules.actions.lights_and_shadows import chances_at, usual_roll, usual_score
from ls_sheet.rules.character import Character
from ls_sheet.rules.figures import figures
from ls_sheet.rules.house import HouseRules
from ls_sheet.rules.ordering import Where
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.sheet.lists.section import NAME, Cell, Entry, Field, Section
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, percent, signed

SCORE, CHANCE, TICK = "score", "chance", "tick"
PLAIN, SIGNED = NumberKind(), NumberKind(signed=True)
_TICKS = {False: Cell(icon="square", ink="line"), True: Cell(icon="square-check", ink="accent")}
_CRAFTS = {"material": Cell(icon="layers"), "object": Cell(icon="hammer")}


class ChanceFinder:
    """The cell that shows a score's chance, with a character's die. Equal scores are worked out once."""

    def __init__(self, sheet: Character, rules: HouseRules) -> None:
        die = figures(sheet).standing(rules).die
        self.cell = cache(lambda score: Cell(percent(chances_at(score, die, rules).success, 0)))

    @staticmethod
    def basis(sheet: Character, rules: HouseRules) -> object:
        """All that chances depend on, apart from the scores."""
        return figures(sheet).standing(rules).row, sheet.states, rules


def _tip(sheet: Character, rules: HouseRules, ability: Ability) -> str:
    die, crafting = figures(sheet).standing(rules).die, usual_roll(ability)[0] == "craft"
    chances = chances_at(usual_score(ability, sheet), die, rules, crafting=crafting)
    lines = [" › ".join(ability.names), tr("Success: {chance}", chance=percent(chances.success))]
    if chances.fumble is not None:
        lines.append(tr("Fumble: {chance}", chance=percent(chances.fumble)))
    return "\n".join(lines)


class Characteristics(Section):
    main = SCORE
    movable = True

    def __init__(self) -> None:
        self.title = tr("Characteristics")
        self.fields = (Field(NAME, tr("Name"), "muted"), Field(SCORE, tr("Score")))

    def basis(self, sheet: Character, rules: HouseRules) -> object:
        # As a list, since dictionaries are equal whatever their order. A namesake skill changes a key.
        return list(sheet.characteristics.items()), sheet.skills

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        return [
            Entry(
                each.name,
                {NAME: Cell(each.name, each.name), SCORE: Cell(number(each.score), each.score, PLAIN)},
                usual_roll(each),
            )
            for each in abilities(sheet)[: len(sheet.characteristics)]
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        scores = sheet.characteristics
        changed = edits.renamed_score(scores, key, value) if field == NAME else scores | {key: value}
        return replace(sheet, characteristics=changed)

    def without(self, sheet: Character, key: str) -> Character:
        return replace(sheet, characteristics=edits.without_score(sheet.characteristics, key))

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        return replace(
            sheet, characteristics=ordering.reordered_table(sheet.characteristics, key, where, target)
        )

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        return _tip(sheet, rules, abilities(sheet)[list(sheet.characteristics).index(key)])


class Skills(Section):
    main = SCORE
    movable = nests = True

    def __init__(self) -> None:
        self.title = tr("Skills")
        self.fields = (
            Field(TICK, button=True),
            Field(NAME, tr("Name")),
            Field("craft", ink="muted", snug=True, optional=1),
            Field("own", ink="muted", snug=True, optional=1),
            Field(SCORE, tr("Score"), bold=True),
            Field(CHANCE, ink="accent", optional=1),
        )
        # Each skill's entry, kept for as long as the skill, its tick and its chance stay the same.
        self._made: dict[tuple[Ability, bool, Cell], Entry] = {}

    def basis(self, sheet: Character, rules: HouseRules) -> object:
        return sheet.skills, list(sheet.characteristics), ChanceFinder.basis(sheet, rules)

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        finder, before = ChanceFinder(sheet, rules), self._made
        self._made = {}
        for ability in abilities(sheet)[len(sheet.characteristics) :]:
            ticked = edits.skill_at(sheet, ability.position).ticked
            source = (ability, ticked, finder.cell(usual_score(ability, sheet)))
            self._made[source] = before.get(source) or _skill_entry(*source)
        return list(self._made.values())

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        return edits.with_skill_changed(sheet, ordering.skill_with_id(sheet, key).position, **{field: value})

    def without(self, sheet: Character, key: str) -> Character:
        return edits.without_skill(sheet, ordering.skill_with_id(sheet, key).position)

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        return ordering.with_skill_placed(sheet, key, where, target)

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        if field == TICK:
            return tr("Tick a skill that went well, to raise it with experience later.")
        return _tip(sheet, rules, ordering.skill_with_id(sheet, key))


def _skill_entry(ability: Ability, ticked: bool, chance: Cell) -> Entry:
    own, total, depth = ability.scores[-1], usual_score(ability), len(ability.names) - 1
    cells = {TICK: _TICKS[ticked], NAME: Cell(ability.name, ability.name)}
    if depth:
        cells["own"] = Cell(signed(own) + (" ÷2" if total != ability.score else ""))
    elif ability.craft:
        cells["craft"] = _CRAFTS[ability.craft]
    cells |= {SCORE: Cell(number(total), own, SIGNED if depth else PLAIN), CHANCE: chance}
    return Entry(ability.id, cells, usual_roll(ability), depth)
