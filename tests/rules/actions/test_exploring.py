from collections import Counter

import pytest

from ls_sheet.dice.notation import parse_dice
from ls_sheet.rules.actions.exploring import MODIFIERS, band_odds, chances_by_row, check_at, spread
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.checks import Banded
from ls_sheet.rules.rolling.throws import Throw

RULES = default_rules()


def test_a_worse_row_keeps_success_at_score_12_and_more_than_quadruples_fumbles():
    best, _, third, *_ = (row[MODIFIERS.index(0)] for row in chances_by_row(12, RULES))
    assert (best.success, third.success) == pytest.approx((0.6, 0.6))
    assert third.fumble > 4 * best.fumble


@pytest.mark.parametrize("row", range(5))
@pytest.mark.parametrize("score", [-3, 5, 12, 40])
def test_bars_add_up_to_the_odds_of_their_bands(score, row):
    check = check_at(score, row, RULES)
    found, drawn = spread(check), Counter()
    for bar in found.bars:
        assert check.judge(bar.lowest) == check.judge(bar.highest) == bar.outcome
        drawn[bar.outcome] += bar.chance
    assert sum(drawn.values()) + found.beyond == pytest.approx(1)
    assert found.beyond <= 0.07
    for band in band_odds(check):
        assert drawn[band.outcome] == pytest.approx(band.chance, abs=found.beyond + 1e-9)


def test_bands_give_their_totals():
    assert [(band.outcome, band.lowest, band.highest) for band in band_odds(check_at(21, 0, RULES))] == [
        ("critical", None, 2),
        ("special", 3, 4),
        ("success", 5, 21),
        ("failure", 22, 41),
        ("fumble", 42, None),
    ]
    assert [band.outcome for band in band_odds(check_at(21, 0, RULES, crafting=True))] == [
        "success",
        "failure",
    ]


def test_plain_dice_show_every_total():
    found = spread(Banded(Throw("", parse_dice("4D6+3"))))
    assert [bar.lowest for bar in found.bars] == list(range(7, 28))
    assert (found.mean, found.beyond, found.bars[0].chance) == pytest.approx((17, 0, 1 / 6**4))
