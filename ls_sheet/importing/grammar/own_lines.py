"""An item, a state or a power, read exactly as our posts and exports write it. Its name may hold anything."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ls_sheet.importing.grammar.pieces import Gear
from ls_sheet.importing.lexicon.phrases import key_of, read_tags
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet.character import Character, SavedRoll, State, StateKind
from ls_sheet.rules.sheet.descriptions import DESCRIBED, Subject, with_descriptions
from ls_sheet.rules.sheet.gear import PLACES, Item
from ls_sheet.rules.sheet.states import STATES, new_state
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import plain_signs, shorten, tidy_name
from ls_sheet.wording.language import in_every_language
from ls_sheet.wording.powers import NO_ROLL, POWER_DETAILS, input_labels, input_words
from ls_sheet.wording.sheet import ITEM_DETAILS

_ITEM = re.compile(r"(.+) — ×(\d{1,9})(?: · (.+))?")
_STATE = re.compile(
    r"(?P<name>.+?)(?:\s\(?(?P<value>[+−-]\d{1,4})\)?)?"
    r"(?P<details> — (?:(?P<turns>\d{1,4})\s(?:tour|turn)s?)?(?:(?: · )?(?:seulement|only)\s?: (?P<only>.+))?)?"
)
_LONGEST = 2400
_BLANK = Item("")


def _patterns(labels: Iterable[tuple[Message, str]]) -> list[tuple[re.Pattern[str], str]]:
    """For each label in each language, with its field. Where the label holds `\\0`, the pattern takes a value."""
    texts = ((text, field) for label, field in labels for text in in_every_language(label))
    return [(re.compile(re.escape(text).replace("\0", "(.+)")), field) for text, field in texts]


def _details(text: str, patterns: list[tuple[re.Pattern[str], str]]) -> dict[str, Any] | None:
    """The value of each detail, or True if it holds none. None unless all of them are ours."""
    values = {}
    for part in text.split(" · "):
        found = ((field, match) for pattern, field in patterns if (match := pattern.fullmatch(part)))
        field, match = next(found, ("", None))
        if not match:
            return None
        values[field] = match[1] if match.groups() else True
    return values


@cache
def _item_patterns() -> list[tuple[re.Pattern[str], str]]:
    places = _patterns((label, key) for key, label in PLACES.items())
    places = [(re.compile(pattern.pattern.lower()), key) for pattern, key in places]
    return [*places, *_patterns((words("\0"), field) for field, words in ITEM_DETAILS.items())]


def own_item(line: str) -> Gear | None:
    item = _ITEM.fullmatch(line) if len(line) <= _LONGEST else None
    written = _details(item[3], _item_patterns()) if item and item[3] else {}
    if item is None or written is None:
        return None
    # What the line leaves out is at its default, which an update then restores.
    details = {field: getattr(_BLANK, field) for field in ITEM_DETAILS.keys() - {"skill", "ammunition"}}
    details["place"] = next((key for key in PLACES if written.pop(key, False)), "carried")
    details |= {field: value if value is True else _as(field, value) for field, value in written.items()}
    return Gear(item[1], details | {"quantity": int(item[2])})


def _as(field: str, text: str) -> object:
    """A number that is none stays text, for the item's own check to refuse."""
    if not isinstance(getattr(_BLANK, field), str):
        with suppress(ValueError):
            return (float if field == "weight" else int)("".join(text.split()).replace(",", "."))
    return text


@cache
def _kinds() -> dict[str, StateKind]:
    return {key_of(name): kind for kind, rule in STATES.items() for name in in_every_language(rule.label)}


@cache
def _actions() -> dict[str, str]:
    return {f"[{title}]": key for key, action in ACTIONS.items() for title in in_every_language(action.title)}


def own_states(line: str) -> list[State]:
    """A name that is none of the game's is a state of the table's own. Raises `UserError`."""
    states = []
    for text in [line] if " — " in line else read_tags(line):
        found = _STATE.fullmatch(text[:_LONGEST])
        if found is None:
            continue
        amount, turns = int(plain_signs(found["value"] or "0")), int(found["turns"] or 0) or None
        if kind := _kinds().get(key_of(found["name"])):
            state = State(kind, turns, amount) if turns else new_state(kind, amount)
        else:
            only = tuple(_actions().get(each, each) for each in read_tags(found["only"] or ""))
            state = State("custom", turns, amount, name=tidy_name(found["name"]), only=only)
        states.append(validated(state))
    return states


def own_descriptions(sheet: Character, text: str) -> tuple[Character, str]:
    """Each names its skill or item, and is indented under that line. Also gives the text that fits nothing."""
    if not text:
        return sheet, ""
    kinds = {name: kind for kind, label in DESCRIBED.items() for name in in_every_language(label)}
    texts, blocks, strays = dict[Subject, str](), dict[Subject, str](), []
    for block in re.split(r"\n(?=\S)", text):
        heading, *lines = block.split("\n")
        label, _, name = heading.partition(": ")
        if kind := kinds.get(label.strip()):
            texts[kind, name], blocks[kind, name] = "\n".join(map(str.strip, lines)), block
        else:
            strays.append(block)
    sheet, missing = with_descriptions(sheet, texts)
    return sheet, "\n".join((*strays, *(blocks[each] for each in missing)))


@cache
def _power_patterns() -> list[tuple[re.Pattern[str], str]]:
    labels = [(words("\0"), field) for field, words in POWER_DETAILS.items()]
    return _patterns([*labels, (NO_ROLL, "no_roll")])


def own_power(line: str) -> SavedRoll | None:
    """Raises `UserError`."""
    name, dash, details = line[: 2 * _LONGEST].rpartition(" — ")
    if not dash or (values := _details(details, _power_patterns())) is None:
        return None
    values.pop("no_roll", None)
    values |= _test(values["action"]) if "action" in values else {}
    return validated(SavedRoll(tidy_name(name), **values))


def _keyword(text: str, labels: Mapping[str, Message]) -> str:
    """The key that has this label in either language, or else the text."""
    return next((key for key, label in labels.items() if text in in_every_language(label)), text)


def _test(text: str) -> dict[str, Any]:
    title, bracket, inputs = text.partition("]")
    if action := _actions().get(title + bracket):
        given = {}
        for label, _, value in (each.partition(":") for each in inputs.strip().split(" ; ") if each):
            key = _keyword(label.strip(), input_labels(action))
            given[key] = _keyword(value.strip(), input_words(action, key))
        return {"action": action, "inputs": given}
    skill, _, last = text.rpartition(" ")
    if skill and re.fullmatch(r"[+-]\d{1,4}", modifier := plain_signs(last)):
        return {"action": "test", "inputs": {"skill": skill, "modifier": str(int(modifier))}}
    return {"action": "test", "inputs": {"skill": text}}


def own_saved_roll(line: str) -> SavedRoll:
    """Raises `UserError`."""
    if power := own_power(line):
        return power
    name, _, dice = line.rpartition(": ")
    if not name.strip():
        raise UserError(msg("Expected a name, a colon and dice, not “{found}”.", found=shorten(line)))
    return validated(SavedRoll(tidy_name(name), dice.strip()))
