"""The scores of L&S: characteristics and the skill tree."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from ls_sheet.rules.actions.lights_and_shadows import chances_at, usual_roll, usual_score
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.sheet import edits, ordering
from ls_sheet.rules.sheet.abilities import Ability, abilities
from ls_sheet.rules.sheet.character import Character, walk_skills
from ls_sheet.rules.sheet.experience import with_named_tick
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.ordering import Where
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.sheet.lists.section import NAME, TICK, TICKS, Cell, Entry, Field, Section
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, percent, signed

SCORE, CHANCE = "score", "chance"
PLAIN, SIGNED = NumberKind(), NumberKind(signed=True)
_CRAFTS = {"material": Cell(icon="layers"), "object": Cell(icon="hammer")}


def tick_field() -> Field:
    tip = tr("Tick a skill that went well, to raise it with experience later.")
    return Field(TICK, tr("It went well"), button=True, tip=tip)


def chance_field() -> Field:
    return Field(CHANCE, tr("Chance of success"), "accent", optional=1, widest=">99\u00a0%")


class ChanceCells:
    """The cells that give the chance of success at a score. Each is worked out once for each die."""

    def __init__(self) -> None:
        self._rules: HouseRules | None = None
        self._cells: dict[tuple[int, int], Cell] = {}

    def of(self, sheet: Character, rules: HouseRules) -> Callable[[int], Cell]:
        """The cell of any score, with the die that `sheet` now rolls."""
        if rules is not self._rules:
            self._rules, self._cells = rules, {}
        standing = figures(sheet).standing(rules)

        def cell(score: int) -> Cell:
            if (key := (standing.row, score)) not in self._cells:
                self._cells[key] = Cell(percent(chances_at(score, standing.die, rules).success, 0))
            return self._cells[key]

        return cell


def _tip(sheet: Character, rules: HouseRules, ability: Ability) -> str:
    die, crafting = figures(sheet).standing(rules).die, usual_roll(ability)[0] == "craft"
    chances = chances_at(usual_score(ability, sheet), die, rules, crafting=crafting)
    lines = [" › ".join(ability.names), tr("Success: {chance}", chance=percent(chances.success))]
    if chances.fumble is not None:
        lines.append(tr("Fumble: {chance}", chance=percent(chances.fumble)))
    return "\n".join(lines)


class Characteristics(Section):
    """The characteristics, keyed by name."""

    main = SCORE
    raised_as = "characteristic "
    movable = True

    def __init__(self) -> None:
        self.title = tr("Characteristics")
        self.fields = (Field(NAME, tr("Name"), "muted"), Field(SCORE, tr("Score")), tick_field())

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        entries = []
        for each in abilities(sheet)[: len(sheet.characteristics)]:
            ticked = each.name in sheet.ticks.characteristics
            ink = "accent" if ticked else ""
            cells = {
                NAME: Cell(each.name, each.name, ink=ink),
                SCORE: Cell(number(each.score), each.score, PLAIN, ink=ink),
                TICK: TICKS[ticked],
            }
            entries.append(Entry(each.name, cells, usual_roll(each)))
        return entries

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == TICK:
            return with_named_tick(sheet, "characteristics", key, value)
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
    """The skill tree, with each skill's total score and its chance of success. A weapon's own skill is left out."""

    main = SCORE
    raised_as = ""
    in_library = "skill"
    movable = True

    def __init__(self) -> None:
        self.title = tr("Skills")
        self.nesting = tr("Make it a specialisation of the skill above")
        self.fields = (
            tick_field(),
            Field(NAME, tr("Name")),
            Field("craft", tr("Crafting"), "muted", snug=True, optional=1),
            Field("own", tr("Specialisation"), "muted", snug=True, optional=1),
            Field(SCORE, tr("Score"), bold=True),
            chance_field(),
        )
        self._chances, self._entry = ChanceCells(), lru_cache(maxsize=2048)(_skill_entry)

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        listed, chance = abilities(sheet)[len(sheet.characteristics) :], self._chances.of(sheet, rules)
        among_weapons = own_skills(sheet)
        return [
            self._entry(ability, skill.ticked, chance(usual_score(ability, sheet)))
            for ability, (skill, _) in zip(listed, walk_skills(sheet.skills), strict=True)
            if skill.id not in among_weapons
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        changes = {"ticked" if field == TICK else field: value}
        return edits.with_skill_changed(sheet, ordering.skill_with_id(sheet, key).position, **changes)

    def without(self, sheet: Character, key: str) -> Character:
        return edits.without_skill(sheet, ordering.skill_with_id(sheet, key).position)

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        return ordering.with_skill_placed(sheet, key, where, target)

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        return self.described(sheet, key, _tip(sheet, rules, ordering.skill_with_id(sheet, key)))

    def description(self, sheet: Character, key: str) -> str:
        return edits.skill_at(sheet, ordering.skill_with_id(sheet, key).position).description


def _skill_entry(ability: Ability, ticked: bool, chance: Cell) -> Entry:
    own, total, depth = ability.scores[-1], ability.score, len(ability.names) - 1
    cells = {TICK: TICKS[ticked], NAME: Cell(ability.name, ability.name)}
    if depth:
        cells["own"] = Cell(signed(own) + (" ÷2" if ability.is_halved else ""))
    elif ability.craft:
        cells["craft"] = _CRAFTS[ability.craft]
    cells[SCORE] = Cell(number(total), own, SIGNED if depth else PLAIN)
    return Entry(ability.id, cells | {CHANCE: chance}, usual_roll(ability), depth)
