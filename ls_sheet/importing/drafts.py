"""All that was read about one character so far, and the sheet that it makes."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.importing import fields
from ls_sheet.importing.cells import checked
from ls_sheet.importing.draft_gear import DraftGear, without_gear_in_criteria
from ls_sheet.importing.fields import Column
from ls_sheet.importing.origins import imported_id
from ls_sheet.importing.skill_lists import Path, SkillTree
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.codec import decode, validated
from ls_sheet.text import compose, tidy_name
from ls_sheet.wording.language import labelled, say

_SECTIONS = {
    "characteristic": ("characteristics",),
    "action": ("action_skills",),
    "armour": ("armour", "classes"),
    "identity": ("identity",),
}


class Draft:
    """`given` lists the columns that gave something, which are those that an update may change."""

    def __init__(self, *, posted: bool = False) -> None:
        self.given: set[Column] = set()
        self._secrets: list[str] = []
        self.posted = posted
        self.members: dict[str, Any] = {}
        self.texts: dict[Column, list[str]] = {}
        self._tags: list[str] = []
        self.skills, self.gear = SkillTree(), DraftGear()
        self.hit_points_left: int | None = None
        # What a score or a damage in the next column belongs to.
        self.unscored: Column | None = None
        self.last_skill: Path = ()

    def note(self, title: str, text: str) -> None:
        self.texts.setdefault(fields.NOTES, []).append(_labelled(title, text))
        self.given.add(fields.NOTES)

    def hide(self, title: str, text: str) -> None:
        self._secrets.append(_labelled(title, text))
        self.given.add(fields.SECRET)

    def tag(self, *tags: str) -> None:
        for tag in tags:
            if len(tag) > MAX_NAME:
                raise UserError(msg("The name is too long."))
        self._tags += filter(None, map(tidy_name, tags))

    def store(self, column: Column, value: object) -> None:
        *parents, name = column.path
        members = self.members
        for key in _SECTIONS.get(column.kind, parents):
            members = members.setdefault(key, {})
        twin = next((key for key in members if key.casefold() == name.casefold()), name)
        if members.setdefault(twin, value) != value:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))

    def secret(self) -> str:
        return "\n".join(self._secrets)

    def name(self) -> str:
        first, last = (" ".join(self.texts.get(part, ())) for part in (fields.FIRST_NAME, fields.NAME))
        return last if first and f"{last} ".startswith(f"{first} ") else f"{first} {last}".strip()

    def character(self) -> tuple[Character, list[Message]]:
        """The sheet and any last doubts. Raises `UserError`."""
        doubts = self._settle_hit_points()
        members = self.members | {
            "id": imported_id(self.name()),
            "name": self.name(),
            "tags": self._tags,
            "notes": "\n".join(self.texts.get(fields.NOTES, ())),
            "equipment": "\n".join(self.texts.get(fields.EQUIPMENT, ())),
        }
        sheet = decode(Character, {"kind": "npc"} | members)[0]
        sheet = self.gear.given_to(replace(sheet, skills=self.skills.skills()))
        if self.posted:
            sheet = without_gear_in_criteria(sheet)
        return validated(sheet), doubts + self.gear.doubts()

    def _settle_hit_points(self) -> list[Message]:
        left, most = self.hit_points_left, self.members.get("hit_points")
        if left is None:
            return []
        try:
            if most is None:
                self.store(fields.HIT_POINTS, checked(fields.HIT_POINTS, left, str(left)))
            else:
                self.store(fields.WOUNDS, checked(fields.WOUNDS, most - left, str(left)))
        except UserError:
            self.note(say(fields.PARTS[fields.HIT_POINTS_LEFT].label), str(left))
            return [in_the_notes(msg("The hit points left don't agree with the rest."))]
        return []


def in_the_notes(problem: Message) -> Message:
    return msg("{problem} It goes to the notes.", problem=problem)


def _labelled(title: str, text: str) -> str:
    return compose(labelled(title, text) if title else text)
