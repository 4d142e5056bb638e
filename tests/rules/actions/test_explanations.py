"""Every action can explain its roll: each term is named, and each outcome is worded."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.rolling.inputs import MODIFIER
from ls_sheet.rules.rolling.outcomes import outcome_tone
from ls_sheet.rules.rolling.throws import TERMS, Term
from ls_sheet.rules.sheet.character import SavedRoll, State
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.wording.language import say
from tests.rules.playing import BRUTE, YSOLDE, plan

STATES = (
    State("off_balance"),
    State("winded"),
    State("terror_streak", value=5),
    State("custom", value=2, name="Élan"),
)
SHEET = replace(YSOLDE, id="y", states=STATES, items=(Item("Lame", skill="Épée", damage="1D8"),))
SHEET = replace(
    SHEET,
    hit_points=6,
    faint_threshold=9,
    saved_rolls=(SavedRoll("Don", action="test", inputs={"skill": "Vue"}, cost="fatigue +1"),),
)
NEEDED = {
    "test": {"skill": "Épée"},
    "opposed": {"skill": "Ouïe"},
    "craft": {"material": "Bois", "object": "Statues"},
    "attack": {"weapon": "Lame"},
    "power": {"power": "Don"},
    "dice": {"expr": "1D6"},
    "chance": {"percent": 30},
    "stamina": {"round": 4},
    "knockout": {"part": "Tête"},
    "outnumbered": {"enemies": 6, "allies": 1},
}


@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_each_term_is_named_and_each_meaning_is_worded(action):
    given = NEEDED.get(action.id, {}) | ({"modifier": -7} if MODIFIER in action.inputs else {})
    throws = plan(action.id, *(SHEET, BRUTE)[: action.cast.most], **given).check.throws
    assert all(
        term.kind in TERMS or (term.kind == "" and term.name) for each in throws for term in each.terms
    )
    assert (Term(-7, "modifier") in throws[0].terms) == ("modifier" in given)
    assert all(map(say, action.meanings.values()))


def test_a_lower_tier_is_better_news():
    tones = [outcome_tone(f"tier_{limit}") for limit in (10, 11, 50, 51, 75, 76, 90, 91, 100)]
    assert tones == ["great", "good", "good", "neutral", "neutral", "bad", "bad", "awful", "awful"]


def test_a_secret_state_counts_without_being_named():
    sheet = replace(YSOLDE, states=(State("custom", value=-3, name="Poison", secret=True),))
    assert plan("agility", sheet).check.throw.terms[-1] == Term(-3, "modifier")
