"""Each cell is read into the draft of its character, as its column asks."""

import re

from ls_sheet.importing import fields
from ls_sheet.importing.cells import SHARE, checked, game_in, kind_in, read_number, read_switch
from ls_sheet.importing.drafts import Draft, in_the_notes
from ls_sheet.importing.fields import SKILL_KINDS, Column
from ls_sheet.importing.headers import deals_no_damage, meaning_of, named_column, says_only_secret, weapon_in
from ls_sheet.importing.phrases import (
    PERCENTAGES,
    SPOILER,
    Number,
    is_nothing,
    not_understood,
    read_tags,
    without_last_brackets,
)
from ls_sheet.importing.skill_lists import Path, Score, doubtful_scores, read_scores, signed_skill
from ls_sheet.importing.state_lists import read_saved_rolls, read_states
from ls_sheet.importing.survey import Reading
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.sheet.character import Craft
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.storage.json.codec import encode, keyword
from ls_sheet.text import compose, shorten, tidy_name

_CRAFTS: dict[str, Craft] = {"material": "material", "object": "object"}
_FIRST_WEAPONS = msg("There are more weapons than dice, so the last ones have no damage.")
_REMARK = msg("What follows the number goes to the notes.")


def put_cell(draft: Draft, title: str, reading: Reading, cell: str) -> list[Message]:
    """Gives the doubts about this cell. Raises `UserError` when it doesn't fit its column."""
    column, text, doubts = reading.column, cell.strip(), list[Message]()
    if not cell:
        _pass_blank(draft, column)
        return []
    if column in (fields.NOTES, fields.EQUIPMENT):
        draft.texts.setdefault(column, []).append(compose(cell))
    elif column in (fields.NAME, fields.FIRST_NAME):
        draft.texts.setdefault(column, []).append(tidy_name(text))
    elif column == fields.TAGS:
        draft.tag(*read_tags(_unlisted(text)))
    elif column == fields.IGNORED or is_nothing(text):
        return []
    elif fields.is_numeric(column):
        if reading.shares and (text == "1" or SHARE.fullmatch(text)):
            text = str(round(100 * float(text.replace(",", "."))))
        doubts = _put_number(draft, title, column, text)
    elif column in (fields.SKILLS, fields.STAT_LINE):
        doubts = _put_list(draft, title, column, text, reading.score_follows)
    else:
        doubts = _put_words(draft, title, column, text)
    draft.given.add(column)
    return doubts


def _pass_blank(draft: Draft, column: Column) -> None:
    """A weapon whose damage or score is left empty must not take that of the next one."""
    if column in (fields.SCORE, fields.WEAPONS):
        draft.unscored = None
    if column in (fields.DAMAGE, fields.WEAPONS):
        draft.last_skill = ()
    draft.gear.pass_blank(column)


def _put_words(draft: Draft, title: str, column: Column, text: str) -> list[Message]:
    match column:
        case fields.NOTE:
            draft.note(title, text)
        case fields.UNREAD:
            draft.note(title, text)
            return [in_the_notes(msg("Only part of “{text}” was understood.", text=shorten(text, 60)))]
        case fields.SECRET:
            draft.hide("" if says_only_secret(title) else title, SPOILER.sub(r"\1", text))
        case fields.KIND if not kind_in(text):
            draft.tag(*read_tags(text))
        case fields.KIND:
            draft.members["kind"] = kind_in(text)
        case fields.GAME:
            draft.members["game"] = checked(column, game_in(text), text)
        case fields.ITEMS | fields.WEAPONS | fields.PROTECTION | fields.DAMAGE:
            return _put_gear(draft, title, column, text)
        case fields.STATES:
            draft.members.setdefault("states", []).extend(map(encode, read_states(text)))
        case fields.SAVED_ROLLS:
            draft.members.setdefault("saved_rolls", []).extend(map(encode, read_saved_rolls(text)))
        case Column(kind="identity"):
            draft.store(column, checked(fields.NAME, tidy_name(text), text))
        case _:
            kind = fields.SHAPES[column].kind
            value = compose(text) if kind is str else keyword(text)
            draft.store(column, read_switch(column, text) if kind is bool else checked(column, value, text))
    return []


def _put_number(draft: Draft, title: str, column: Column, text: str) -> list[Message]:
    number = read_number(column, text)
    if column == fields.HIT_POINTS and number.maximum is not None:
        if number.value > number.maximum:
            raise UserError(msg("“{text}” has more hit points left than in all.", text=shorten(text)))
        draft.store(column, checked(column, number.maximum, text))
        draft.hit_points_left = number.value
    else:
        checked(column, number.value, text)
        number = _put_score(draft, column, number)
    is_whole = column == fields.HIT_POINTS or number.maximum in (
        None,
        100 if column == fields.MORAL else 20,
    )
    if number.remark or not is_whole:
        draft.note(title, text)
        return [_REMARK]
    return [PERCENTAGES] if number.unit == "%" and column != fields.MORAL else []


