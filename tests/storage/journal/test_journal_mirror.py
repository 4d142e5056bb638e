"""The copy that mends a replaced journal, and the union that it is mended with."""

import os
import time

import pytest

from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import Narration
from ls_sheet.storage.journal import sync as journal_sync
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.journal.lines import HEADER, dump_line
from ls_sheet.storage.journal.sync import SyncedJournal
from ls_sheet.storage.journal.union import are_related, union
from ls_sheet.storage.versions.history import History
from tests.storage.journal.test_journal_sync import ids, story, write

A, B, C = (dump_line(Narration(id=key, text=key, order=order)) for order, key in enumerate("abc", 1))
DAY = 24 * 3600


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


def test_a_union_keeps_a_torn_line_of_its_own_and_takes_none():
    assert union(HEADER + A + b"{torn\n" + C, HEADER + B + b"{other\n") == HEADER + A + b"{torn\n" + B + C


def test_a_union_keeps_lines_of_a_later_version_and_its_own_form_of_an_entry():
    later, public = b'{"id":"z","order":9,"event":"unheard of"}\n', A.replace(b'"text":"a"', b'"text":""')
    assert union(HEADER + A, HEADER + public + later) == HEADER + A + later


def test_an_amendment_dated_before_its_entry_still_follows_it():
    early = dump_line(Amendment("c", withdrawn=True, order=1))
    assert union(HEADER + B + C, HEADER + early) == HEADER + B + C + early


def test_unnumbered_amendments_are_counted_and_stay_in_their_place():
    off, on = (dump_line(Amendment("a", withdrawn=withdrawn)) for withdrawn in (True, False))
    assert union(HEADER + A + C, HEADER + A + off + on + off + B) == HEADER + A + off + on + off + B + C


def test_journals_are_related_by_an_entry_and_not_by_a_header_or_a_torn_line():
    assert are_related(HEADER + A + B, HEADER + B + C)
    assert not are_related(HEADER + b"{torn\n" + A, HEADER + b"{torn\n" + B)


def test_only_a_change_from_outside_is_reported_and_once(path):
    journal = SyncedJournal(path)
    write(journal, "a")
    write(journal, "b")
    assert not journal.poll()
    write(Journal(path), "c")
    write(journal, "d")
    assert [journal.poll(), journal.poll()] == [True, False]


def test_lines_from_another_program_are_restored_like_our_own(path):
    journal = SyncedJournal(path)
    write(journal, "a")
    older = path.read_bytes()
    write(Journal(path), "b")
    journal.poll()
    path.write_bytes(older)
    assert journal.poll() and ids(path) == "ab"


def test_a_journal_too_long_to_copy_at_opening_is_protected_from_the_first_look(path, monkeypatch):
    monkeypatch.setattr(journal_sync, "_COPIED_AT_OPENING", 0)
    path.write_bytes(HEADER + A + B)
    journal = SyncedJournal(path)
    assert not journal.poll()
    path.write_bytes(HEADER + C)
    assert journal.poll() and ids(path) == "abc"


@pytest.mark.parametrize("replacement", [HEADER + C, None], ids=["replaced", "deleted"])
def test_a_journal_is_protected_from_the_moment_it_is_opened(path, replacement):
    path.write_bytes(HEADER + A + B)
    journal = SyncedJournal(path)
    path.write_bytes(replacement) if replacement else path.unlink()
    write(journal, "d")
    journal.poll()
    assert ids(path) == ("abcd" if replacement else "abd")


@pytest.mark.parametrize("count", [1, 200])
def test_a_journal_of_an_earlier_release_takes_todays_version_with_its_first_new_line(path, count):
    lines = b"".join(
        dump_line(Narration(id=f"n{order}", text="n", order=order + 1)) for order in range(count)
    )
    path.write_bytes(earlier := b'{"format":"ls-sheet/journal","version":1}\n' + lines)
    journal = SyncedJournal(path)
    assert not journal.poll() and path.read_bytes() == earlier
    write(journal, "d")
    now = path.read_bytes()
    assert now.startswith(HEADER + lines) and now.count(b"\n") == count + 2
    again = SyncedJournal(path)
    again.poll()
    assert not again.has_later_lines
    path.write_bytes(earlier)
    assert again.poll() and path.read_bytes() == now


def test_the_protection_follows_a_renamed_journal(path, tmp_path):
    journal = SyncedJournal(path)
    write(journal, "a")
    older = path.read_bytes()
    write(journal, "b")
    moved = path.rename(tmp_path / "moved.jsonl")
    moved.write_bytes(older)
    journal.follow(moved)
    assert journal.poll() and ids(moved) == "ab"


def test_a_journal_that_a_stranger_replaced_while_closed_is_kept_aside(path):
    write(SyncedJournal(path), "x")
    ours = path.read_bytes()
    path.write_bytes(HEADER + A)
    SyncedJournal(path).poll()
    assert ids(path) == "a"
    assert [(each.kind, each.path.read_bytes()) for each in History(path).versions()] == [("aside", ours)]


@pytest.mark.parametrize(("days", "left"), [(89, "ab"), (91, "a")])
def test_another_journals_copy_is_kept_for_three_months(path, home, tmp_path, days, left):
    journal = SyncedJournal(path)
    write(journal, "a")
    older = path.read_bytes()
    write(journal, "b")
    (mirror,) = (home / "journals").iterdir()
    os.utime(mirror, (time.time() - days * DAY,) * 2)
    write(SyncedJournal(tmp_path / "other.jsonl"), "x")
    path.write_bytes(older)
    (journal := SyncedJournal(path)).poll()
    journal.settle_later_lines(bring_back=True)
    assert ids(path) == left


def test_a_conflict_copy_is_kept_aside_and_never_as_a_state_of_the_journal(path, tmp_path):
    path.write_bytes(HEADER + A)
    (copy := tmp_path / "copy.jsonl").write_bytes(HEADER + B)
    SyncedJournal(path).absorb_copy(copy)
    assert [(each.kind, each.path.read_bytes()) for each in History(path).versions()] == [
        ("aside", HEADER + B)
    ]


def test_a_data_folder_that_refuses_the_copy_stops_no_journal(path, home):
    (home / "journals").write_text("not a folder")
    journal = SyncedJournal(path)
    write(journal, "x")
    journal.absorb(HEADER + A)
    assert ids(path) == "ax"


@pytest.mark.parametrize("most_repeated", [200, 0])
def test_late_lines_take_their_place_once_and_the_next_line_follows_them(path, monkeypatch, most_repeated):
    monkeypatch.setattr(journal_sync, "_MOST_REPEATED", most_repeated)
    path.write_bytes(HEADER + A + C + dump_line(Amendment("c", comment="last", order=6)))
    journal, (known, _) = SyncedJournal(path), story(path)
    late = [Narration(id="b", text="b", order=2), Amendment("c", comment="late", order=5)]
    ahead = Narration(id="d", text="d", order=2**50)
    assert journal.insert([ahead, known, *late, *late]) == [*late, ahead]
    assert journal.insert(late) == []
    write(journal, "e")
    assert (ids(path), story(path)[2].comment) == ("abcde", "last")
    assert story(path)[-1].order > ahead.order
