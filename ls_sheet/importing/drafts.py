"""A character being put together, cell by cell."""

import re
from typing import Any

from msgspec.structs import replace

from ls_sheet.importing import fields
from ls_sheet.importing.cells import SHARE, checked, game_in, kind_in, read_number, read_switch
from ls_sheet.importing.draft_gear import DraftGear, without_gear_in_criteria
from ls_sheet.importing.fields import SKILL_KINDS, Column
from ls_sheet.importing.headers import deals_no_damage, meaning_of, named_column, says_only_secret, weapon_in
from ls_sheet.importing.origins import imported_id
from ls_sheet.importing.phrases import (
    PERCENTAGES,
    Number,
    is_nothing,
    not_understood,
    read_tags,
    without_last_brackets,
)
from ls_sheet.importing.skill_lists import Path, Score, SkillTree, doubtful_scores, read_scores, signed_skill
from ls_sheet.importing.state_lists import read_saved_rolls, read_states
from ls_sheet.importing.survey import Reading
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.records import MAX_NAME
from ls_sheet.rules.character import Character, Craft
from ls_sheet.rules.gear import Counter
from ls_sheet.storage.codec import decode, encode, keyword, validated
from ls_sheet.text import compose, shorten, tidy_name
from ls_sheet.wording.language import labelled, say

_SECTIONS = {
    "characteristic": ("characteristics",),
    "action": ("action_skills",),
    "armour": ("armour", "classes"),
    "identity": ("identity",),
}
_CRAFTS: dict[str, Craft] = {"material": "material", "object": "object"}
_FIRST_WEAPONS = msg("There are more weapons than dice, so the last ones have no damage.")
_REMARK = msg("What follows the number goes to the notes.")


