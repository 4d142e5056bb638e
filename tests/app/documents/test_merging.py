"""Several programs, a text editor and a sync tool on one sheet, with no window."""

import json
import os
import random
import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.rules.changes import value_at
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.storage.json.formats import CHARACTER, RULES
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.merge.merge import with_other
from ls_sheet.storage.remote.folder import make_table
from ls_sheet.storage.versions import history, recording
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.wording.differences import field_label
from tests.app.documents.people import FIRST, HEALTH, by_hand
from tests.stress.sync_tool import Snapshot


def test_two_edits_that_cross_are_both_kept_and_the_writing_stops(people):
    mj, lea, _ = people
    mj.wound(4, "flèche")
    lea.set(skills=(Skill("Arc", 6, id="a"),))
    crossing = Snapshot.of(mj.path)
    mj.receive(lea)
    lea.receive(crossing)
    assert (lea.health, lea.sheet.skills[0].score, lea.file.clashes) == (24, 6, [])
    assert mj.path.read_bytes() == lea.path.read_bytes()
    (news,) = lea.news
    assert (news.who, field_label(news.change.path, lea.sheet), news.moved_by, news.why) == (
        "MJ",
        "Santé",
        4,
        "flèche",
    )


def test_like_moves_both_count_and_both_people_are_told_and_can_cancel_the_double(people):
    mj, lea, bran = people
    mj.wound(4)
    lea.wound(4)
    lea.wound(4)
    mj.receive(lea)
    lea.receive(mj)
    assert (mj.health, lea.health, len(mj.file.doubles), mj.file.doubles) == (32, 32, 1, lea.file.doubles)
    for person in (mj, lea):
        person.workspace.chronicle.cancel_double(person.document, *person.file.doubles)
        assert (person.file.flush(), person.file.doubles) == (True, [])
    bran.receive(mj, lea)
    assert bran.health == 28


def test_a_like_move_made_after_the_other_arrived_is_pointed_out_unless_it_is_much_later(people, monkeypatch):
    mj, lea, bran = people
    mj.wound(4)
    lea.receive(mj)
    lea.wound(4)
    bran.receive(mj)
    monkeypatch.setattr(recording.time, "time_ns", lambda now=recording.time.time_ns: now() + 600 * 10**9)
    bran.wound(4)
    assert (len(lea.file.doubles), bran.file.doubles) == (1, [])


def test_a_move_that_was_taken_back_does_not_cancel_its_twin(people):
    mj, lea, _ = people
    mj.wound(4)
    mj.wound(-4)
    lea.wound(4)
    lea.receive(mj)
    assert lea.health == 24


def test_a_shared_save_that_was_never_seen_alone_counts_once(people):
    mj, lea, bran = people
    bran.wound(1)
    bran.set(notes="a\nb", moral=10)
    mj.receive(bran)
    lea.receive(bran)
    mj.wound(2)
    mj.set(notes="a\nc", moral=50)
    lea.wound(8)
    lea.set(notes="a\nb\nd")
    shutil.rmtree(bran.home / "history")
    Snapshot.of(mj.path).put(bran.path)
    bran.start()
    bran.receive(lea)
    assert (bran.health, bran.sheet.moral, bran.file.clashes) == (31, 50, [])
    assert sorted(bran.sheet.notes.split()) == ["a", "c", "d"]


def test_one_line_rewritten_twice_is_a_clash_that_outlives_a_restart(people):
    mj, lea, _ = people
    mj.set(notes="x", skills=())
    lea.set(notes="y", skills=(Skill("Arc", 6, id="a"),))
    mj.receive(lea)
    mj.start()
    deleted, rewritten = mj.file.clashes
    assert (mj.sheet.skills, deleted.path[0], {rewritten.kept, rewritten.other}) == (
        lea.sheet.skills,
        "skills",
        {"x", "y"},
    )


@pytest.mark.parametrize("both", [False, True])
def test_a_long_time_apart_loses_nothing(people, both):
    mj, lea, _ = people
    lea.set(moral=1, notes="a\nelle")
    mj.set(athletics_level=2, notes="lui\na")
    for _ in range(40):
        mj.wound(1)
        lea.wound(2 * both)
    lea.wound(100)
    mj.receive(lea)
    assert mj.health == 120 + 40 * (1 + 2 * both)
    assert (mj.sheet.moral, mj.sheet.athletics_level, mj.sheet.notes, mj.file.clashes) == (
        1,
        2,
        "lui\na\nelle",
        [],
    )


