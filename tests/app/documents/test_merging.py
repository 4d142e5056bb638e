"""Several programs, a text editor and a sync tool on one sheet, with no window."""

import json
import os
import random
import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.storage.json import lineage
from ls_sheet.storage.json.formats import CHARACTER, RULES
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.versions import history
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.wording.differences import field_label
from tests.stress.sync_tool import Snapshot

HEALTH = ("difficulty", "health", "value")
FIRST = with_value(Character(id="m", name="Maëlle", skills=(Skill("Arc", 5, id="a"),), notes="a"), HEALTH, 20)


class Person:
    """A program with its own data folder, and its own copy of the sheet."""

    def __init__(self, name, folder):
        self.name, self.home, self.path = name, folder / f"{name} home", folder / name / "Maëlle.json"
        self.path.parent.mkdir()
        CHARACTER.write(self.path, FIRST)
        self.workspace = None
        self.start()

    def start(self):
        if self.workspace:
            self.workspace.close()
        os.environ["LS_SHEET_HOME"] = str(self.home)
        self.workspace = Workspace(self.home)
        self.document = self.workspace.characters.open(self.path)
        self.file, self.news = self.document.file, []
        self.file.author = self.name
        self.workspace.watched.arrived.connect(lambda _, news: self.news.extend(news))

    @property
    def sheet(self):
        return self.document.value

    @property
    def health(self):
        return value_at(self.sheet, HEALTH)

    def set(self, **fields):
        assert self.document.edit("Edit", lambda sheet: replace(sheet, **fields)) and self.file.flush()

    def wound(self, amount, reason=""):
        self.document.edit(
            "Wound", lambda sheet: with_value(sheet, HEALTH, self.health + amount), reason=reason
        )
        assert self.file.flush()

    def receive(self, *sources):
        for source in sources:
            (Snapshot.of(source.path) if isinstance(source, Person) else source).put(self.path)
            self.file.poll()
        assert CHARACTER.read(self.path).value == self.sheet


@pytest.fixture
def people(qapp, tmp_path):
    people = [Person(name, tmp_path) for name in ("MJ", "Léa", "Bran")]
    yield people
    for person in people:
        person.workspace.close()


def by_hand(path, health=None, stamp=True, **keys):
    """As an editor or the first release saves: the lineage stays as it was, laid out anew."""
    members = json.loads(path.read_bytes()) | keys
    members["difficulty"]["health"]["value"] = health or members["difficulty"]["health"]["value"]
    if not stamp:
        members.pop(LINEAGE_KEY, None)
    return Snapshot(json.dumps(members, indent=2).encode(), path.stat().st_mtime_ns + 5 * 10**9)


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


def test_the_same_move_counts_once_and_both_are_told(people):
    mj, lea, bran = people
    for person in people:
        person.wound(4)
    lea.wound(4)
    mj.receive(lea)
    lea.receive(mj)
    assert (mj.health, lea.health) == (28, 28)
    assert [(each.who, each.counts_once) for each in (*mj.news, *lea.news)] == [
        ("Léa", True),
        ("Léa", False),
        ("MJ", True),
    ]
    bran.receive(lea)
    assert bran.health == 28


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
def test_a_long_time_apart_outlasts_the_list_of_saves(people, both):
    mj, lea, _ = people
    lea.set(moral=1, notes="a\nelle")
    mj.set(athletics_level=2, notes="lui\na")
    for _ in range(lineage.MAX_SAVES + 5):
        mj.wound(1)
        lea.wound(2 * both)
    lea.wound(100)
    mj.receive(lea)
    assert mj.health == 120 + (lineage.MAX_SAVES + 5) * (1 + 2 * both)
    assert (mj.sheet.moral, mj.sheet.athletics_level, mj.sheet.notes, mj.file.clashes) == (
        1,
        2,
        "lui\na\nelle",
        [],
    )


