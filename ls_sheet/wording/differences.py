"""What differs between two versions of a character, field by field."""

from typing import NamedTuple

from ls_sheet.rules.abilities import abilities
from ls_sheet.rules.character import BONUSES, CRITERIA, KINDS, Character, action_skill_label
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import number, signed
from ls_sheet.wording.states import state_label


class Difference(NamedTuple):
    """A side is empty where that version lacks the field."""

    field: str
    first: str
    second: str


def differences(first: Character, second: Character) -> list[Difference]:
    one, other = _fields(first), _fields(second)
    found = [
        Difference(key[1], one.get(key, ""), other.get(key, ""))
        for key in one | other
        if one.get(key, "") != other.get(key, "")
    ]
    if first.portrait != second.portrait:
        changed = tr("another picture") if first.portrait else tr("a picture")
        found.append(
            Difference(
                tr("Portrait"), tr("a picture") if first.portrait else "", changed if second.portrait else ""
            )
        )
    if not found and first != second:
        found.append(Difference(tr("Order, or other programs' data"), "", tr("changed")))
    return found


def _fields(sheet: Character) -> dict[tuple[str, str], str]:
    """By (section, label): the section keeps a skill called "Notes" apart from the notes."""
    crafts = {"material": tr("material"), "object": tr("object"), None: ""}
    sections = {
        "identity": {
            tr("Name"): sheet.name,
            tr("Kind"): say(KINDS[sheet.kind]),
            tr("Tags"): ", ".join(sheet.tags),
            tr("Moral"): number(sheet.moral),
            tr("States"): ", ".join(map(state_label, sheet.states)),
        },
        "bonuses": {say(label): signed(sheet.bonus(key)) for key, label in BONUSES.items()},
        "difficulty": {
            say(CRITERIA[key]): tr("{value} (step {step})", value=criterion.value, step=criterion.step)
            for key, criterion in sheet.difficulty.criteria().items()
        },
        "abilities": {
            ability.key: f"{number(ability.scores[-1])} {crafts[ability.craft]}".strip()
            for ability in abilities(sheet)
        },
        "actions": {
            say(action_skill_label(key)): signed(value) for key, value in sheet.all_action_skills().items()
        },
        "armour": {
            tr("Armour class, {part}", part=part): number(value)
            for part, value in sheet.armour.classes.items()
        },
        "rolls": {saved.name: saved.dice for saved in sheet.saved_rolls},
        "other": {
            tr("Athletics level"): number(sheet.athletics_level),
            tr("Armour's run modifier"): signed(sheet.armour.run_modifier),
            tr("Water breathing"): tr("yes") if sheet.water_breathing else tr("no"),
            tr("Equipment"): sheet.equipment,
            tr("Notes"): sheet.notes,
        },
    }
    return {(section, label): text for section, fields in sections.items() for label, text in fields.items()}
