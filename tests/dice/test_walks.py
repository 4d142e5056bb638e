from concurrent.futures import ThreadPoolExecutor

import pytest

from ls_sheet.dice import packing
from ls_sheet.dice.die import Die
from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.walks import Walk


def step_by_step(step, distance, steps):
    walked, reached = Distribution.certain(0), 0.0
    for _ in range(steps):
        walked += step
        reached += walked.at_most(None) - walked.at_most(distance - 1)
        walked = Distribution(walked.lowest, walked.chances[: max(0, distance - walked.lowest)] or [0.0])
    return reached


@pytest.mark.parametrize(
    ("added", "subtracted", "edge", "distance", "steps"),
    [
        (Die(20, 20), Die(20, 20), 0, 1, 1),
        (Die(20, 20), Die(20, 20), 3, 30, 40),
        (Die(20, 19), Die(20, 20), -4, 5, 30),
        (Die(20, 11), Die(20, 11), 0, 200, 8),
        (Die(20, 4), Die(20, 20), -60, 10, 4),
        (Die(20, 20), Die(20, 4), 0, 1, 4),
        (Die(20, 2), Die(20, 2), 1, 5, 2),
        (Die(20, 4, low_chain=20), Die(20, 4, low_chain=20), 0, 10, 3),
        (Die(20, 4, low_chain=20), Die(20, 4, low_chain=20), 0, 50, 1),
        (Die(20, 11, low_chain=20), Die(20, 4, low_chain=20), 2, 50, 2),
        (Die(20, 20, low_chain=3), Die(20, 16, low_chain=3), 0, 10, 3),
        (Die(20, 20), Die(20, 20), -9000, 10, 3),
        (Die(20, 20), Die(20, 20), 3000, 9001, 3),
        (Die(20, 20), Die(20, 20), 3000, 9999, 4),
        (Die(20, 20), Die(20, 20), 0, 9999, 5),
    ],
)
def test_reaching_a_distance_has_the_odds_of_walking_step_by_step(added, subtracted, edge, distance, steps):
    walk = Walk(added, subtracted, edge)
    expected = step_by_step(walk.step, distance, steps)
    assert walk.chance_to_reach(distance, steps) == pytest.approx(expected, abs=1e-10)


def test_a_long_walk_keeps_its_precision():
    """The figure is from 200 plain convolutions, which take about ten seconds."""
    chance = Walk(Die(20, 4), Die(20, 4), -4).chance_to_reach(1500, 200)
    assert chance == pytest.approx(0.1917417586061, abs=1e-10)


@pytest.mark.parametrize("is_square", [False, True])
def test_blocks_convolve_as_the_whole_does(monkeypatch, is_square):
    monkeypatch.setattr(packing, "_BACKGROUND_BLOCK", 2)
    first = [0.0, 0.1, 0.2, 0.3, 0.4]
    second = first if is_square else [0.5, 0.25, 0.25]
    expected = (Distribution(0, first) + Distribution(0, second)).chances
    with ThreadPoolExecutor() as background:
        in_blocks = background.submit(packing.convolve, first, second).result()
    assert in_blocks == packing.convolve(first, second) == pytest.approx(expected, abs=1e-15)
