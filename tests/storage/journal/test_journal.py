import errno
import os

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import TooNew


def entry(number, **fields):
    return Roll(
        id=str(number),
        time="2026-12-19T21:00:00+01:00",
        who="Maëlle",
        action="dice",
        outcome="rolled",
        **fields,
    )


def everything(path):
    return Journal(path).reader().older(10**6)


def ids(path):
    return [roll.id for roll in everything(path)]


@pytest.fixture
def path(tmp_path):
    Journal(tmp_path / "journal.jsonl").append([entry(1), entry(2)])
    return tmp_path / "journal.jsonl"


def test_a_long_journal_is_read_newest_first_a_page_at_a_time(path):
    rolls = [
        entry(number, comment="é\n\u2028" * (20_000 if number == 500 else 9)) for number in range(3, 900)
    ]
    Journal(path).append(rolls)
    reader = Journal(path).reader()
    assert (reader.older(100), reader.finished) == (rolls[:-101:-1], False)
    assert (reader.older(1000), reader.finished) == ([*rolls[-101::-1], entry(2), entry(1)], True)


def test_a_journal_torn_anywhere_loses_only_the_torn_entry(path):
    whole = path.read_bytes()
    ends = [index for index, byte in enumerate(whole) if byte == ord("\n")]
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        Journal(path).append([entry(3)])
        assert ids(path) == ["3", *(["2"] * (length >= ends[2])), *(["1"] * (length >= ends[1]))]


@pytest.mark.parametrize(
    "junk", [b"\0" * 5000, b"\xff\xfe\n", b"[1]\n{}\n", b'{"x":' + b"[" * 9000], ids=range(4)
)
def test_junk_costs_no_entry(path, junk):
    path.write_bytes(path.read_bytes() + junk)
    Journal(path).append([entry(3)])
    assert ids(path) == ["3", "2", "1"]


def test_a_journal_that_went_through_a_windows_editor(path):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert everything(path) == [entry(2), entry(1)]


def test_amendments_apply_in_order_and_erase_nothing(path):
    before = path.read_bytes()
    journal = Journal(path)
    journal.append([Amendment("1", withdrawn=True, comment="first"), Amendment("2", withdrawn=True)])
    journal.append([Amendment("1", comment="second"), Amendment("2", withdrawn=False), Amendment("9", True)])
    assert everything(path) == [entry(2), entry(1, withdrawn=True, comment="second")]
    assert path.read_bytes().startswith(before)


def test_a_roll_that_could_not_be_written_goes_out_with_the_next_one_once(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    journal = Journal(path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(UserError, match="disk is full"):
            journal.append([entry(3)])
    assert journal.has_unwritten
    assert [roll.id for roll in journal.reader().older(9)] == ["3", "2", "1"]
    journal.append([entry(4)])
    assert (ids(path), journal.has_unwritten) == (["4", "3", "2", "1"], False)


def test_unknown_keys_hide_no_roll(path):
    path.write_bytes(path.read_bytes().replace(b'"who"', b'"table":{"a":1},"who"'))
    assert everything(path) == [entry(2), entry(1)]


def test_a_newer_journal_is_left_untouched(path):
    newer = path.read_bytes().replace(b'"version":2', b'"version":3')
    path.write_bytes(newer)
    with pytest.raises(TooNew):
        Journal(path).append([entry(3)])
    with pytest.raises(TooNew):
        everything(path)
    assert path.read_bytes() == newer


def test_reading_a_missing_journal_creates_nothing(tmp_path):
    assert (everything(tmp_path / "none.jsonl"), list(tmp_path.iterdir())) == ([], [])


def test_entries_that_lost_their_line_ends_are_counted_as_damaged_and_kept(path):
    joined = path.read_bytes().replace(b"\n", b"\r")
    path.write_bytes(joined)
    Journal(path).append([entry(3)])
    reader = Journal(path).reader()
    assert (list(reader), reader.torn) == ([entry(3)], 1)
    assert joined in path.read_bytes()