def _put_score(draft: Draft, column: Column, number: Number) -> Number:
    """Gives the number without the parts that found a place."""
    halves = _halves("/".join(column.path))
    if column.kind == "skill" and len(halves) == 2 and number.maximum not in (None, 20):
        for name, value in zip(halves, (number.value, number.maximum), strict=True):
            half = _field_in_list(draft, (name,), fields.SKILLS) or Column("skill", (name,))
            checked(half, value, str(value))
            _put_score(draft, half, Number(value or 0))
            draft.given.add(half)
        return number._replace(maximum=None)
    if column.kind in SKILL_KINDS:
        _add_skill(draft, column.path, number.value, _CRAFTS.get(column.kind))
    elif column.kind == "counter":
        counter = Counter(column.path[0], number.value, number.maximum)
        draft.members.setdefault("counters", []).append(encode(counter))
        return number._replace(maximum=None)
    elif column == fields.HIT_POINTS_LEFT:
        draft.hit_points_left = number.value
    elif column == fields.SCORE:
        if not draft.unscored:
            raise UserError(msg("No skill or weapon stands before this score."))
        scored, draft.unscored = draft.unscored, None
        checked(scored, number.value, str(number.value))
        draft.given.add(scored)
        return _put_score(draft, scored, number)
    else:
        draft.store(column, number.value)
        bonus = meaning_of(number.remark) if column.kind == "action" and number.remark else None
        if bonus and bonus.column.path[0] == "bonuses":
            draft.members.setdefault("action_bonuses", {})[column.path[0]] = bonus.column.path[1]
            return number._replace(remark="")
    return number


def _add_skill(draft: Draft, path: Path, score: int | None, craft: Craft | None = None) -> None:
    draft.skills.add(path, score, craft)
    draft.last_skill, draft.unscored = draft.last_skill if deals_no_damage(path[0]) else path, None


def _put_list(draft: Draft, title: str, column: Column, text: str, score_follows: bool) -> list[Message]:
    scores, unread = read_scores(text, posted=draft.posted)
    parents = {score.path[:-1] for score in scores}
    skills, doubts = list[Score](), list[Message]()
    for score in scores:
        path, value, craft, signed, written = score
        try:
            if value is None:
                if path not in parents:
                    unread.append("/".join(path))
            elif scored := _field_in_list(draft, path, column):
                doubts += _put_number(draft, path[0], scored, written or str(value))
                draft.given.add(scored)
            elif signed and len(path) == 1 and path not in parents and value >= 0 and not draft.posted:
                draft.store(named_column("action", path[0]), value)
            else:
                _add_skill(draft, path, value, craft)
                skills.append(score)
                doubts += _skill_doubts(path[0], value) if len(path) == 1 else []
        except UserError:
            unread.append(f"{'/'.join(path)} {written or value}")
    if score_follows and len(scores) == len(unread) == 1 and scores[0].value is None:
        path = scores[0].path
        if not (scored := _field_in_list(draft, path, column)):
            _add_skill(draft, path, None)
        draft.unscored = scored or Column("skill", path)
        return []
    return _put_aside(draft, title, unread) + ([] if draft.posted else doubts + doubtful_scores(skills))


def _skill_doubts(name: str, value: int) -> list[Message]:
    if (meaning := meaning_of(name)) and meaning.column.kind == "counter":
        return [msg("“{name}” stands among skills, and is read as one.", name=name)]
    return [signed_skill(name)] if value < 0 else []


def _field_in_list(draft: Draft, path: Path, listed_in: Column) -> Column | None:
    """What a name in a list stands for, if not a skill."""
    if len(path) > 1:
        return None
    meaning = None if draft.posted else meaning_of(path[0])
    if meaning and _is_field(meaning.column, listed_in):
        return meaning.column
    return Column("characteristic", path) if listed_in == fields.STAT_LINE else None


def _put_gear(draft: Draft, title: str, column: Column, text: str) -> list[Message]:
    if column == fields.DAMAGE:
        unread = draft.gear.add_damage(text, draft.last_skill, weapon_in(title))
        return _put_aside(draft, title, unread) + [_FIRST_WEAPONS] * draft.gear.lacks_damage()
    gear = draft.gear.add(column, text)
    draft.last_skill = ()
    for name, score in gear.scores.items():
        try:
            draft.skills.add((name,), score)
        except UserError:
            gear.unread.append(f"{name} {score}")
    if column == fields.WEAPONS and len(gear.items) == 1 and not gear.scores:
        draft.unscored = Column("skill", (gear.items[0].name,))
    return _put_aside(draft, title, gear.unread) + gear.warnings


def _put_aside(draft: Draft, title: str, unread: list[str]) -> list[Message]:
    if unread:
        draft.note(title, ", ".join(unread))
    return [in_the_notes(not_understood(text)) for text in unread]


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
