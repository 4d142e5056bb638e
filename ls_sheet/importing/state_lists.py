"""States and saved rolls, one a line, as our posts and exports write them."""

import re
from functools import cache

from ls_sheet.importing.phrases import BULLET, LIST_SEPARATOR, key_of, read_tags, split_outside_brackets
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet.character import SavedRoll, State, StateKind
from ls_sheet.rules.sheet.states import STATES, new_state
from ls_sheet.storage.json.codec import validated
from ls_sheet.text import plain_signs, shorten, tidy_name
from ls_sheet.wording.language import in_every_language

_VALUE = re.compile(r"\s\(?([+-]\d{1,4})\)?$")
_DETAILS = re.compile(
    r" — (?=\d|seulement|only)(?:(?P<turns>\d{1,4})\s(?:tour|turn)s?)?(?:(?: · )?(?:seulement|only)\s?: (?P<only>.+))?$"
)


@cache
def _kinds() -> dict[str, StateKind]:
    return {key_of(name): kind for kind, rule in STATES.items() for name in in_every_language(rule.label)}


@cache
def _actions() -> dict[str, str]:
    return {f"[{title}]": key for key, action in ACTIONS.items() for title in in_every_language(action.title)}


def _lines(text: str) -> list[str]:
    lines = (line.strip() for line in text.splitlines())
    return [line[bullet.end() :] if (bullet := BULLET.match(line)) else line for line in lines if line]


def read_states(text: str) -> list[State]:
    """A name that is none of the game's is a state of the table's own. Raises `UserError`."""
    states = []
    for line in _lines(text):
        details = _DETAILS.search(line)
        for name in [line[: details.start()]] if details else split_outside_brackets(line, LIST_SEPARATOR):
            value = _VALUE.search(plain_signs(name))
            name, amount = (name[: value.start()], int(value[1])) if value else (name, 0)
            turns = int(details["turns"]) if details and details["turns"] else None
            if kind := _kinds().get(key_of(name)):
                state = State(kind, turns, amount) if turns else new_state(kind, amount)
            else:
                only = read_tags(details["only"] or "") if details else ()
                only = tuple(_actions().get(each, each) for each in only)
                state = State("custom", turns, amount, name=tidy_name(name), only=only)
            states.append(validated(state))
    return states


def read_saved_rolls(text: str) -> list[SavedRoll]:
    """Raises `UserError`."""
    rolls = []
    for line in _lines(text):
        name, _, dice = line.rpartition(": ")
        if not name.strip():
            raise UserError(msg("Expected a name, a colon and dice, not “{found}”.", found=shorten(line)))
        rolls.append(validated(SavedRoll(tidy_name(name), dice.strip())))
    return rolls