def test_the_lineage_is_small_holds_no_old_text_and_stays_out_of_copies(people):
    mj = people[0]
    mj.set(notes="le traître", skills=(Skill("Poison"),))
    mj.set(skills=())
    for letter in range(100):
        mj.set(notes="x" * letter)
    text = mj.path.read_text(encoding="utf-8")
    assert "traître" not in text and "oison" not in text and len(text.splitlines()[-2]) < 500
    assert mj.sheet.unknown == {} and LINEAGE_KEY.encode() not in CHARACTER.dump(mj.sheet)


def test_writers_leave_the_lineage_after_half_a_year_and_their_old_copies_stay_stale():
    versions = [lineage.Lineage()]
    for week in range(1, 200):
        versions.append(versions[-1].then(lineage.Save(str(week), week * 7 * 86_400_000, f"m{week}"), set()))
    assert len(versions[-1].clock) == 26
    assert all(versions[-1].covers(each) and not each.covers(versions[-1]) for each in versions[:-1])


@pytest.mark.parametrize("stamp", [True, False])
def test_an_editor_that_saves_twice_without_reloading_is_counted_once(people, stamp):
    mj, lea, _ = people
    if stamp:
        mj.set(moral=60)
    first, second = by_hand(mj.path, 24, stamp), by_hand(mj.path, 26, stamp, athletics_level=3)
    lea.receive(mj)
    mj.wound(100)
    mj.receive(first)
    lea.receive(first)
    assert (mj.health, lea.health, lea.path.read_bytes()) == (124, 24, first.data)
    mj.start()
    mj.receive(second._replace(modified=second.modified + 10**9), lea, first)
    assert (mj.health, mj.sheet.athletics_level, mj.file.clashes) == (126, 3, [])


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


def test_a_file_that_only_editors_wrote_goes_back_only_on_purpose(people):
    mj = people[0]
    first = Snapshot.of(mj.path)
    mj.receive(by_hand(mj.path, 25, stamp=False), first)
    assert mj.health == 25
    mj.receive(first._replace(modified=first.modified + 60 * 10**9))
    assert mj.health == 20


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


def test_an_old_copy_that_lands_while_closed_is_kept_aside(people):
    mj = people[0]
    mj.wound(1)
    old = Snapshot.of(mj.path)
    mj.wound(4)
    old.put(mj.path)
    mj.start()
    assert (mj.health, value_at(mj.file.old_copy, HEALTH), mj.file.flush()) == (25, 21, True)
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


def test_two_conflicting_edits_by_hand_are_both_kept(people):
    mj = people[0]
    mj.wound(1)
    winner, loser = by_hand(mj.path, 25), by_hand(mj.path, 19, moral=1)
    mj.receive(loser, winner._replace(modified=winner.modified + 10**9))
    loser.put(mj.path.with_name("Maëlle-DESKTOP-4F7K2QA.json"))
    mj.file.poll()
    assert (mj.health, mj.sheet.moral, mj.file.clashes) == (23, 1, [])


@pytest.mark.parametrize(("second", "lines"), [("une clé d'or", 2), ("une épée", 3)])
def test_a_conflict_copy_of_a_line_that_was_typed_further_is_no_rival(people, second, lines):
    mj = people[0]
    mj.wound(1)
    first, later = by_hand(mj.path, notes="a\nune clé"), by_hand(mj.path, notes=f"a\n{second}")
    mj.receive(first, later._replace(modified=later.modified + 10**9))
    first.put(mj.path.with_name("Maëlle-DESKTOP-4F7K2QA.json"))
    mj.file.poll()
    assert second in mj.sheet.notes and len(mj.sheet.notes.splitlines()) == lines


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


@pytest.mark.parametrize(("age", "moral", "other"), [(-3600, 50, 1), (3600, 1, 50)])
def test_conflict_copies_of_unknown_origin_take_nothing_away(people, age, moral, other):
    mj = people[0]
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
    old, stat = Snapshot.of(mj.path), type(mj.path).stat
    mj.wound(4)
    status = mj.path.stat()
    monkeypatch.setattr(
        type(mj.path), "stat", lambda path, **options: status if path == mj.path else stat(path, **options)
    )
    mj.receive(old, old)
    assert mj.health == 24
