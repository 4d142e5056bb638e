import random
from collections import Counter

import pytest

from ls_sheet.dice.fairness import chi_squared_tail, fairness


@pytest.mark.parametrize(
    ("value", "freedom", "chance"),
    [
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (30.144, 19, 0.05),
        (43.820, 19, 0.001),
        (0, 4, 1),
    ],
)
def test_the_tail_matches_the_usual_critical_values(value, freedom, chance):
    assert chi_squared_tail(value, freedom) == pytest.approx(chance, rel=1e-3)


def test_fair_dice_are_called_unusual_one_time_in_twenty():
    generator = random.Random(1)
    findings = Counter(
        fairness(20, Counter(generator.choices(range(1, 21), k=200))).finding for _ in range(2000)
    )
    assert 70 <= findings["unusual"] <= 130
    assert findings["suspect"] <= 8


def test_a_loaded_die_is_found_out():
    faces = Counter(random.Random(1).choices(range(1, 7), weights=[1, 1, 1, 1, 1, 2], k=600))
    assert fairness(6, faces).finding == "suspect"


def test_a_short_run_is_not_judged():
    found = fairness(20, Counter({1: 99}))
    assert (found.finding, found.needed, found.mean) == ("too_few", 100, 1)
    assert fairness(20, Counter({1: 100})).finding == "suspect"


@pytest.mark.parametrize("sides", [2, 21, 100, 1000])
def test_groups_cover_every_face_and_expect_their_share(sides):
    found = fairness(sides, Counter(dict.fromkeys(range(1, sides + 1), 10)))
    assert len(found.groups) <= 20
    assert sum(group.seen for group in found.groups) == 10 * sides
    assert found.chance == pytest.approx(1)
