"""The laws of merging, on random pasts of four computers that meet now and then."""

import random
from functools import reduce
from itertools import permutations

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import Skill
from ls_sheet.rules.sheet.edits import with_criterion, with_criterion_moved
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions import recording
from ls_sheet.storage.versions.accounts import total
from ls_sheet.storage.versions.intent import Intent, Shift
from ls_sheet.storage.versions.joining import join
from ls_sheet.storage.versions.revisions import first_version
from tests.storage.versions.test_crossed_edits import START, saved, wounded
from tests.stress.ledger import facts_of
from tests.stress.random_edits import FIRST_SHEET, RandomEdits


def random_pasts(seed, steps=40):
    """Wounds stay near 0, where healing stops, so the order of the moves matters."""
    chance = random.Random(seed)
    edits, start = RandomEdits(chance), first_version(with_criterion(FIRST_SHEET, "health", value=2), "first")
    sides = dict.fromkeys("ABCD", start)
    for _ in range(steps):
        who, act = (
            chance.choice("ABCD"),
            chance.choice(("move", "move", "cause", "set", "shift", "edit", "meet")),
        )
        side, amount = sides[who], chance.choice((-3, -1, 1, 3))
        moves = side.lineage.tallies["health"].moves if side.lineage.tallies else ()
        moved = with_criterion_moved(side.value, "health", amount)
        if act == "meet":
            sides[who] = join(side, sides[chance.choice("ABCD")]).revision
        elif act == "edit":
            sides[who] = saved(side, who, edits.changed(side.value, who))
        elif act == "shift" and moves:
            move = chance.choice(moves)
            shift = Shift("health", move.id, move.amount, 0 if move.amount else amount)
            sides[who] = saved(side, who, intent=Intent(shifts=[shift]))
        else:
            cause = f"cause {amount}" if act == "cause" else ""
            sides[who] = saved(side, who, moved, Intent(act == "set", cause, has_cause=bool(cause)))
    return list(sides.values())


def merged(versions):
    return reduce(lambda one, other: join(one, other).revision, versions)


@pytest.mark.parametrize("seed", range(25))
def test_the_order_of_merging_never_matters(seed):
    pasts = random_pasts(seed)
    results = [merged(order) for order in list(permutations(pasts))[::4]]
    results.append(merged([merged(pasts[:2]), merged(pasts[2:]), *pasts]))
    for result in results:
        assert result.lineage.tallies == results[0].lineage.tallies
        assert (result.value.athletics_level, facts_of(result.value)) == (
            results[0].value.athletics_level,
            facts_of(results[0].value),
        )
        assert result.value.difficulty.health.value == total(result.lineage.tallies["health"])
    assert len({repr(merged([*order]).value) for order in (results, results[::-1])}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_entries_that_three_people_add_come_in_one_order_whoever_merges_first(seed):
    chance, sides = random.Random(seed), dict.fromkeys("ABC", START)
    for number in range(9):
        who = chance.choice("ABC")
        side = join(sides[who], sides[chance.choice((who, who, "A", "B"))]).revision
        skills, at = side.value.skills, chance.choice((1, len(side.value.skills)))
        sides[who] = saved(side, who, skills=(*skills[:at], Skill(f"{who}{number}"), *skills[at:]))
    assert len({repr(merged(order).value) for order in permutations(sides.values())}) == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_tally_is_the_replay_of_its_moves_since_a_checkpoint(seed, monkeypatch):
    monkeypatch.setattr(recording, "MOVES_KEPT", 3)
    chance, version, amounts = random.Random(seed), START, {}
    for step in range(60):
        recent = [move for move in version.lineage.tallies["health"].moves if move.amount] if amounts else []
        before = version.value.difficulty.health.value
        if recent and chance.random() < 0.3:
            move = chance.choice(recent)
            version = saved(version, "MJ", intent=Intent(shifts=[Shift("health", move.id, move.amount, 0)]))
            del amounts[move.id]
        else:
            version = wounded(version, "MJ", chance.randint(-5, 4), move=str(step))
            amounts[str(step)] = version.value.difficulty.health.value - before
        replayed = reduce(lambda wounds, amount: max(0, wounds + amount), amounts.values(), 0)
        assert version.value.difficulty.health.value == replayed
        assert len(version.lineage.tallies["health"].moves) <= 6


def test_a_file_stays_bounded(monkeypatch):
    monkeypatch.setattr(recording, "MAX_WRITERS", 20)
    monkeypatch.setattr(recording, "MOVES_KEPT", 10)
    monkeypatch.setattr(recording, "MAX_DORMANT", 5)
    version, sizes = START, []
    for run in range(100, 700):
        items = (replace(START.value.items[0], id=f"item {run}"),)
        version = saved(wounded(version, f"run {run}", 1), f"run {run}", notes=f"one\n{run}", items=items)
        sizes.append(len(CHARACTER.dump(version.value, version.lineage)))
    assert max(sizes[400:]) < 1.05 * max(sizes[100:200])