def test_the_lineage_is_small_and_holds_no_old_text(people):
    mj = people[0]
    mj.set(notes="le traître", skills=(Skill("Poison"),))
    mj.set(skills=())
    for letter in range(100):
        mj.set(notes="x" * letter)
    text = mj.path.read_text(encoding="utf-8")
    assert "traître" not in text and "oison" not in text and len(text.splitlines()[-2]) < 1200
    assert mj.sheet.unknown == {} and LINEAGE_KEY.encode() not in CHARACTER.dump(mj.sheet)


def test_an_editor_that_saves_twice_without_reloading_keeps_its_last_value_and_is_asked(people):
    mj, lea, _ = people
    mj.set(moral=60)
    first, second = by_hand(mj.path, 24), by_hand(mj.path, 26, athletics_level=3)
    lea.receive(mj)
    mj.wound(100)
    mj.receive(first)
    lea.receive(first)
    assert (mj.health, lea.health) == (124, 24)
    mj.start()
    mj.receive(second, lea, first)
    assert (mj.health, mj.sheet.athletics_level, [each.other for each in mj.file.clashes]) == (126, 3, [124])


@pytest.mark.parametrize(
    "slip",
    [{"moral": 1}, {"health": 24}, {"skills": []}, {"tags": ["elfe"]}, {"notes": ""}, {"hit_points": 3}],
    ids=str,
)
@pytest.mark.parametrize("restarts", [False, True])
def test_what_an_editors_second_save_takes_back_is_asked_about(people, slip, restarts):
    mj = people[0]
    mj.wound(1)
    first, second = by_hand(mj.path, **slip), by_hand(mj.path, athletics_level=3)
    mj.wound(100)
    wanted = replace(mj.sheet, athletics_level=3)
    mj.receive(first)
    if restarts:
        mj.start()
    mj.receive(second)
    mj.start()
    (question,) = mj.file.clashes
    assert with_other(mj.sheet, question) == wanted != mj.sheet


def test_an_editors_second_save_that_only_goes_further_asks_nothing(people):
    mj = people[0]
    mj.wound(1)
    first, second = by_hand(mj.path, moral=1), by_hand(mj.path, 25, moral=1, tags=["elfe"])
    mj.wound(100)
    mj.receive(first)
    mj.wound(10)
    mj.receive(second)
    assert (mj.health, mj.sheet.moral, mj.sheet.tags, mj.file.clashes) == (135, 1, ("elfe",), [])


def test_a_script_that_reads_the_file_each_time_is_never_asked(people):
    mj = people[0]
    mj.wound(1)
    for health, notes in ((24, "a\nune clé"), (26, "a\nune clé d'or"), (21, "a")):
        mj.receive(by_hand(mj.path, health, notes=notes))
        assert (mj.health, mj.sheet.notes, mj.file.clashes) == (health, notes, [])


def test_a_file_whose_lineage_was_cut_out_or_spoilt_is_obeyed(people):
    mj = people[0]
    mj.wound(4)
    mj.set(moral=60)
    mj.receive(by_hand(mj.path, 25, stamp=False))
    assert (mj.health, mj.sheet.moral) == (25, 60)
    mj.wound(4)
    mj.set(moral=70)
    mj.receive(by_hand(mj.path, 30, **{LINEAGE_KEY: {"clock": "?"}}))
    assert (mj.health, mj.sheet.moral, mj.file.clashes) == (30, 70, [])


def test_a_mangled_lineage_never_stops_reading_or_saving(people):
    def mangled(part):
        if chance.random() < 0.04:
            return chance.choice((0, -1, 2**53, 2**70, "", "~", "\ud83d", None, [], {}))
        if isinstance(part, dict):
            return {key: mangled(each) for key, each in part.items() if chance.random() < 0.95}
        return (
            [mangled(each) for each in part] * chance.choice((1,) * 20 + (2,)) if type(part) is list else part
        )

    chance, (mj, lea, _) = random.Random(1), people
    for turn in range(60):
        lea.set(moral=turn, notes=f"a\n{turn}")
        lea.wound(1)
        mj.wound(2)
        content, _, line = lea.path.read_text(encoding="utf-8").rpartition(f'"{LINEAGE_KEY}": ')
        stamp = json.dumps(mangled(json.loads(line.rstrip()[:-1])))
        mj.receive(Snapshot(f'{content}"{LINEAGE_KEY}": {stamp}\n}}\n'.encode(), turn * 10**9))
        assert not mj.file.problem and not mj.file.dirty


