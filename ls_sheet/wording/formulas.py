"""The roll formulas in a few lines, with a character's own figures and the table's house rules."""

from msgspec.structs import replace

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.rolling.checks import Banded, own_throw
from ls_sheet.rules.rolling.outcomes import outcome_label
from ls_sheet.rules.sheet.character import Character
from ls_sheet.wording.help import legendary_rule, low_chain_rule
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.numbers import value_range
from ls_sheet.wording.rolls import action_title
from ls_sheet.wording.sheet import Fact
from ls_sheet.wording.throws import formula

_SIGNS = {">=": "≥", ">": ">"}
_OF_THE_SHEET = (
    *("lockpick", "hack", "strength", "agility", "intelligence", "blast"),
    *("run", "jump", "climb", "moral"),
)


def formulas(character: Character, rules: HouseRules) -> list[Fact]:
    """The name and the formula of each usual roll of the sheet's game."""
    return [
        *(_lights_and_shadows(rules) if character.rulebook.has_difficulty else ()),
        *(_other_actions(character, rules) if character.rulebook.has_bonuses else ()),
    ]


def _other_actions(character: Character, rules: HouseRules) -> list[Fact]:
    # Paper outlives temporary states.
    lasting = replace(character, states=())
    return [
        *((action_title(action), _sheet_formula(action, lasting, rules)) for action in _OF_THE_SHEET),
        (action_title("search"), tr("1D100, the lower the better. The same for observation and computing.")),
    ]


def _lights_and_shadows(rules: HouseRules) -> list[Fact]:
    test = tr(
        "Open-ended D20 ≤ score. Critical up to a tenth of the score, special up to twice that. "
        "Fumble from double the score (19 under 10)."
    )
    low = low_chain_rule(rules)
    return [
        (action_title("test"), f"{test} {legendary_rule(rules)}".strip()),
        (tr("Open-ended D20"), f"{tr('From the limit of the worst row, roll again and add.')} {low}"),
        (
            action_title("attack"),
            tr("A test, then damage (×1.5 if special, ×2 if critical) − protection − defence."),
        ),
        (action_title("opposed"), tr("The better margin (score − total) wins.")),
        (action_title("craft"), tr("Open-ended D20 ≤ material + object.")),
    ]


def _sheet_formula(action: str, character: Character, rules: HouseRules) -> str:
    check = ACTIONS[action].plan([character], rules, {}).check
    throw = own_throw(check)
    assert throw
    text = formula(throw)
    if throw.comparison in _SIGNS:
        return f"{text} {_SIGNS[throw.comparison]} {tr('target')}"
    if throw.under or not isinstance(check, Banded) or len(check.bands) == 1:
        return text
    starts = (None, *(band.up_to + 1 for band in check.bands if band.up_to is not None))
    bands = (
        f"{value_range(start, band.up_to)} {say(outcome_label(band.outcome)).lower()}".replace(" ", "\u00a0")
        for start, band in zip(starts, check.bands, strict=True)
    )
    return f"{text}. {', '.join(bands)}"
