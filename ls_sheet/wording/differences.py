"""What differs between two versions of any stored value, in words."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from ls_sheet.messages import Message
from ls_sheet.records import Record
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.changes import ABSENT, ORDER, FieldPath, changes, value_at
from ls_sheet.rules.house.house_rules import Tier
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import Member, SceneRun, Step
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.list_keys import EntryKey
from ls_sheet.rules.sheet.states import STATES, state_rule
from ls_sheet.wording.field_names import FIELD_NAMES, KEYWORDS, MAIN_FIELDS, OBVIOUS_GROUPS, OWN_FIELD_NAMES
from ls_sheet.wording.language import in_language, labelled, say, tr
from ls_sheet.wording.numbers import decimal, number

_BETWEEN = " › "
# The endings of the fields that a summary leaves out: its label already names the entry.
_UNSAID = ("name", "kind", "link", "id", "unknown", "sheet", "scene")
_TITLES: dict[str, Mapping[Any, Message]] = {
    "action": {key: action.title for key, action in ACTIONS.items()},
    "inputs": {each.key: each.label for action in reversed(ACTIONS.values()) for each in action.inputs},
    "scene": {key: scene.title for key, scene in SCENES.items()},
    "kind": {key: rule.label for key, rule in STATES.items()},
}


class Difference(NamedTuple):
    """One field of two versions, in words. A side is empty where that version lacks the field."""

    field: str
    first: str
    second: str


def differences(first: Record, second: Record) -> list[Difference]:
    found = changes(first, second)
    # The id of a weapon's skill follows the skill's name, which people can read.
    readable = [change for change in found if not str(change.path[-1]).endswith("_id")]
    return [describe(each.path, each.before, each.after, first, second) for each in readable or found]


def describe(path: FieldPath, first: Any, second: Any, *versions: Record) -> Difference:
    """Two values of one field. `versions` are whole records, in which its entries' names are looked up."""
    if path[-1] is ORDER:
        texts = [
            ", ".join(_step_name((*path[:-1], step), versions) for step in each) for each in (first, second)
        ]
    elif path[-1] == "portrait" and "unknown" not in path:
        texts = [first and tr("a picture"), second and (tr("another picture") if first else tr("a picture"))]
    else:
        texts = [_value_text(path, value) for value in (first, second)]
    if texts[0] == texts[1]:
        # Such as two ways that one round of a scene went.
        texts[1] = tr("{value}, otherwise", value=texts[1])
    return Difference(field_label(path, *versions), *texts)


def field_label(path: FieldPath, *versions: Record) -> str:
    names = []
    for end, step in enumerate(path, 1):
        is_field = "unknown" not in path[: end - 1] and isinstance(_found(path[: end - 1], versions), Record)
        is_obvious = step in OBVIOUS_GROUPS and end < len(path) and path[end] not in (ORDER, "unknown")
        if not (is_field and (is_obvious or step in MAIN_FIELDS)):
            names.append(_step_name(path[:end], versions))
    return _BETWEEN.join(names)


def _found(path: FieldPath, versions: tuple[Record, ...]) -> Any:
    return next((value for each in versions if (value := value_at(each, path)) is not ABSENT), ABSENT)


def _step_name(path: FieldPath, versions: tuple[Record, ...]) -> str:
    step = path[-1]
    if isinstance(step, EntryKey):
        return _entry_name(_found(path, versions)) or step.name or step.id
    if not isinstance(step, str):
        return tr("Order")
    parent = _found(path[:-1], versions)
    return _field_name(parent, step) if isinstance(parent, Record) else _keyword_text(path[:-1], step)


def _field_name(record: Record, field: str) -> str:
    return say(OWN_FIELD_NAMES.get((type(record).__name__, field)) or FIELD_NAMES.get(field, field))


def _keyword_text(path: FieldPath, text: str) -> str:
    for step in () if "unknown" in path else path[-2:]:
        for words in (KEYWORDS, _TITLES):
            if text in (known := words.get(str(step), {})):
                return say(known[text])
    return text


def _entry_name(entry: Any) -> str:
    if entry is ABSENT:
        return ""
    if isinstance(entry, State):
        return say(state_rule(entry).label)
    if isinstance(entry, Member):
        return entry.sheet.name
    if isinstance(entry, SceneRun):
        return " – ".join((say(entry.declaration.title), *(each.sheet.name for each in entry.members[:1])))
    if isinstance(entry, dict):
        return str(entry.get("name", ""))
    return entry if isinstance(entry, str) else str(getattr(entry, "name", getattr(entry, "link", "")))


def _value_text(path: FieldPath, value: Any) -> str:
    if value is ABSENT:
        return ""
    if "unknown" in path:
        return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, int):
        return number(value)
    if isinstance(value, float):
        return decimal(value, len(f"{value:f}".rstrip("0").partition(".")[2]))
    if isinstance(value, str):
        return _keyword_text(path, value)
    if isinstance(value, tuple):
        if value and isinstance(value[-1], Step):
            return tr("Round {round}", round=value[-1].moment.round)
        return ", ".join(_entry_name(each) or _value_text(path, each) for each in value)
    if isinstance(value, dict):
        return ", ".join(
            f"{_keyword_text(path, key)} {_value_text(path, each)}" for key, each in value.items()
        )
    if isinstance(value, Tier):
        return f"{value.up_to} ({in_language(value.text)})"
    return _summary(value) if isinstance(value, Record) else ""


def _summary(entry: Record) -> str:
    """An entry that only one version has: its main figure, and whatever else was filled in."""
    defaults = dict(zip(reversed(entry.__struct_fields__), reversed(entry.__struct_defaults__), strict=False))
    parts = []
    for field in entry.__struct_fields__:
        value = getattr(entry, field)
        if field in MAIN_FIELDS and (value or not isinstance(entry, State)):
            parts.append(_value_text((field,), value))
        elif value and value != defaults.get(field) and not field.endswith(_UNSAID):
            parts.append(labelled(_field_name(entry, field), _value_text((field,), value)))
    return " · ".join(filter(None, parts)) or tr("yes")
