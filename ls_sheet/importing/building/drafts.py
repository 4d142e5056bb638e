"""All that was read about one character so far, and the sheet that it makes."""

from typing import Any

from msgspec.structs import replace

from ls_sheet.importing.building.draft_gear import DraftGear, without_gear_in_criteria
from ls_sheet.importing.building.origins import imported_id
from ls_sheet.importing.building.skill_tree import SkillTree
from ls_sheet.importing.grammar.cells import checked
from ls_sheet.importing.grammar.own_lines import own_descriptions
from ls_sheet.importing.grammar.pieces import Path
from ls_sheet.importing.lexicon import fields
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.lexicon.phrases import key_of, keys
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.codec import decode, validated
from ls_sheet.text import compose, tidy_name
from ls_sheet.wording.language import labelled, say

# Under “Joueur”, anything else is the name of whoever plays the character.
_NO_PLAYER = keys("mj, le mj, gm, dm, pnj, npc, non, no, personne")


class Draft:
    """A character being read. `given` lists the columns that gave something, which an update may change.

    In a `campaign`, named by its game, prose goes to the MJ's notes.
    """

    def __init__(self, campaign: Game | None, stated: Game | None, hinted: set[Game]) -> None:
        self.campaign = campaign
        # The game that the sheet will show, and the one that gives names their meaning.
        # Its `stated` game decides, then the campaign's, then the one `hinted` at by its other scores.
        self.shown: Game = stated or campaign or "both"
        self.game = next(iter(hinted)) if self.shown == "both" and len(hinted) == 1 else self.shown
        # Whether what is being read is one of our own exports, and whether it is a post.
        self.is_ours = self.posted = False
        self.given: set[Column] = set()
        self._secrets: list[str] = []
        self.members: dict[str, Any] = {}
        self.texts: dict[Column, list[str]] = {}
        # Each page of the notebook: its title, then its lines.
        self.pages: list[list[str]] = []
        self._tags: list[str] = []
        self.skills, self.gear = SkillTree(), DraftGear()
        self.hit_points_left: int | None = None
        # What a score or a damage in the next column belongs to.
        self.unscored: Column | None = None
        self.last_skill: Path = ()

    def note(self, title: str, text: str) -> None:
        if self.campaign:
            self.hide(title, text)
        else:
            self.write(fields.NOTES, _labelled(title, text))

    def write(self, column: Column, text: str) -> None:
        self.texts.setdefault(column, []).append(compose(text))
        self.given.add(column)

    def hide(self, title: str, text: str) -> None:
        self._secrets.append(_labelled(title, text))
        self.given.add(fields.SECRET)

    def tag(self, *tags: str) -> None:
        for tag in tags:
            if len(tag) > MAX_NAME:
                raise UserError(msg("The name is too long."))
        self._tags += filter(None, map(tidy_name, tags))

    def store(self, column: Column, value: object) -> None:
        *parents, name = column.json_path
        members = self.members
        for key in parents:
            members = members.setdefault(key, {})
        twin = next((key for key in members if key.casefold() == name.casefold()), name)
        if members.setdefault(twin, value) != value:
            label = fields.FIELDS[column].label if column in fields.FIELDS else name
            raise UserError(msg("“{name}” is already on the sheet.", name=label))

    def secret(self) -> str:
        return "\n".join(self._secrets)

    def name(self) -> str:
        first, last = (" ".join(self.texts.get(part, ())) for part in (fields.FIRST_NAME, fields.NAME))
        return last if first and f"{last} ".startswith(f"{first} ") else f"{first} {last}".strip()

    def character(self) -> tuple[Character, list[Message]]:
        """The sheet and any last doubts. Raises `UserError`."""
        doubts = self._settle_hit_points()
        if len(self.secret()) > MAX_TEXT:
            raise UserError(msg("The MJ's notes are too long."))
        members = self.members | {
            "id": imported_id(self.name()),
            "name": self.name(),
            "tags": self._tags,
            "notes": self._text(fields.NOTES),
            "pages": [{"name": name, "text": self._joined(lines)} for name, *lines in self.pages],
            "equipment": self._text(fields.EQUIPMENT),
        }
        if (
            fields.KIND not in self.given
            and key_of(self.members.get("identity", {}).get("player", "mj")) not in _NO_PLAYER
        ):
            members["kind"] = "player"
            self.given.add(fields.KIND)
        sheet = decode(Character, {"kind": "npc"} | members)[0]
        sheet = self.gear.given_to(replace(sheet, skills=self.skills.skills()))
        sheet, strays = own_descriptions(sheet, self._text(fields.DESCRIPTIONS))
        if strays:
            self.note("", strays)
            sheet = replace(sheet, notes=self._text(fields.NOTES))
            doubts.append(in_the_notes(msg("A description names nothing that is on the sheet.")))
        if self.posted:
            sheet = without_gear_in_criteria(sheet)
        return validated(sheet), doubts + self.gear.doubts()

    def _text(self, column: Column) -> str:
        return self._joined(self.texts.get(column, []))

    def _joined(self, lines: list[str]) -> str:
        """In a post, blank lines stand around each section."""
        return "\n".join(lines).strip("\n" if self.posted else "")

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
