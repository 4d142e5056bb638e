import random
import shutil
from typing import get_args

import pytest

from ls_sheet.rules.journal.entries import Amendment, place
from ls_sheet.rules.journal.events import AnyEvent, Move, Narration, moves_of
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.journal import file as journal_module
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.journal.lines import torn_lines
from ls_sheet.storage.journal.sync import SyncedJournal
from ls_sheet.storage.journal.union import union
from ls_sheet.storage.json.formats import TooNew
from ls_sheet.storage.versions.history import History


def write(journal, *lines):
    """A text is a line of narration with that id."""
    lines = (Narration(id=each, text=each) if isinstance(each, str) else each for each in lines)
    journal.append([journal.stamped(each) for each in lines])


def story(path):
    return list(Journal(path).reader())[::-1]


def ids(path):
    return "".join(entry.id for entry in story(path))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "journal.jsonl"


@pytest.fixture
def journal(path):
    journal = SyncedJournal(path)
    write(journal, "a", "b")
    return journal


@pytest.fixture
def elsewhere(journal, tmp_path):
    """The same journal on another computer, as it was at the start."""
    other = Journal(shutil.copy(journal.path, tmp_path / "other.jsonl"))
    other.observe(story(journal.path)[-1].order)
    return other


def test_an_older_journal_synced_over_the_open_one_gets_its_entries_back(journal, elsewhere, path):
    write(journal, "c", Amendment("a", withdrawn=True))
    whole = path.read_bytes()
    assert not journal.poll()
    shutil.copy(elsewhere.path, path)
    assert journal.poll()
    assert path.read_bytes() == whole


@pytest.mark.parametrize("noticed_by", ["poll", "write", "launch"])
def test_two_journals_that_parted_give_their_union_in_order(journal, elsewhere, path, noticed_by):
    for writer, name in zip((journal, elsewhere) * 2, "cdef", strict=True):
        writer.observe(max(story(each.path)[-1].order for each in (journal, elsewhere)))
        write(writer, name)
    elsewhere.path.replace(path)
    if noticed_by == "write":
        write(journal, "g")
    if noticed_by == "launch":
        (journal := SyncedJournal(path)).poll()
        assert (ids(path), journal.has_later_lines) == ("abdf", True)
        journal.settle_later_lines(bring_back=True)
    assert journal.poll()
    assert ids(path).removesuffix("g") == "abcdef"
    assert path.read_bytes().count(b'"id"') == len(ids(path))


def test_a_conflict_copy_is_merged_kept_and_removed(journal, elsewhere, path):
    write(elsewhere, "c", Amendment("b", comment="seen"))
    journal.observe(story(elsewhere.path)[-1].order + 1)
    write(journal, "d")
    copy = elsewhere.path.read_bytes()
    journal.absorb_copy(elsewhere.path)
    assert (ids(path), story(path)[1].comment, elsewhere.path.exists()) == ("abcd", "seen", False)
    assert [version.path.read_bytes() for version in History(path).versions()] == [copy]
    assert journal.poll()


def test_a_newer_file_is_neither_merged_nor_overwritten(journal, elsewhere, path):
    newer = elsewhere.path.read_bytes().replace(b'"version":2', b'"version":3')
    elsewhere.path.write_bytes(newer)
    with pytest.raises(TooNew):
        journal.absorb_copy(elsewhere.path)
    write(journal, "c")
    elsewhere.path.replace(path)
    with pytest.raises(TooNew):
        journal.poll()
    assert path.read_bytes() == newer


def test_a_copy_cut_anywhere_leaves_no_torn_line(journal, path):
    whole = path.read_bytes()
    for length in range(len(whole) - 1):
        assert union(whole[:length], whole) == whole


def test_a_journal_deleted_while_open_comes_back_with_the_next_entry(journal, path):
    path.unlink()
    write(journal, "c")
    journal.poll()
    assert (ids(path), torn_lines(path)) == ("abc", [])


@pytest.mark.parametrize("replaced", [False, True])
def test_a_new_journal_at_an_old_path_inherits_nothing(journal, path, replaced):
    path.unlink()
    if replaced:
        write(Journal(path), "x")
    fresh = SyncedJournal(path)
    write(fresh, "y")
    fresh.poll()
    assert ids(path) == "x" * replaced + "y"