def test_a_file_that_only_editors_wrote_is_always_obeyed_and_never_rewritten(people):
    mj = people[0]
    first = Snapshot.of(mj.path)
    for version, health in ((by_hand(mj.path, 25), 25), (first, 20)):
        mj.receive(version)
        mj.start()
        assert (mj.health, mj.path.read_bytes(), mj.file.needs_review) == (health, version.data, False)


def test_two_ids_given_to_one_sheet_make_no_second_character(people):
    mj, lea, _ = people
    mj.set(id="1", moral=1)
    lea.set(id="2", athletics_level=2)
    mj.receive(lea)
    assert (mj.sheet.moral, mj.sheet.athletics_level, mj.file.clashes) == (1, 2, [])


def test_another_character_is_obeyed(people):
    mj = people[0]
    mj.wound(4)
    CHARACTER.write(mj.path, other := Character(id="b", name="Bran"))
    mj.file.poll()
    assert mj.sheet == other
    assert 24 in [value_at(sheet, HEALTH) for _, sheet in mj.file.tracked.versions()]


def test_an_old_copy_that_lands_at_a_table_while_closed_is_kept_aside(people):
    mj = people[0]
    make_table(mj.path.parent)
    mj.wound(1)
    old = Snapshot.of(mj.path)
    mj.wound(4)
    old.put(mj.path)
    mj.start()
    assert (mj.health, value_at(mj.file.tracked.old_copy.value, HEALTH), mj.file.flush()) == (25, 21, True)
    assert CHARACTER.read(mj.path).value == mj.sheet
    assert [value_at(sheet, HEALTH) for _, sheet in mj.file.tracked.versions()] == [21, 25, 20]


def test_a_conflict_copy_is_merged_kept_and_removed_unless_it_holds_someone_else(people):
    mj, lea, _ = people
    mj.wound(4)
    lea.set(moral=1)
    shutil.copy(lea.path, mj.path.with_name("Maëlle-DESKTOP-4F7K2QA.json"))
    left = [mj.path.with_stem(f"Maëlle{end}") for end in (" (2)", "-LAPTOP-4F7K2QA", "-PC-de-Léa")]
    CHARACTER.write(left[0], replace(FIRST, moral=2))
    CHARACTER.write(left[1], Character(id="b", name="Bran"))
    left[2].write_bytes(b'{"name": "Ma')
    mj.file.poll()
    assert (mj.health, mj.sheet.moral, set(mj.path.parent.iterdir())) == (24, 1, {mj.path, *left})
    assert lea.sheet in [sheet for _, sheet in mj.file.tracked.versions()]


def test_a_copy_whose_import_was_undone_can_be_imported_again(people):
    mj, lea, _ = people
    mj.wound(1)
    lea.wound(4)
    assert mj.document.merge_copy("Import", lea.path)
    mj.workspace.undo_stack.undo()
    mj.wound(2)
    assert [mj.document.merge_copy("Import", lea.path) for _ in range(2)] == [True, False]
    assert mj.health == 27


def test_steady_typing_is_saved_without_waiting_for_a_pause(people, qtbot):
    bran = people[-1]

    def types_and_finds_it_saved():
        bran.document.edit("Notes", lambda sheet: replace(sheet, notes=f"{sheet.notes}x"))
        return CHARACTER.read(bran.path).value.notes != FIRST.notes

    qtbot.waitUntil(types_and_finds_it_saved)


