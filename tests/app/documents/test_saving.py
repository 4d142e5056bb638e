"""An edit reaches its file, or is kept and reported, whatever happens to the file meanwhile."""

import errno
import json
import os
import shutil
from contextlib import contextmanager
from unittest import mock

import pytest
from msgspec.structs import replace

from ls_sheet.app.documents import autosave
from ls_sheet.app.documents.rescue import put_back_where_possible
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.library import ENTRY
from ls_sheet.storage.rescue import waiting_rescues
from ls_sheet.wording.language import say_error


@pytest.fixture
def maelle(player):
    return player.characters.documents[0]


def edit(document, **fields):
    assert document.edit("Edit", lambda sheet: replace(sheet, **fields))


def on_disk(document):
    return CHARACTER.read(document.path).value


def by_hand(path, **keys):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | keys), encoding="utf-8")


def problem(document):
    return document.file.problem and document.file.problem.kind


def conflict_copy(path):
    return path.with_name(f"{path.stem}.sync-conflict-20260301-000001-ABCDEF7{path.suffix}")


@contextmanager
def refusing(path):
    """That one file cannot be replaced, as on a full drive."""
    rename = os.replace

    def refuse(source, target):
        if target == path:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        rename(source, target)

    with mock.patch("os.replace", refuse):
        yield


def test_a_failed_save_is_reported_and_tried_again_at_the_next_look(player, maelle):
    edit(maelle, moral=7)
    with refusing(maelle.path):
        assert not player.flush()
        assert (problem(maelle), player.watched.with_problems()) == ("failed", [maelle])
        assert (on_disk(maelle).moral, maelle.file.saved.moral) == (60, 60)
        assert player.watched.all_is_safe()
    player.watched.poll()
    assert (on_disk(maelle).moral, maelle.file.saved.moral) == (7, 7)
    assert (player.watched.with_problems(), waiting_rescues()) == ([], [])


def test_one_file_that_fails_does_not_keep_the_others_from_being_saved(player, maelle):
    guard = player.characters.documents[1]
    edit(maelle, moral=7)
    edit(guard, moral=8)
    with refusing(maelle.path):
        assert not player.flush()
    assert on_disk(guard).moral == 8


def test_a_rescue_is_known_by_its_campaign_and_otherwise_by_its_file(player, open_campaign, folder):
    campaign = open_campaign()
    for workspace in (player, campaign):
        with refusing(workspace.house_rules.path):
            workspace.set_rules(replace(workspace.rules, terror_bonus=9))
            workspace.flush()
    assert {each.place for each in waiting_rescues()} == {player.house_rules.path, folder}


def test_the_latest_refused_edit_is_put_back_by_another_run(player, maelle, opened, home):
    with refusing(maelle.path):
        for moral in (7, 8):
            edit(maelle, moral=moral)
            player.flush()
        opened.close(home)
    (rescue,) = waiting_rescues()
    assert (rescue.note.name, rescue.place) == (maelle.name, maelle.path)
    shutil.rmtree(home / "history")
    done, left = put_back_where_possible()
    assert (len(done), left, waiting_rescues()) == (1, [], [])
    assert on_disk(maelle).moral == 8


def test_a_refused_edit_of_a_library_entry_is_put_back_too(player, opened, home):
    player.library.keep([LibraryEntry("Noms", table="Bran")])
    document = player.library.document(player.library.listed("table")[0])
    with refusing(document.path):
        edit(document, table="Bran\nYves")
        assert not player.flush() and player.watched.all_is_safe()
        opened.close(home)
    done, left = put_back_where_possible()
    assert (len(done), left, ENTRY.read(document.path).value.table) == (1, [], "Bran\nYves")


def test_nothing_is_called_safe_while_its_rescue_cannot_be_written(player, maelle, home):
    (home / "rescued").write_text("not a folder")
    edit(maelle, moral=7)
    with refusing(maelle.path):
        player.flush()
        assert not player.watched.all_is_safe()


def test_lines_that_the_journal_refuses_are_rescued_and_put_back(player, opened, home):
    path = player.journal.file.path
    path.mkdir()
    player.chronicle.narrate("Le pont craque.")
    assert not player.flush() and player.journal.problem
    assert player.watched.all_is_safe()
    opened.close(home)
    path.rmdir()
    put_back_where_possible()
    assert [each.text for each in Journal(path).reader()] == ["Le pont craque."]
    assert waiting_rescues() == []


def test_a_journal_that_takes_its_lines_at_last_leaves_no_problem_and_no_rescue(player):
    path = player.journal.file.path
    path.mkdir()
    player.chronicle.narrate("Le pont craque.")
    player.watched.poll()
    assert len(waiting_rescues()) == 1
    path.rmdir()
    player.watched.poll()
    assert (player.journal.problem, waiting_rescues()) == (None, [])
    assert [each.text for each in Journal(path).reader()] == ["Le pont craque."]


