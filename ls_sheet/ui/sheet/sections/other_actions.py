"""The scores of Autres actions: bonuses, action skills, and what the body and its armour can do."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.usual_rolls import Call, action_skill_roll
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import own_throw
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import (
    ACTION_SKILL_ALIASES,
    ACTION_SKILLS,
    BONUSES,
    Character,
    action_skill_label,
)
from ls_sheet.rules.sheet.descriptions import with_action_description
from ls_sheet.rules.sheet.experience import with_named_tick
from ls_sheet.rules.sheet.weapons import own_skills
from ls_sheet.rules.typed_numbers import NumberKind
from ls_sheet.storage.json.codec import keyword
from ls_sheet.ui.sheet.lists.section import DESCRIPTION, NAME, TICK, TICKS, Cell, Entry, Field, Section
from ls_sheet.ui.sheet.sections.abilities import SCORE, SIGNED, tick_field
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed

BONUS, TOTAL = "bonus", "total"
_ROLL_OF_BONUS = {
    "speed": "run",
    "agility": "agility",
    "strength": "strength",
    "intelligence": "intelligence",
    "endurance": "blast",
}
# The game's own skills each go with one bonus, in their own action.
_BONUS_OF_SKILL = {
    "acrobatics": "agility",
    "climbing": "strength",
    "lockpicking": "intelligence",
    "hacking": "intelligence",
}
# Keys of the rows that are not a part of the body. No name starts with a space.
_ATHLETICS, _RUN, _WATER = " athletics", " run", " water"


def _bonus_cell(value: int) -> Cell:
    return Cell(signed(value), value, SIGNED)


def total_cell(sheet: Character, rules: HouseRules, call: Call) -> Cell:
    """All that a roll adds to its D20 now, states included."""
    action, given = call
    try:
        throw = own_throw(ACTIONS[action].plan([sheet], rules, given).check)
    except UserError:
        return Cell("D20 ?", ink="awful")  # Its panel gives the reason.
    return Cell(f"D20 {signed(throw.bonus)}" if throw else "")


class Bonuses(Section):
    main = SCORE
    raised_as = "bonus "

    def __init__(self) -> None:
        self.title = tr("Bonuses")
        self.fields = (Field(NAME, tr("Name"), "muted"), Field(SCORE, tr("Bonus")))

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        return [
            Entry(
                key, {NAME: Cell(say(name)), SCORE: _bonus_cell(sheet.bonus(key))}, (_ROLL_OF_BONUS[key], {})
            )
            for key, name in BONUSES.items()
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        return edits.with_bonus(sheet, key, value)

    def can_delete(self, key: str) -> bool:
        return False


def action_skill_key(name: str) -> str:
    """The key of the game's own skill of that name, in either language, or else the name."""
    return ACTION_SKILL_ALIASES.get(keyword(name), keyword(name) if keyword(name) in ACTION_SKILLS else name)


def action_skill_cells(sheet: Character, rules: HouseRules, key: str) -> dict[str, Cell]:
    bonus = _BONUS_OF_SKILL.get(key) or sheet.action_bonuses.get(key)
    return {
        TICK: TICKS[key in sheet.ticks.action_skills],
        NAME: Cell(say(action_skill_label(key)), None if key in ACTION_SKILLS else key),
        SCORE: _bonus_cell(sheet.action_skills.get(key, 0)),
        BONUS: Cell(f"+ {say(BONUSES[bonus])}" if bonus else tr("+ bonus…")),
        TOTAL: total_cell(sheet, rules, action_skill_roll(key)),
    }


class ActionSkills(Section):
    """The action skills, keyed by name. A weapon's own skill is left out."""

    main = SCORE
    raised_as = "action_skill "
    in_library = "skill"

    def __init__(self) -> None:
        self.title = tr("Action skills")
        self.fields = (
            tick_field(),
            Field(NAME, tr("Name")),
            Field(SCORE, tr("Score"), bold=True),
            Field(BONUS, tr("Bonus"), "muted", align="left", button=True),
            Field(TOTAL, tr("Total"), "accent", optional=1),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        among_weapons = own_skills(sheet)
        return [
            Entry(key, action_skill_cells(sheet, rules, key), action_skill_roll(key))
            for key in sheet.all_action_skills()
            if key not in among_weapons
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if field == NAME:
            edits.check_free(action_skill_key(value), ACTION_SKILLS)
            return replace(sheet, action_skills=edits.renamed_score(sheet.action_skills, key, value))
        if field == TICK:
            return with_named_tick(sheet, "action_skills", key, value)
        if field == DESCRIPTION:
            return with_action_description(sheet, key, value)
        if field == BONUS:
            others = {name: bonus for name, bonus in sheet.action_bonuses.items() if name != key}
            return replace(sheet, action_bonuses=others | ({key: value} if value else {}))
        return replace(sheet, action_skills=sheet.action_skills | {key: value})

    def can_delete(self, key: str) -> bool:
        return key not in ACTION_SKILLS

    def description(self, sheet: Character, key: str) -> str:
        return sheet.action_descriptions.get(key, "")

    def without(self, sheet: Character, key: str) -> Character:
        sheet = self.written(sheet, key, BONUS, "")
        return replace(sheet, action_skills=edits.without_score(sheet.action_skills, key))


class Body(Section):
    """Athletics, running in armour and breathing water, then the armour class of each part of the body."""

    main = SCORE

    def __init__(self) -> None:
        self.title = tr("Body and armour")
        self.fields = (
            Field(NAME, tr("Body part")),
            Field("switch", tr("Value"), snug=True, button=True),
            Field(SCORE, tr("Value"), bold=True, snug=True),
        )

    def entries(self, sheet: Character, rules: HouseRules) -> list[Entry]:
        level = Cell(number(sheet.athletics_level), sheet.athletics_level, NumberKind(0))
        breathes = Cell(tr("yes"), ink="text") if sheet.water_breathing else Cell(tr("no"), ink="muted")
        run = _bonus_cell(sheet.armour.run_modifier)
        return [
            Entry(_ATHLETICS, {NAME: Cell(tr("Athletics level")), SCORE: level}, ("run", {})),
            Entry(_RUN, {NAME: Cell(tr("Running in armour")), SCORE: run}, ("run", {})),
            Entry(_WATER, {NAME: Cell(tr("Water breathing")), "switch": breathes}),
            *(
                Entry(
                    part,
                    {
                        NAME: Cell(tr("Armour class: {part}", part=part), part),
                        SCORE: Cell(number(value), value, NumberKind()),
                    },
                    ("knockout", {"part": part}),
                )
                for part, value in sheet.armour.classes.items()
            ),
        ]

    def written(self, sheet: Character, key: str, field: str, value: Any) -> Character:
        if key == _ATHLETICS:
            return replace(sheet, athletics_level=value)
        if key == _RUN:
            return edits.with_armour(sheet, run_modifier=value)
        classes = sheet.armour.classes
        changed = edits.renamed_score(classes, key, value) if field == NAME else classes | {key: value}
        return edits.with_armour(sheet, classes=changed)

    def can_delete(self, key: str) -> bool:
        return key not in (_ATHLETICS, _RUN, _WATER)

    def without(self, sheet: Character, key: str) -> Character:
        return edits.with_armour(sheet, classes=edits.without_score(sheet.armour.classes, key))