def test_released_journals_join_without_doubles(data, path):
    released = (data / "formats/journal/v1.jsonl").read_bytes()
    again = b'{"amends":"roll-7","withdrawn":false}\n{"amends":"roll-7","withdrawn":true}\n'
    header, first, *rest = released.splitlines(keepends=True)
    edited_on_windows = b"\xef\xbb\xbf" + b"".join([header, *rest]).replace(b"\n", b"\r\n")
    path.write_bytes(union(edited_on_windows, released + again))
    assert [entry.id for entry in story(path)] == [f"roll-{number}" for number in range(1, 8)]
    assert path.read_bytes().count(first) == 1
    assert (story(path)[-1].withdrawn, story(path)[0].comment[:5], torn_lines(path)) == (True, "Toute", [])


def test_a_released_journal_keeps_being_appended_to(data, path):
    released = (data / "formats/journal/v1.jsonl").read_bytes()
    path.write_bytes(released)
    move = Move(tally="health", who="Bran", npcs=(), after=4, comment="flèche")
    SyncedJournal(path).append([move, Amendment(move.id, after=6), Amendment("roll-4", secret=False)])
    assert path.read_bytes().startswith(released.replace(b'"version":1', b'"version":2'))
    entries = story(path)
    assert (len(entries), entries[3].secret) == (8, False)
    assert (entries[-1].amount, entries[-1].npcs, entries[-1].time) == (6, (), move.time)


def test_every_kind_of_line_still_reads_the_same(data):
    path = data / "formats/journal/v1-events.jsonl"
    entries = story(path)
    later = story(path.with_name("v2-events.jsonl"))
    assert [(move.who, move.amount) for each in later for move in moves_of(each)] == [
        ("Maëlle", -3),
        ("Bran", -5),
    ]
    assert {type(entry) for entry in (*entries, *later)} == {*get_args(AnyEvent), Roll} and torn_lines(
        path
    ) == []
    assert [(entry.amount, entry.down, entry.cause) for entry in entries if isinstance(entry, Move)] == [
        (7, True, "roll")
    ]
    assert [entry.id for entry in entries if entry.secret] == ["narration"]


@pytest.mark.parametrize("seed", range(8))
def test_computers_with_clocks_hours_apart_agree(tmp_path, monkeypatch, seed):
    chance, clock = random.Random(seed), [10**18]
    monkeypatch.setattr(journal_module.time, "time_ns", lambda: clock[0])
    journals = [SyncedJournal(tmp_path / f"{name}.jsonl") for name in "xyz"]
    written, questions = [], []

    def send(source, target):
        if source is not target and source.path.exists():
            shutil.copy(source.path, tmp_path / "arriving").replace(target.path)
            target.poll()

    for step in range(40):
        number = chance.randrange(3)
        journal, reader = journals[number], journals[number].reader()
        clock[0] = 10**18 + (step + number * 7 * 3600) * 10**9
        known = [entry.id for entry in reader]
        journal.observe(reader.latest_order)
        if chance.random() < 0.3:
            send(journal, chance.choice(journals))
        elif known and chance.random() < 0.4:
            write(journal, Amendment(chance.choice(known[:2]), comment=str(step)))
        else:
            write(journal, str(step))
            written.append(str(step))
            questions += [(earlier, str(step)) for earlier in known]
    for source, target in ((0, 1), (1, 2), (2, 0), (2, 1)):
        send(journals[source], journals[target])
    first, *others = (story(each.path) for each in journals)
    assert others == [first, first] and first == sorted(first, key=place)
    order = [entry.id for entry in first]
    assert sorted(order) == sorted(written)
    assert all(order.index(question) < order.index(answer) for question, answer in questions)


def test_opening_and_writing_read_only_the_end_of_a_long_journal(journal, path, monkeypatch):
    write(journal, *map(str, range(3000)))
    monkeypatch.setattr(type(path), "read_bytes", lambda _: pytest.fail("The whole file was read."))
    reopened = SyncedJournal(path)
    write(reopened, "z")
    assert not reopened.poll()