def test_a_file_is_missing_only_from_the_second_look_and_until_it_is_back(maelle, tmp_path):
    maelle.file.poll()
    aside = maelle.path.rename(tmp_path / "aside")
    maelle.file.poll()
    assert problem(maelle) is None
    maelle.file.poll()
    assert problem(maelle) == "missing" and "not there" in say_error(maelle.file.problem.error)
    edit(maelle, moral=7)
    assert not maelle.file.flush()
    assert (problem(maelle), maelle.path.exists()) == ("missing", False)
    aside.rename(maelle.path)
    maelle.file.poll()
    assert (problem(maelle), on_disk(maelle).moral) == (None, 7)


@pytest.mark.parametrize(
    ("kind", "text"), [("damaged", "{"), ("too_new", '{"format": "ls-sheet/character", "version": 999}')]
)
def test_a_file_that_cannot_be_read_is_left_alone_and_gets_the_edit_once_it_is_mended(maelle, kind, text):
    whole = maelle.path.read_bytes()
    maelle.path.write_text(text)
    edit(maelle, moral=7)
    assert not maelle.file.flush()
    assert (problem(maelle), maelle.path.read_text()) == (kind, text)
    maelle.path.write_bytes(whole)
    by_hand(maelle.path, notes="Mended")
    maelle.file.poll()
    assert (problem(maelle), on_disk(maelle).moral, on_disk(maelle).notes) == (None, 7, "Mended")


def test_a_save_that_another_program_keeps_crossing_goes_through_later(maelle, qtbot, monkeypatch):
    save, crossings = maelle.file.tracked.save, list(range(autosave._SAVE_ATTEMPTS))

    def crossed(value):
        if crossings:
            by_hand(maelle.path, notes=f"Crossing {crossings.pop()}")
        save(value)

    monkeypatch.setattr(maelle.file.tracked, "save", crossed)
    edit(maelle, moral=7)
    assert not maelle.file.flush()
    qtbot.waitUntil(lambda: not maelle.file.dirty)
    assert (on_disk(maelle).moral, on_disk(maelle).notes) == (7, "Crossing 0")


def test_a_new_order_alone_is_an_edit_and_is_saved(maelle):
    edit(maelle, moral=7)
    assert maelle.file.flush()
    names = list(maelle.value.characteristics)[::-1]
    edit(maelle, characteristics={name: maelle.value.characteristics[name] for name in names})
    assert maelle.file.flush()
    assert list(on_disk(maelle).characteristics) == names


def test_a_reason_is_written_with_its_move_and_only_in_a_file_that_others_read(maelle):
    def wound(reason):
        maelle.edit("", lambda sheet: with_criterion_moved(sheet, "health", 1), reason=reason)

    wound("private")
    maelle.file.flush()
    maelle.file.author = "Léa"
    for reason in ("wolf", "wolf", "fall"):
        wound(reason)
    maelle.file.flush()
    edit(maelle, moral=9)
    maelle.file.flush()
    text = maelle.path.read_text(encoding="utf-8")
    assert (text.count("wolf"), text.count("fall")) == (2, 1)
    assert "private" not in text


def test_a_conflict_copy_stays_until_what_it_brought_is_saved(maelle):
    edit(maelle, moral=7)
    maelle.file.flush()
    by_hand(copy := shutil.copy(maelle.path, conflict_copy(maelle.path)), notes="Theirs")
    with refusing(maelle.path):
        maelle.file.poll()
        assert copy.exists()
    maelle.file.poll()
    maelle.file.poll()
    assert (on_disk(maelle).moral, on_disk(maelle).notes, copy.exists()) == (7, "Theirs", False)


def test_a_conflict_copy_that_is_cut_short_is_merged_once_it_is_whole(maelle):
    by_hand(copy := shutil.copy(maelle.path, conflict_copy(maelle.path)), notes="Theirs")
    whole = copy.read_bytes()
    copy.write_bytes(whole[:100])
    maelle.file.poll()
    maelle.file.poll()
    assert (copy.read_bytes(), problem(maelle)) == (whole[:100], None)
    copy.write_bytes(whole)
    maelle.file.poll()
    assert (on_disk(maelle).notes, copy.exists()) == ("Theirs", False)


def test_a_later_versions_copy_of_the_journal_stays_and_stops_nothing(player):
    player.chronicle.narrate("Before")
    copy = conflict_copy(player.journal.file.path)
    copy.write_text('{"format": "ls-sheet/journal", "version": 999}\n')
    player.watched.poll()
    assert copy.exists() and player.journal.problem is None
