"""A page's lines are never lost to a busy file, a crowded folder, or a journal that could not take them."""

from unittest import mock

import pytest

from ls_sheet.rules.journal.entries import MJ
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import public_entry
from ls_sheet.rules.remote.presence import Presence
from ls_sheet.storage.remote import reading
from ls_sheet.storage.remote.folder import TABLE, make_table
from ls_sheet.storage.remote.pages import new_writer
from ls_sheet.storage.remote.reading import PageReader
from ls_sheet.storage.remote.writing import PageWriter


@pytest.fixture
def table(tmp_path):
    make_table(tmp_path)
    return tmp_path / TABLE


@pytest.fixture
def writer(table):
    writer = PageWriter(table, new_writer(1, is_mj=True))
    narrate(writer, "first")
    return writer


def narrate(writer, text):
    writer.add(public_entry(Narration(text=text, order=1, author=MJ)))
    writer.write(Presence())


def texts(reader):
    return [line.text for arrival in reader.look() for line in arrival.lines]


def test_a_page_that_was_busy_is_read_at_the_next_look(table, writer):
    reader = PageReader(table, "nobody", {}, ())
    with mock.patch.object(reading, "read_page", side_effect=PermissionError):
        assert (texts(reader), reader.damaged) == ([], set())
    assert [texts(reader), texts(reader)] == [["first"], []]


def test_lines_that_could_not_be_stored_are_given_again(table, writer):
    reader = PageReader(table, "nobody", {}, ())
    reader.forget(reader.look())
    assert [texts(reader), texts(reader)] == [["first"], []]


def test_a_page_in_use_is_looked_at_each_time_even_after_a_restart(table, writer, monkeypatch):
    monkeypatch.setattr(reading, "_OLD_PAGES_A_LOOK", 0)
    stamps = {}
    reader = PageReader(table, "nobody", stamps, ())
    reader.look()
    narrate(writer, "second")
    assert texts(reader) == ["second"]
    reader = PageReader(table, "nobody", stamps, [writer.last_page])
    assert texts(reader) == []
    narrate(writer, "third")
    assert texts(reader)[-1] == "third"


def test_a_page_or_a_folder_that_goes_is_forgotten_and_read_when_it_is_back(table, writer, tmp_path):
    stamps = {}
    reader = PageReader(table, "nobody", stamps, ())
    reader.look()
    away = table.rename(tmp_path / "away")
    assert (texts(reader), list(stamps)) == ([], [writer.last_page])
    away.rename(table)
    (table / writer.last_page).unlink()
    assert (texts(reader), stamps) == ([], {})
    narrate(writer, "second")
    assert texts(reader) == ["second"]


def test_a_replaced_page_is_heard_when_it_comes_though_windows_keeps_its_creation_time(
    table, writer, monkeypatch
):
    created = now = 10**12
    stamp_of = reading.stamp_of
    monkeypatch.setattr(reading, "stamp_of", lambda path: (*stamp_of(path)[:2], created * 10**6))
    monkeypatch.setattr(reading, "now_ms", lambda: now)
    reader = PageReader(table, "nobody", {}, ())
    now += 3_600_000
    assert [each.heard for each in reader.look()] == [created]
    last_look = now = now + 600_000
    assert not reader.look()
    narrate(writer, "second")
    now += 1000
    assert [each.heard for each in reader.look()] == [last_look]
