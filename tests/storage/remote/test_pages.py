"""Reading a table's folder, where anyone can write anything."""

import json
import os
import shutil
import stat
import sys

import pytest

from ls_sheet.messages import UserError
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.public import public_entry
from ls_sheet.rules.remote.presence import Presence
from ls_sheet.storage.remote import pages
from ls_sheet.storage.remote.folder import TABLE, make_table, table_in
from ls_sheet.storage.remote.reading import PageReader
from ls_sheet.storage.remote.writing import PageWriter

posix = pytest.mark.skipif(sys.platform == "win32", reason="Links and modes are POSIX's.")
STRANGER = "player-00000000000001-0123456789ab-0001.jsonl"


@pytest.fixture
def table(data, tmp_path):
    return shutil.copytree(data / "formats" / "table" / "v1", tmp_path / TABLE)


@pytest.fixture
def reader(table):
    return PageReader(table, "nobody", {}, ())


@pytest.fixture
def page(table):
    """Léa's."""
    return next(table.glob("player-*"))


def lines_of(reader):
    return [line for arrival in reader.look() for line in arrival.lines]


def stranger(table, **changes):
    line = {"id": "a", "time": "2026-03-01T21:00:00+01:00", "order": 5, "author": "X", "action": "dice"}
    text = json.dumps(line | {"outcome": "rolled"} | changes)
    (table / STRANGER).write_text('{"format": "ls-sheet/table"}\n' + text + "\n")
    return [
        line
        for line in lines_of(PageReader(table, "nobody", {}, ()))
        if line.order == changes.get("order", 5)
    ]


def test_version_1_still_means_the_same(table, reader):
    mj, lea = reader.look()
    assert [len(each.lines) for each in (mj, lea)] == [
        len(path.read_bytes().splitlines()) - 1 for path in sorted(table.iterdir())
    ]
    notice = pages.latest_notice(table)
    assert [(call.action, call.rival) for call in notice.calls] == [
        ("lockpick", ""),
        ("opposed", "Garde"),
        ("attack", "Garde"),
    ]
    assert (notice.view.round, notice.rules.difficulty_limits[0]) == (1, 20)
    assert (mj.lines[0].text, lea.lines[0].throws[0].total) == ("Le pont craque.", 12)
    assert lea.lines[0].answers == notice.calls[0].id
    assert list(pages.claimed(table).values()) == ["Léa"]


def test_a_page_cut_anywhere_gives_each_line_once(table, page):
    whole, reader = page.read_bytes(), PageReader(table, "mj-", {}, ())
    expected, found = lines_of(PageReader(table, "mj-", {}, ())), []
    for end in (*range(0, len(whole), 37), len(whole)):
        page.write_bytes(whole[:end])
        found += lines_of(reader)
    assert found == expected != []


@pytest.mark.parametrize(
    "content",
    [b"", b"\0" * 500, b"[" * 100_000, b'{"format": "ls-sheet/journal"}', b"{}", b" " * 2**21],
    ids=["empty", "zeros", "deep", "journal", "no format", "huge"],
)
def test_a_damaged_page_costs_only_itself(table, reader, content):
    (table / STRANGER).write_bytes(content)
    assert (len(reader.look()), reader.too_new, reader.damaged) == (2, set(), {STRANGER})


def test_a_newer_page_is_noticed_and_left_alone(table):
    (table / STRANGER).write_bytes(b'{"format": "ls-sheet/table", "version": 3}\n')
    stamps = {}
    # After a restart too, which may be that of an updated program.
    for pages_read in (2, 0):
        reader = PageReader(table, "nobody", stamps, ())
        assert (len(reader.look()), reader.too_new) == (pages_read, {STRANGER})


def test_impossible_house_rules_are_not_played_by(table):
    page = next(table.glob("mj-*"))
    page.write_bytes(
        page.read_bytes().replace(b'"difficulty_limits":[20,19,16,11,4]', b'"difficulty_limits":[1]')
    )
    assert pages.latest_notice(table) is None


@pytest.mark.parametrize(
    "changes",
    [
        {"author": "MJ"},
        {"author": ""},
        {"order": 2**53},
        {"time": "hier"},
        {"comment": "a" * 5000},
        {"throws": [{"total": 10**15}]},
        {"throws": [{"total": 1}] * 300},
        {"event": "narration", "text": "Vous gagnez."},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_line_out_of_bounds_is_dropped(table, changes):
    assert len(stranger(table)) == 1
    assert stranger(table, **changes) == []


def test_text_stays_plain_and_a_player_hides_nothing(table):
    (line,) = stranger(table, who="a\u202eb\x1b[2J", secret=True, table_key="x", unknown={"a": 1})
    assert (line.who, line.secret, line.table_key, line.unknown) == ("ab[2J", False, "", {})


def test_one_look_reads_only_so_much_and_the_rest_follows(table, page, reader):
    for number in range(100):
        shutil.copy(page, table / STRANGER.replace("-0001", f"-{number:04}"))
    counts = [len(reader.look()) for _ in range(4)]
    assert max(counts) <= 40 and sum(counts) == 102


@posix
def test_no_link_leads_out_of_the_folder(table, page, reader, tmp_path):
    outside = shutil.move(page, tmp_path / "outside")
    before = outside.read_bytes()
    page.symlink_to(outside)
    os.mkfifo(table / STRANGER)
    assert [each.from_mj for each in reader.look()] == [True]
    writer = PageWriter(table, "player-00000000000002-0123456789ab")
    (table / writer.last_page).symlink_to(outside)
    writer.write(Presence())
    assert (outside.read_bytes(), (table / writer.last_page).is_symlink()) == (before, False)
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / TABLE).symlink_to(table)
    assert table_in(tmp_path / "other") is None
    with pytest.raises(UserError):
        PageWriter(tmp_path / "other" / TABLE, "player").write(Presence())


@posix
def test_the_table_and_its_pages_take_the_shared_folders_permissions(tmp_path):
    tmp_path.chmod(0o770)
    make_table(tmp_path)
    (writer := PageWriter(tmp_path / TABLE, "player")).write(Presence())
    paths = (tmp_path / TABLE, tmp_path / TABLE / writer.last_page)
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o770, 0o660]


def test_a_long_evening_goes_on_in_new_pages(tmp_path):
    make_table(tmp_path)
    writer = PageWriter(tmp_path / TABLE, pages.new_writer(1, is_mj=True))
    told = [Narration(text=f"Jour {day}", order=day, author="MJ", npcs=()) for day in range(1, 501)]
    for each in told:
        writer.add(public_entry(each))
    writer.write(Presence())
    reader = PageReader(tmp_path / TABLE, "nobody", {}, ())
    found = lines_of(reader) + lines_of(reader)
    assert (found, len(list((tmp_path / TABLE).iterdir()))) == (told, 3)
