import pytest

from ls_sheet.dice import packing
from ls_sheet.dice.die import Die
from ls_sheet.dice.distribution import Distribution
from ls_sheet.dice.walks import chance_to_reach


def step_by_step(step, distance, steps):
    walked, reached = Distribution.certain(0), 0.0
    for _ in range(steps):
        walked += step
        reached += walked.at_most(None) - walked.at_most(distance - 1)
        walked = Distribution(walked.lowest, walked.chances[: max(0, distance - walked.lowest)] or [0.0])
    return reached


@pytest.mark.parametrize(
    ("upper", "edge", "distance", "steps"),
    [
        (20, 0, 1, 1),
        (20, 3, 30, 40),
        (20, -4, 5, 40),
        (11, 0, 200, 8),
        (20, -9000, 10, 3),
        (20, 3000, 9001, 3),
        (20, 3000, 9999, 4),
        (20, 0, 9999, 5),
    ],
)
def test_reaching_a_distance_has_the_odds_of_walking_step_by_step(upper, edge, distance, steps):
    die = Die(20, upper).distribution()
    step = (die + -die).shifted(edge)
    assert chance_to_reach(step, distance, steps) == pytest.approx(
        step_by_step(step, distance, steps), abs=1e-10
    )


def test_a_long_walk_keeps_its_precision():
    """The figure is what `step_by_step` gives, in about ten seconds."""
    die = Die(20, 4).distribution()
    assert chance_to_reach((die + -die).shifted(-4), 1500, 200) == pytest.approx(0.1917417586061, abs=3e-10)


def test_blocks_convolve_as_the_whole_does(monkeypatch):
    monkeypatch.setattr(packing, "_BLOCK", 2)
    first, second = [0.0, 0.1, 0.2, 0.3, 0.4], [0.5, 0.25, 0.25]
    expected = (Distribution(0, first) + Distribution(0, second)).chances
    assert packing.convolve(first, second) == pytest.approx(expected, abs=1e-15)
