"""The whole journal in memory: its filters and counts follow entries that come, change and go."""

from collections import Counter

import pytest
from msgspec.structs import replace

from ls_sheet.dice.die import Chain
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import Move, Narration
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.throws import Term, Thrown
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.journal.index import Filter, JournalIndex


def roll(id, day, who, skill, face, **fields):
    thrown = Thrown(face, who, chains=(Chain(20, (face,)),), terms=(Term(10, name=skill),))
    outcome = "success" if face <= 10 else "failure"
    time = f"2026-03-{day:02}T21:00:00+01:00"
    return Roll(id=id, time=time, who=who, action="test", outcome=outcome, throws=(thrown,), **fields)


ENTRIES = (
    roll("a", 1, "Old name", "Arc", 3, who_id="m"),
    roll("b", 1, "Garde", "Vue", 15, secret=True),
    Narration(id="c", time="2026-03-08T20:00:00+01:00", text="Le pont"),
    roll("d", 8, "Maëlle", "Vue", 3, who_id="m", author="Léa", table_key="t"),
)


@pytest.fixture
def index(tmp_path):
    journal = Journal(tmp_path / "journal.jsonl")
    journal.append(ENTRIES)
    index = JournalIndex(journal.reader())
    index.read_older(2)
    return index


def found(index, **wanted):
    index.read_older(10)
    assert index.finished and index.traits == Counter(row.traits for row in index.rows)
    return "".join(row.entry.id for row in Filter(**wanted).apply(index.rows))


def faces(index):
    return index.tally.by_size(lambda origin: not origin.secret)


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ({}, "dcba"),
        ({"evening": 0}, "dc"),
        ({"who": "Maëlle"}, "da"),
        ({"action": "event:narration"}, "c"),
        ({"skill": "Vue"}, "db"),
        ({"outcome": "failure"}, "b"),
        ({"secrets": False}, "dca"),
        ({"evening": 1, "skill": "Vue", "secrets": False}, ""),
    ],
)
def test_each_filter(index, wanted, ids):
    assert found(index, **wanted) == ids


def test_only_rolls_offer_an_outcome_to_filter_by(index):
    assert {each.outcome for each in index.traits} == {"", "success"}


def test_an_entry_hidden_before_or_after_it_is_read_leaves_the_public_rows_and_faces(index):
    index.add([roll("e", 8, "Bran", "Arc", 7)])
    index.amend([Amendment("a", secret=True), Amendment("e", secret=True), Amendment("b", secret=False)])
    assert (found(index, secrets=False), faces(index)) == ("dcb", {20: {3: 1, 15: 1}})


def test_what_someone_else_withdraws_is_gone_but_ones_own_stays_marked(index):
    index.amend([Amendment("d", withdrawn=True), Amendment("c", withdrawn=True)])
    assert (found(index), faces(index), index.row("d")) == ("cba", {20: {3: 1}}, None)
    assert index.row("c").entry.withdrawn


def test_new_entries_join_this_evening_or_begin_the_next(index):
    late = Move(id="e", time="2026-03-08T23:00:00+01:00", tally="health", after=1)
    next_week = roll("f", 15, "Half an emoji \ud83d", "Arc", 7)
    index.add([late, next_week, replace(next_week, id="g", time="2026-03-15T22:00:00+01:00")])
    assert [found(index, evening=number) for number in (-1, 0, 1)] == ["gf", "edc", "ba"]
    assert index.evening_starts == {-1: next_week.time, 0: ENTRIES[2].time, 1: ENTRIES[0].time}