class Draft:
    """`given` lists the columns that gave something, which are those that an update may change."""

    def __init__(self, *, posted: bool = False) -> None:
        self.given: set[Column] = set()
        self._secrets: list[str] = []
        self._posted = posted
        self._members: dict[str, Any] = {}
        self._texts: dict[Column, list[str]] = {}
        self._tags: list[str] = []
        self._skills, self.gear = SkillTree(), DraftGear()
        self._hit_points_left: int | None = None
        # What a score or a damage in the next column belongs to.
        self._unscored: Column | None = None
        self._last_skill: Path = ()

    def put(self, title: str, reading: Reading, cell: str) -> list[Message]:
        """Gives the doubts about this cell. Raises `UserError` when it doesn't fit its column."""
        column, text, doubts = reading.column, cell.strip(), list[Message]()
        if not cell:
            self._pass_blank(column)
            return []
        if column in (fields.NOTES, fields.EQUIPMENT):
            self._texts.setdefault(column, []).append(compose(cell))
        elif column in (fields.NAME, fields.FIRST_NAME):
            self._texts.setdefault(column, []).append(tidy_name(text))
        elif column == fields.TAGS:
            self.tag(*read_tags(_unlisted(text)))
        elif column == fields.IGNORED or is_nothing(text):
            return []
        elif fields.is_numeric(column):
            if reading.shares and (text == "1" or SHARE.fullmatch(text)):
                text = str(round(100 * float(text.replace(",", "."))))
            doubts = self._put_number(title, column, text)
        elif column in (fields.SKILLS, fields.STAT_LINE):
            doubts = self._put_list(title, column, text, reading.score_follows)
        else:
            doubts = self._put_words(title, column, text)
        self.given.add(column)
        return doubts

    def _pass_blank(self, column: Column) -> None:
        """A weapon whose damage or score is left empty must not take that of the next one."""
        if column == fields.SCORE:
            self._unscored = None
        elif column == fields.DAMAGE:
            self._last_skill = ()
        self.gear.pass_blank(column)

    def note(self, title: str, text: str) -> None:
        self._texts.setdefault(fields.NOTES, []).append(_labelled(title, text))
        self.given.add(fields.NOTES)

    def tag(self, *tags: str) -> None:
        for tag in tags:
            if len(tag) > MAX_NAME:
                raise UserError(msg("The name is too long."))
        self._tags += filter(None, map(tidy_name, tags))

    def _put_words(self, title: str, column: Column, text: str) -> list[Message]:
        match column:
            case fields.NOTE:
                self.note(title, text)
            case fields.SECRET:
                self._secrets.append(_labelled("" if says_only_secret(title) else title, text))
            case fields.KIND if not kind_in(text):
                self.tag(*read_tags(text))
            case fields.KIND:
                self._members["kind"] = kind_in(text)
            case fields.GAME:
                self._members["game"] = checked(column, game_in(text), text)
            case fields.ITEMS | fields.WEAPONS | fields.PROTECTION | fields.DAMAGE:
                return self._put_gear(title, column, text)
            case fields.STATES:
                self._members.setdefault("states", []).extend(map(encode, read_states(text)))
            case fields.SAVED_ROLLS:
                self._members.setdefault("saved_rolls", []).extend(map(encode, read_saved_rolls(text)))
            case Column(kind="identity"):
                self._store(column, checked(fields.NAME, tidy_name(text), text))
            case _:
                kind = fields.SHAPES[column].kind
                value = compose(text) if kind is str else keyword(text)
                self._store(
                    column, read_switch(column, text) if kind is bool else checked(column, value, text)
                )
        return []

    def _put_number(self, title: str, column: Column, text: str) -> list[Message]:
        number = read_number(column, text)
        if column == fields.HIT_POINTS and number.maximum is not None:
            if number.value > number.maximum:
                raise UserError(msg("“{text}” has more hit points left than in all.", text=shorten(text)))
            self._store(column, checked(column, number.maximum, text))
            self._hit_points_left = number.value
        else:
            checked(column, number.value, text)
            number = self._put_score(column, number)
        is_whole = column == fields.HIT_POINTS or number.maximum in (
            None,
            100 if column == fields.MORAL else 20,
        )
        if number.remark or not is_whole:
            self.note(title, text)
            return [_REMARK]
        return [PERCENTAGES] if number.unit == "%" and column != fields.MORAL else []

    def _put_score(self, column: Column, number: Number) -> Number:
        """Gives the number without the parts that found a place."""
        halves = _halves("/".join(column.path))
        if column.kind == "skill" and len(halves) == 2 and number.maximum not in (None, 20):
            for name, value in zip(halves, (number.value, number.maximum), strict=True):
                half = self._field_in_list((name,), fields.SKILLS) or Column("skill", (name,))
                checked(half, value, str(value))
                self._put_score(half, Number(value or 0))
                self.given.add(half)
            return number._replace(maximum=None)
        if column.kind in SKILL_KINDS:
            self._add_skill(column.path, number.value, _CRAFTS.get(column.kind))
        elif column.kind == "counter":
            counter = Counter(column.path[0], number.value, number.maximum)
            self._members.setdefault("counters", []).append(encode(counter))
            return number._replace(maximum=None)
        elif column == fields.HIT_POINTS_LEFT:
            self._hit_points_left = number.value
        elif column == fields.SCORE:
            if not self._unscored:
                raise UserError(msg("No skill or weapon stands before this score."))
            scored, self._unscored = self._unscored, None
            checked(scored, number.value, str(number.value))
            self.given.add(scored)
            return self._put_score(scored, number)
        else:
            self._store(column, number.value)
            bonus = meaning_of(number.remark) if column.kind == "action" and number.remark else None
            if bonus and bonus.column.path[0] == "bonuses":
                self._members.setdefault("action_bonuses", {})[column.path[0]] = bonus.column.path[1]
                return number._replace(remark="")
        return number

    def _add_skill(self, path: Path, score: int | None, craft: Craft | None = None) -> None:
        self._skills.add(path, score, craft)
        self._last_skill, self._unscored = self._last_skill if deals_no_damage(path[0]) else path, None

    def _put_list(self, title: str, column: Column, text: str, score_follows: bool) -> list[Message]:
        scores, unread = read_scores(text, posted=self._posted)
        parents = {score.path[:-1] for score in scores}
        skills, doubts = list[Score](), list[Message]()
        for score in scores:
            path, value, craft, signed, written = score
            try:
                if value is None:
                    if path not in parents:
                        unread.append("/".join(path))
                elif scored := self._field_in_list(path, column):
                    doubts += self._put_number(path[0], scored, written or str(value))
                    self.given.add(scored)
                elif signed and len(path) == 1 and path not in parents and value >= 0 and not self._posted:
                    self._store(named_column("action", path[0]), value)
                else:
                    self._add_skill(path, value, craft)
                    skills.append(score)
                    doubts += [signed_skill(path[0])] if value < 0 and len(path) == 1 else []
            except UserError:
                unread.append(f"{'/'.join(path)} {written or value}")
        if score_follows and len(scores) == len(unread) == 1 and scores[0].value is None:
            path = scores[0].path
            if not (scored := self._field_in_list(path, column)):
                self._add_skill(path, None)
            self._unscored = scored or Column("skill", path)
            return []
        return self._put_aside(title, unread) + ([] if self._posted else doubts + doubtful_scores(skills))

    def _field_in_list(self, path: Path, listed_in: Column) -> Column | None:
        """What a name in a list stands for, if not a skill."""
        if len(path) > 1:
            return None
        meaning = None if self._posted else meaning_of(path[0])
        if meaning and _is_field(meaning.column, listed_in):
            return meaning.column
        return Column("characteristic", path) if listed_in == fields.STAT_LINE else None

    def _put_gear(self, title: str, column: Column, text: str) -> list[Message]:
        if column == fields.DAMAGE:
            unread = self.gear.add_damage(text, self._last_skill, weapon_in(title))
            return self._put_aside(title, unread) + [_FIRST_WEAPONS] * self.gear.lacks_damage()
        gear = self.gear.add(column, text)
        self._last_skill = ()
        for name, score in gear.scores.items():
            try:
                self._skills.add((name,), score)
            except UserError:
                gear.unread.append(f"{name} {score}")
        if column == fields.WEAPONS and len(gear.items) == 1 and not gear.scores:
            self._unscored = Column("skill", (gear.items[0].name,))
        return self._put_aside(title, gear.unread) + gear.warnings

    def _put_aside(self, title: str, unread: list[str]) -> list[Message]:
        if unread:
            self.note(title, ", ".join(unread))
        return [in_the_notes(not_understood(text)) for text in unread]

    def _store(self, column: Column, value: object) -> None:
        *parents, name = column.path
        members = self._members
        for key in _SECTIONS.get(column.kind, parents):
            members = members.setdefault(key, {})
        twin = next((key for key in members if key.casefold() == name.casefold()), name)
        if members.setdefault(twin, value) != value:
            raise UserError(msg("“{name}” is already on the sheet.", name=name))

    def secret(self) -> str:
        return "\n".join(self._secrets)

    def name(self) -> str:
        first, last = (" ".join(self._texts.get(part, ())) for part in (fields.FIRST_NAME, fields.NAME))
        return last if first and f"{last} ".startswith(f"{first} ") else f"{first} {last}".strip()

    def character(self) -> tuple[Character, list[Message]]:
        """The sheet and any last doubts. Raises `UserError`."""
        doubts = self._settle_hit_points()
        members = self._members | {
            "id": imported_id(self.name()),
            "name": self.name(),
            "tags": self._tags,
            "notes": "\n".join(self._texts.get(fields.NOTES, ())),
            "equipment": "\n".join(self._texts.get(fields.EQUIPMENT, ())),
        }
        sheet = decode(Character, {"kind": "npc"} | members)[0]
        sheet = self.gear.given_to(replace(sheet, skills=self._skills.skills()))
        if self._posted:
            sheet = without_gear_in_criteria(sheet)
        return validated(sheet), doubts + self.gear.doubts()

    def _settle_hit_points(self) -> list[Message]:
        left, most = self._hit_points_left, self._members.get("hit_points")
        if left is None:
            return []
        try:
            if most is None:
                self._store(fields.HIT_POINTS, checked(fields.HIT_POINTS, left, str(left)))
            else:
                self._store(fields.WOUNDS, checked(fields.WOUNDS, most - left, str(left)))
        except UserError:
            self.note(say(fields.PARTS[fields.HIT_POINTS_LEFT].label), str(left))
            return [in_the_notes(msg("The hit points left don't agree with the rest."))]
        return []


def _is_field(meant: Column, listed_in: Column) -> bool:
    """In a list of skills, Escalade is a skill, while Moral is still the moral."""
    is_shared = meant.kind in ("action", "counter") or meant == fields.ATHLETICS
    return (
        fields.is_numeric(meant) and meant.kind != "part" and not (is_shared and listed_in == fields.SKILLS)
    )


def _halves(header: str) -> list[str]:
    """`Att/Par` names two scores, and so does `Épée (Att/Par)`."""
    name, inside = without_last_brackets(header)
    if "/" not in name and len(inside) == 1:
        return [f"{name} ({half.strip()})" for half in inside[0].split("/")]
    return [half.strip() or "?" for half in header.split("/")]


def _unlisted(text: str) -> str:
    """`[port, "guet"]`, as a note's front matter lists its tags, without the brackets and quotes."""
    match = re.fullmatch(r"\[([^\[\]]*,[^\[\]]*)\]", text)
    return match[1].replace('"', "") if match else text


def in_the_notes(problem: Message) -> Message:
    return msg("{problem} It goes to the notes.", problem=problem)


def _labelled(title: str, text: str) -> str:
    return compose(labelled(title, text) if title else text)
