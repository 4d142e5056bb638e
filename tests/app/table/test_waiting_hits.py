"""A player's hit waits on the MJ's damage bar until he applies or dismisses it."""

import pytest

from tests.app.table.test_requests import BOTH, apply_all


@pytest.fixture
def hit(table, mj, lea, paul):
    """Two hits wait, of 3 and then 2."""
    mj.ask("attack", BOTH, rival="Garde", weapon="Arc court")
    table.sync()
    hers = lea.answer([5, 6]).roll
    table.sync()
    paul.answer([5, 5])
    table.sync()
    return hers


def restart(mj, killed=False):
    mj.stop(killed=killed)
    mj.start().tick()


@pytest.mark.parametrize("killed", [False, True])
def test_hits_outlast_a_restart_and_are_applied_once(mj, hit, killed):
    restart(mj, killed)
    restart(mj, killed)
    assert apply_all(mj) == [3, 2]
    restart(mj)
    assert (apply_all(mj), mj.sheet("Garde").value.difficulty.health.value) == ([], 5)


@pytest.mark.parametrize("fate", ["dismissed", "withdrawn"])
def test_a_hit_that_is_gone_does_not_come_back(table, mj, lea, hit, fate):
    if fate == "dismissed":
        with mj:
            mj.workspace.damage.clear()
    mj.stop()
    with lea:
        lea.workspace.chronicle.set_withdrawn([hit.id], fate == "withdrawn")
    mj.start()
    table.sync()
    assert apply_all(mj) == [2]


def test_a_hit_that_undo_brought_back_outlasts_a_restart(mj, hit):
    with mj:
        mj.workspace.damage.apply("Wound", [])
        mj.workspace.undo_stack.undo()
    restart(mj)
    assert apply_all(mj) == [3, 2]


def test_choosing_an_encounter_dismisses_no_hit(mj, hit):
    with mj:
        mj.workspace.fight.create("Pont", ["Garde.json"])
    assert apply_all(mj) == [3, 2]


def test_hits_follow_their_target_to_another_folder(mj, hit):
    with mj:
        (link,) = mj.workspace.files.move(["Garde.json"], "ville")
    assert apply_all(mj) == [3, 2]
    assert mj.workspace.characters.sheet(link).difficulty.health.value == 5
