from datetime import UTC, datetime, timedelta

import pytest

from ls_sheet.rules.journal.evenings import evenings
from ls_sheet.rules.journal.events import Narration

START = datetime(2026, 12, 19, 20, tzinfo=UTC)


def cut(*lines):
    """Each line is an author and the hour on that author's clock. Gives the size of each evening."""
    entries, order = [], 0
    for author, hours in lines:
        time = START + timedelta(hours=hours)
        order = max(order + 1, int(time.timestamp() * 1000))
        entries.append(Narration(text="", author=author, time=time.isoformat(), order=order))
    return [len(evening) for evening in evenings(reversed(entries))][::-1]


def test_six_hours_without_an_entry_end_an_evening():
    assert cut(("", 0), ("", 5.9), ("", 11.8), ("", 17.8), ("", 18)) == [3, 2]


@pytest.mark.parametrize("skew", [-9, 9, 24 * 400])
def test_a_wrong_clock_neither_cuts_an_evening_nor_joins_two(skew):
    evening = [("mj", 0), ("ada", 0.1 + skew), ("mj", 1), ("ada", 2 + skew)]
    assert cut(*evening, *((author, hours + 168) for author, hours in evening)) == [4, 4]
