from collections import Counter
from datetime import date, time

import pytest

from ls_sheet.dice.die import Chain
from ls_sheet.dice.fairness import fairness
from ls_sheet.rules.journal.face_tally import FaceTally
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.throws import Thrown
from ls_sheet.wording.journal import fairness_reason, fairness_verdict, table_heading, table_rows


def thrown(who, *faces):
    return Thrown(sum(faces), who, "1D20", (Chain(20, faces),), comparison=">", goal=77)


def roll(*throws, **changes):
    made = "2026-03-04T20:15:00+01:00"
    return Roll(id="a", time=made, who="Ada", action="agility", outcome="failure", throws=throws, **changes)


def test_a_row_has_numbers_as_numbers():
    (row,) = table_rows([roll(thrown("Ada", 20, 3), typed=True, comment="Close")])
    cells = dict(zip(table_heading(), row, strict=True))
    assert [cells[key] for key in ("Date", "Time", "Faces", "Total", "Target", "Margin", "Real dice")] == [
        *(date(2026, 3, 4), time(20, 15), "20 3"),
        *(23, 77, -54, "yes"),
    ]


def test_secrets_stay_out_of_the_table():
    rows = list(
        table_rows([roll(thrown("Ada", 3), secret=True), roll(thrown("Ada", 4), secret_target=True), roll()])
    )
    assert [len(row) for row in rows] == [len(table_heading())] * 2
    assert not any(figure in str(rows) for figure in ("77", "73"))


def test_the_tally_keeps_throwers_and_real_dice_apart():
    rolls = [roll(thrown("Ada", 20, 3), thrown("Bob", 3)), roll(thrown("Ada", 9), typed=True)]
    tally = FaceTally()
    for each in rolls:
        tally.add(each)
    assert tally.by_size(lambda origin: True) == {20: {20: 1, 3: 2, 9: 1}}
    assert tally.by_size(lambda origin: origin.who == "Ada" and not origin.typed) == {20: {20: 1, 3: 1}}


@pytest.mark.parametrize(
    ("counts", "verdict", "reason"),
    [
        ((1, 0), "Too early", "1 face so far. A D2 takes at least 10"),
        ((52, 48), "Nothing points", "69\u00a0% of the time"),
        ((62, 38), "Unusual", "1.6\u00a0% of the time"),
        ((9000, 0), "hardly", "<0.1\u00a0% of the time"),
    ],
)
def test_the_verdict_gives_its_reason(counts, verdict, reason):
    found = fairness(2, Counter(dict(enumerate(counts, 1))))
    assert verdict in fairness_verdict(found)
    assert reason in fairness_reason(found)