@pytest.mark.parametrize("age", [-3600, 3600])
def test_conflict_copies_of_unknown_origin_take_nothing_away(people, age):
    mj, moral, other = people[0], 50, 1
    date = mj.path.stat().st_mtime_ns + age * 10**9
    for number, sheet in enumerate(
        (replace(FIRST, moral=1, skills=()), replace(FIRST, moral=moral, notes="b"))
    ):
        Snapshot(CHARACTER.dump(sheet), date).put(mj.path.with_stem(f"Maëlle-DESKTOP-4F7K2QA-{number}"))
    mj.file.poll()
    assert (mj.sheet.skills, sorted(mj.sheet.notes.split()), mj.sheet.moral) == (
        FIRST.skills,
        ["a", "b"],
        moral,
    )
    assert ([clash.other for clash in mj.file.clashes], list(mj.path.parent.iterdir())) == (
        [other],
        [mj.path],
    )


def test_house_rules_that_two_programs_each_began_are_merged(people):
    mj, lea, _ = people
    for person, rule in ((mj, "flee_margin"), (lea, "terror_bonus")):
        person.workspace.set_rules(replace(person.workspace.rules, **{rule: 7}))
        person.workspace.flush()
    shutil.copy(lea.home / "rules.json", mj.home / "rules (conflicted copy 2026-03-01 201500).json")
    mj.workspace.watched.poll()
    rules = RULES.read(mj.home / "rules.json").value
    assert (rules.flee_margin, rules.terror_bonus, len(list(mj.home.glob("rules*")))) == (7, 7, 1)


def test_what_the_merge_command_writes_is_taken_as_it_is(people, cli, tmp_path):
    mj, lea, _ = people
    CHARACTER.write(tmp_path / "base.json", FIRST)
    mj.wound(4)
    lea.wound(-2)
    assert cli("merge", tmp_path / "base.json", mj.path, lea.path, mj.path).status == 0
    mj.file.poll()
    lea.receive(mj)
    assert (mj.health, lea.health) == (22, 22)


@pytest.mark.parametrize("while_open", [True, False])
def test_the_history_follows_a_moved_file(people, while_open):
    bran = people[-1]
    bran.wound(4)
    bran.path = bran.path.rename(bran.path.parent.parent / "Autre nom.json")
    if while_open:
        bran.file.follow(bran.path)
    bran.start()
    assert [value_at(sheet, HEALTH) for _, sheet in bran.file.tracked.versions()] == [24, 20]


def test_the_history_of_a_file_with_no_id_follows_its_renamed_folder(tmp_path):
    (tmp_path / "avant").mkdir()
    RULES.write(tmp_path / "avant" / "rules.json", default_rules())
    file = TrackedFile(tmp_path / "avant" / "rules.json", RULES)
    file.save(edited := replace(file.load().value, flee_margin=7))
    file = TrackedFile((tmp_path / "avant").rename(tmp_path / "après") / "rules.json", RULES)
    file.load()
    assert [rules for _, rules in file.versions()] == [edited, default_rules()]


def test_a_backup_opened_under_another_name_is_taken_as_it_is(people):
    bran = people[-1]
    bran.wound(4)
    bran.path.unlink()
    bran.path = bran.path.with_stem("Sauvegarde")
    CHARACTER.write(bran.path, FIRST)
    bran.start()
    assert bran.sheet == FIRST


def test_the_history_is_bounded_for_each_file_and_in_all(people, monkeypatch):
    def size(folder):
        return sum(path.stat().st_size for path in folder.rglob("*.json"))

    bran = people[-1]
    monkeypatch.setattr(history, "MAX_BYTES_PER_FILE", 50_000)
    monkeypatch.setattr(history, "MAX_BYTES_IN_ALL", 60_000)
    older = history.History(bran.path.with_stem("Ancien"))
    older.record(b" " * 40_000)
    os.utime(older.folder, (0, 0))
    for letter in "abcdefgh":
        bran.file.tracked.keep_version(replace(FIRST, notes=letter * 10_000))
    history.trim_histories()
    assert 40_000 < size(bran.home / "history") < 52_000 and older.versions() == []


def test_a_copy_that_lands_again_is_seen_though_its_date_and_size_are_the_same(people, monkeypatch):
    """Windows and some drives give no date of last change that a sync tool cannot set."""
    mj = people[0]
    mj.wound(1)
    old, stat = Snapshot.of(mj.path), type(mj.path).stat
    mj.wound(3)
    status = mj.path.stat()
    monkeypatch.setattr(
        type(mj.path), "stat", lambda path, **options: status if path == mj.path else stat(path, **options)
    )
    mj.receive(old, old)
    assert mj.health == 24
