"""Powers and saved rolls as a player types them: `Soin : Magie -2, coût mana -3, effet pv +1d6`."""

import re

from msgspec.structs import replace

from ls_sheet.importing.building.typed import Typed
from ls_sheet.importing.grammar.own_lines import own_power
from ls_sheet.messages import Message, UserError, msg
from ls_sheet.rules.actions import COMMON_ACTIONS
from ls_sheet.rules.actions.power_plans import check_power, harms, lacking_in_cost, signed_cost
from ls_sheet.rules.actions.saved_rolls import to_save
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.moves import with_counters
from ls_sheet.rules.sheet.character import Character, SavedRoll
from ls_sheet.rules.sheet.edits import check_free
from ls_sheet.text import shorten, tidy_name
from ls_sheet.wording.powers import power_line
from ls_sheet.wording.quick_roll import suggestions

_LABEL = re.compile(r"(?:^|[\s,;·]+)(co[uû]te?|costs?|effet|effect)\b\s*:?\s*", re.IGNORECASE)


def with_powers(sheet: Character, text: str) -> Typed:
    """One a line. Raises `UserError` unless all of them are understood."""
    added: list[SavedRoll] = []
    doubts: list[Message] = []
    for line in filter(None, map(tidy_name, text.splitlines())):
        power = own_power(line) or _typed_power(line, sheet)
        check_free(power.name, (each.name for each in (*sheet.saved_rolls, *added)))
        lacking = lacking_in_cost(power.cost, sheet)
        check_power(power, with_counters(sheet, lacking))
        doubts += [
            msg("The sheet has no “{name}” yet: add that counter or item.", name=each) for each in lacking
        ]
        added.append(power)
    readings = [power_line(each) for each in added if each.is_power]
    return Typed(replace(sheet, saved_rolls=(*sheet.saved_rolls, *added)), readings, doubts=doubts)


def _typed_power(line: str, sheet: Character) -> SavedRoll:
    """A name, a colon, then whatever the quick line could roll. A name alone that is no roll is a power."""
    name, colon, rest = line.partition(":")
    wanted, *labelled = _LABEL.split(rest.strip()) if colon else [line]
    name, parts = name.strip() or wanted, {"cost": "", "effect": ""}
    for label, moves in zip(labelled[::2], labelled[1::2], strict=True):
        key = "cost" if label[0] in "cC" else "effect"
        parts[key] = ", ".join(
            filter(None, (parts[key], signed_cost(moves, sheet) if key == "cost" else moves))
        )
    try:
        found = [each for each in suggestions(wanted, sheet) if each.action in COMMON_ACTIONS]
    except UserError:
        if ", " not in wanted:
            raise
        found = []  # A list of a power's parts, and not dice with a slip in them.
    if found:
        action = COMMON_ACTIONS[found[0].action]
        power = to_save(name, action, action.situation([sheet], default_rules(), found[0].given))
    elif (colon and wanted) or name.isdigit():
        raise UserError(
            msg(
                "“{text}” is no roll. Type a power's name alone: its test, cost and effect are asked next.",
                text=shorten(wanted),
            )
        )
    else:
        power = SavedRoll(name)
    return replace(power, **parts, aimed=harms(parts["effect"]))
