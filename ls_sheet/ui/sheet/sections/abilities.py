"""The scores of L&S: characteristics and the skill tree."""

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
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.ui.sheet.lists.section import EMPTY, NAME, TICK, TICKS, Cell, Entry, Field, Section
from ls_sheet.wording.language import tr
from ls_sheet.wording.numbers import number, percent, signed

SCORE, CHANCE = "score", "chance"
PLAIN, SIGNED = NumberKind(), NumberKind(signed=True)
_CRAFTS = {"material": Cell(icon="layers"), "object": Cell(icon="hammer")}


class RolledSection(Section):
    """Entries that show their chance of success, with the character's die and states."""

    def __init__(self) -> None:
        self._odds_basis: object = None
        self._rules: HouseRules | None = None
        # Each chance that has been worked out under these rules, by the die's row and the score.
        self._chances: dict[tuple[int, int], Cell] = {}

    def score_in_force(self, ability: Ability, sheet: Character) -> int:
        return usual_score(ability, sheet)

    def follow_odds(self, sheet: Character, rules: HouseRules) -> bool:
        if rules is not self._rules:
            self._rules, self._chances = rules, {}
        self._sheet, self._standing = sheet, figures(sheet).standing(rules)
        before, self._odds_basis = self._odds_basis, (self._standing.row, sheet.states, rules)
        return before != self._odds_basis

    def late_cell(self, entry: Entry) -> Cell:
        if not entry.ability or not self._rules:
            return EMPTY
        score = self.score_in_force(entry.ability, self._sheet)
        if (key := (self._standing.row, score)) not in self._chances:
            self._chances[key] = Cell(percent(chances_at(score, self._standing.die, self._rules).success, 0))
        return self._chances[key]


def _tip(sheet: Character, rules: HouseRules, ability: Ability) -> str:
    die, crafting = figures(sheet).standing(rules).die, usual_roll(ability)[0] == "craft"
    chances = chances_at(usual_score(ability, sheet), die, rules, crafting=crafting)
    lines = [" › ".join(ability.names), tr("Success: {chance}", chance=percent(chances.success))]
    if chances.fumble is not None:
        lines.append(tr("Fumble: {chance}", chance=percent(chances.fumble)))
    return "\n".join(lines)


class Characteristics(Section):
    main = SCORE
    raised_as = "characteristic "
    movable = True

    def __init__(self) -> None:
        self.title = tr("Characteristics")
        self.fields = (Field(NAME, tr("Name"), "muted"), Field(SCORE, tr("Score")), Field(TICK, button=True))

    def basis(self, sheet: Character, rules: HouseRules) -> object:
        # As a list, since dictionaries are equal whatever their order. A namesake skill changes a key.
        return list(sheet.characteristics.items()), sheet.skills, sheet.ticks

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


class Skills(RolledSection):
    main = SCORE
    raised_as = ""
    movable = nests = True

    def __init__(self) -> None:
        super().__init__()
        self.title = tr("Skills")
        self.fields = (
            Field(TICK, button=True),
            Field(NAME, tr("Name")),
            Field("craft", ink="muted", snug=True, optional=1),
            Field("own", ink="muted", snug=True, optional=1),
            Field(SCORE, tr("Score"), bold=True),
            Field(CHANCE, ink="accent", optional=1, late=True),
        )
        self._made: dict[str, Entry] = {}

    def basis(self, sheet: Character, rules: HouseRules) -> object:
        return sheet.skills, list(sheet.characteristics)

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        before, self._made = self._made, {}
        listed = abilities(sheet)[len(sheet.characteristics) :]
        for ability, (skill, _) in zip(listed, walk_skills(sheet.skills), strict=True):
            entry = before.get(ability.id)
            if not entry or entry.ability != ability or entry.cells[TICK] is not TICKS[skill.ticked]:
                entry = _skill_entry(ability, skill.ticked)
            self._made[ability.id] = entry
        return list(self._made.values())

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        changes = {"ticked" if field == TICK else field: value}
        return edits.with_skill_changed(sheet, ordering.skill_with_id(sheet, key).position, **changes)

    def without(self, sheet: Character, key: str) -> Character:
        return edits.without_skill(sheet, ordering.skill_with_id(sheet, key).position)

    def moved(self, sheet: Character, key: str, where: Where, target: str) -> Character:
        return ordering.with_skill_placed(sheet, key, where, target)

    def tip(self, sheet: Character, rules: HouseRules, key: str, field: str) -> str:
        return _tip(sheet, rules, ordering.skill_with_id(sheet, key))


def _skill_entry(ability: Ability, ticked: bool) -> Entry:
    own, total, depth = ability.scores[-1], usual_score(ability), len(ability.names) - 1
    cells = {TICK: TICKS[ticked], NAME: Cell(ability.name, ability.name)}
    if depth:
        cells["own"] = Cell(signed(own) + (" ÷2" if total != ability.score else ""))
    elif ability.craft:
        cells["craft"] = _CRAFTS[ability.craft]
    cells[SCORE] = Cell(number(total), own, SIGNED if depth else PLAIN)
    return Entry(ability.id, cells, usual_roll(ability), depth, ability)
