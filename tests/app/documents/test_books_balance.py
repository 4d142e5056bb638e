"""No wound or coin is lost, doubled or guessed. "He" is the MJ and "she" a player."""

import json
import shutil
from itertools import permutations

import pytest
from msgspec.structs import replace

from ls_sheet.app.exporting import export_sheet
from ls_sheet.rules.journal.events import Move
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.edits import with_criterion, with_entry_changed
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.versions import recording, replica
from ls_sheet.storage.versions.news import tally_changes
from tests.app.documents.people import FIRST, by_hand
from tests.stress.computers import Table
from tests.stress.sync_tool import Snapshot

GOLD, XP = 0, 1


def moved(counter, by):
    return lambda sheet: with_entry_changed(
        sheet, "counters", counter, value=sheet.counters[counter].value + by
    )


def purse(gold):
    return lambda sheet: replace(sheet, counters=(Counter("Or", gold), Counter("XP")))


def lines(journal):
    return [each for each in journal if isinstance(each, Move) and not each.withdrawn]


@pytest.fixture
def table(qapp, tmp_path):
    """Maëlle has 50 gold, and no wound."""
    table = Table(tmp_path)
    edit(table.mj, purse(50))
    table.sync()
    yield table
    table.close()


def edit(computer, change, **options):
    with computer:
        assert computer.sheet("Maëlle").edit("Edit", change, **options)


def undo(computer):
    with computer:
        computer.workspace.undo_stack.undo()


def withdraw(computer, line, withdrawn=True):
    with computer:
        computer.workspace.chronicle.set_withdrawn([line.id], withdrawn)


def everywhere(table):
    """Maëlle's wounds and gold, on which the MJ and she agree, as do their journals."""
    table.sync()
    found = set()
    for computer in table.everyone[:2]:
        with computer:
            document, told = computer.sheet("Maëlle"), lines(computer.journal())
            assert not document.file.clashes
            sheet = document.value
            found.add(
                (sheet.difficulty.health.value, sheet.counters[GOLD].value, *(each.amount for each in told))
            )
    (agreed,) = found
    return agreed[0], agreed[1], sorted(agreed[2:])


def test_two_wounds_of_3_make_6_and_both_lines_stay(table):
    table.mj.wound("Maëlle", 3, "loup")
    table.players[0].wound("Maëlle", 3, "chute")
    assert everywhere(table) == (6, 50, [3, 3])
    assert {each.comment for each in lines(table.mj.journal())} == {"loup", "chute"}


def test_one_click_cancels_a_double_on_the_sheets_and_in_the_journals(table):
    for computer in table.everyone[:2]:
        computer.wound("Maëlle", 3)
    table.sync()
    for computer in table.everyone[:2]:
        with computer:
            document = computer.sheet("Maëlle")
            computer.workspace.chronicle.cancel_double(document, *document.file.doubles)
    assert everywhere(table) == (3, 50, [3])


def test_he_takes_5_and_she_spends_2_then_3(table):
    edit(table.mj, moved(GOLD, -5))
    for amount in (-2, -3):
        edit(table.players[0], moved(GOLD, amount))
    assert everywhere(table) == (0, 40, [-5, -3, -2])


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_three_computers_deal_1_2_and_3(people, order):
    for amount, person in enumerate(people, 1):
        person.wound(amount)
    first, second, third = (people[index] for index in order)
    first.receive(second)
    third.receive(first)
    assert third.health == 20 + 6


@pytest.mark.parametrize("has_synced", [False, True])
def test_he_takes_5_she_finds_5_and_he_undoes(table, has_synced):
    edit(table.mj, moved(GOLD, -5))
    if has_synced:
        table.sync()
    edit(table.players[0], moved(GOLD, 5))
    table.sync()
    undo(table.mj)
    assert everywhere(table) == (0, 55, [5])


@pytest.mark.parametrize("has_synced", [False, True])
def test_he_takes_10_she_withdraws_it_and_spends_3_and_he_undoes(table, has_synced):
    lea = table.players[0]
    edit(table.mj, moved(GOLD, -10))
    table.sync()
    withdraw(lea, *lines(lea.journal()))
    edit(lea, moved(GOLD, -3))
    if has_synced:
        table.sync()
    undo(table.mj)
    assert everywhere(table) == (0, 47, [-3])


@pytest.mark.parametrize("thinks_again", [False, True])
def test_a_line_that_is_withdrawn_before_its_sheet_arrives_takes_nothing_else_away(table, thinks_again):
    mj, lea = table.everyone[:2]
    edit(mj, moved(GOLD, -10))
    mj.tick()
    shutil.copytree(mj.table, lea.table, dirs_exist_ok=True)
    lea.tick()
    withdraw(lea, *lines(lea.journal()))
    with lea:
        assert lea.document.value.counters[GOLD].value == 50
    if thinks_again:
        undo(lea)
    assert everywhere(table) == ((0, 40, [-10]) if thinks_again else (0, 50, []))


def test_two_losses_of_moral_both_count_and_undo_takes_back_one(table):
    for computer in table.everyone[:2]:
        edit(computer, lambda sheet: replace(sheet, moral=sheet.moral - 5))
    assert everywhere(table)[2] == [-5, -5]
    refusals = []
    with table.mj as mj:
        document = mj.sheet("Maëlle")
        document.refused.connect(refusals.append)
        assert (document.value.moral, [each.tally for each in document.file.doubles]) == (40, ["moral"])
        assert tally_changes(document.value, {"moral"})["moral"].path == ("moral",)
    undo(mj)
    assert (everywhere(table)[2], document.value.moral, refusals) == ([-5], 45, [])


def test_a_healed_wound_that_is_withdrawn_and_put_back_leaves_none(table):
    for amount in (5, -5):
        table.mj.wound("Maëlle", amount)
    for withdrawn in (True, False):
        withdraw(table.mj, table.mj.journal()[0], withdrawn)
    assert everywhere(table) == (0, 50, [-5, 5])


def test_withdrawing_a_healed_wound_heals_no_later_one(table):
    for amount in (5, -5, 4):
        table.mj.wound("Maëlle", amount)
    withdraw(table.mj, table.mj.journal()[0])
    assert everywhere(table) == (4, 50, [-5, 4])


@pytest.mark.parametrize("who", [0, 1])
def test_a_kill_right_after_a_wound_leaves_it_on_the_sheet_and_in_the_journal(table, who):
    computer = table.everyone[who]
    computer.wound("Maëlle", 5)
    computer.stop(killed=True)
    with computer.start():
        assert not computer.sheet("Maëlle").file.needs_review
    assert everywhere(table) == (5, 50, [5])


def test_after_36_weeks_a_player_whose_clock_is_a_year_behind_spends_7_offline(people, monkeypatch):
    mj, lea, _ = people
    mj.set(counters=(Counter("Or", 50),))
    lea.receive(mj)
    now, week = recording.time.time_ns(), 7 * 86400 * 10**9
    for number in range(36):
        monkeypatch.setattr(recording.time, "time_ns", lambda time=now + number * week: time)
        monkeypatch.setattr(replica, "_writers", {})
        mj.wound(1)
    monkeypatch.setattr(recording.time, "time_ns", lambda: now - 16 * week)
    assert lea.document.edit("Spend", moved(GOLD, -7)) and lea.file.flush()
    mj.receive(lea)
    assert (mj.health, mj.sheet.counters[GOLD].value, mj.file.needs_review) == (56, 43, False)


def test_one_cause_on_two_computers_is_one_move_and_one_line(table):
    for computer in (table.mj, table.mj, table.players[0]):
        with computer, computer.workspace.chronicle.caused_by("poison, round 3"):
            computer.wound("Maëlle", 2)
    assert everywhere(table) == (2, 50, [2])
    undo(table.players[0])
    assert everywhere(table) == (0, 50, [])


def test_two_equal_settings_agree(table):
    for computer in table.everyone[:2]:
        edit(computer, lambda sheet: with_criterion(sheet, "health", value=30), setting=True)
    assert everywhere(table)[0] == 30


def test_the_reason_of_a_secret_move_never_reaches_her_file(table):
    table.mj.wound("Maëlle", 1, "la flèche")
    table.mj.workspace.secrecy.set_rolling(True)
    table.mj.wound("Maëlle", 2, "le poison")
    table.sync()
    shared = table.players[0].shared_bytes().decode()
    assert ("la flèche" in shared, "le poison" in shared) == (True, False)


def exported_to(mj, lea):
    """She opens his export as her sheet, on a computer that never saw it."""
    mj.file.commit()
    lea.path = lea.path.with_stem("Export")
    export_sheet(mj.file.revision, mj.workspace.rules, lea.path)
    lea.start()


def test_an_export_in_which_she_spent_7_comes_back_after_he_gave_experience(people):
    mj, lea, _ = people
    mj.set(counters=(Counter("Or", 50), Counter("XP")))
    assert mj.document.edit("Pay", moved(GOLD, -10))
    exported_to(mj, lea)
    assert mj.document.edit("Give", moved(XP, 50))
    assert lea.document.edit("Spend", moved(GOLD, -7)) and lea.file.flush()
    assert mj.document.merge_copy("Import", lea.path)
    assert ([each.value for each in mj.sheet.counters], mj.file.clashes) == ([33, 50], [])


@pytest.mark.parametrize("in_an_editor", [False, True])
def test_an_export_in_which_she_wrote_notes_takes_neither_experience_nor_a_secret_away(people, in_an_editor):
    mj, lea, _ = people
    mj.set(counters=(Counter("Or", 40), Counter("XP")), states=(secret := (State("dazed", secret=True),)))
    exported_to(mj, lea)
    assert mj.document.edit("Give", moved(XP, 50))
    by_hand(lea.path, notes="hers").put(lea.path) if in_an_editor else lea.set(notes="hers")
    assert mj.document.merge_copy("Import", lea.path)
    assert (mj.sheet.counters[XP].value, mj.sheet.notes, mj.file.clashes) == (50, "hers", [])
    assert (lea.sheet.states, mj.sheet.states) == ((), secret)


def test_a_script_that_drops_the_lineage_and_sets_2_is_obeyed_with_a_way_back(people):
    mj, lea, _ = people
    mj.wound(-14)
    lea.receive(mj)
    mj.receive(by_hand(mj.path, 2, stamp=False))
    mj.set(moral=1)
    lea.receive(mj)
    assert (mj.health, lea.health, mj.file.clashes) == (2, 2, [])
    mj.workspace.settle_replaced(go_back=True)
    assert (mj.health, mj.file.needs_review) == (6, False)


def test_a_file_with_no_lineage_that_only_adds_needs_no_way_back(people):
    mj = people[0]
    mj.wound(1)
    mj.receive(by_hand(mj.path, stamp=False, notes="a\nb", tags=["elfe"]))
    assert (mj.sheet.tags, mj.file.needs_review) == (("elfe",), False)


def test_an_imported_file_with_no_lineage_takes_nothing_away_and_is_asked_about(people, tmp_path):
    mj = people[0]
    mj.wound(4)
    CHARACTER.write(
        copy := tmp_path / "copy.json", with_criterion(replace(FIRST, skills=()), "health", value=2)
    )
    mj.document.merge_copy("Import", copy)
    assert (mj.sheet.skills, [(each.kept, each.other) for each in mj.file.clashes]) == (
        FIRST.skills,
        [(24, 2)],
    )


def test_two_edits_by_hand_of_one_version_are_both_kept_or_asked_about(people):
    mj = people[0]
    mj.wound(1)
    mj.receive(*(by_hand(mj.path, 25, moral=1), by_hand(mj.path, 19, athletics_level=2)))
    assert (mj.sheet.moral, mj.sheet.athletics_level) == (1, 2)
    assert [(each.kept, each.other) for each in mj.file.clashes] == [(1, 50), (19, 25)]


@pytest.mark.parametrize("was_seen", [False, True])
def test_an_editors_earlier_save_that_returns_as_a_conflict_copy_doubles_no_line(people, was_seen):
    mj = people[0]
    mj.wound(1)
    first, later = (by_hand(mj.path, notes=f"a\n{line}") for line in ("une clé", "la clef d'or"))
    mj.receive(*[first] * was_seen, later)
    first.put(mj.path.with_name("Maëlle-DESKTOP-4F7K2QA.json"))
    mj.file.poll()
    (question,) = mj.file.clashes
    assert (mj.sheet.notes, "une clé" in question.other) == ("a\nla clef d'or", True)


@pytest.mark.parametrize(("lineage", "wounds"), [("ours", 26), ("of 2.0.0", 26), ("none", 23)])
def test_the_merge_command_adds_like_wounds_only_with_a_lineage(people, cli, tmp_path, lineage, wounds):
    CHARACTER.write(base := tmp_path / "base.json", FIRST)
    for person in people[:2]:
        person.wound(3)
        content, _, line = person.path.read_text("utf-8").rpartition(f',\n  "{LINEAGE_KEY}": ')
        old = {key: json.loads(line[:-2])[key] for key in ("digest", "clock")}
        ending = {"ours": None, "of 2.0.0": f',\n  "{LINEAGE_KEY}": {json.dumps(old)}', "none": ""}[lineage]
        if ending is not None:
            Snapshot(f"{content}{ending}\n}}\n".encode(), 0).put(person.path)
    assert cli("merge", base, people[0].path, people[1].path, out := tmp_path / "out.json").status == 0
    assert CHARACTER.read(out).value.difficulty.health.value == wounds


@pytest.mark.parametrize("mine", [0, 1])
def test_the_merge_command_keeps_mine_at_a_clash(people, cli, tmp_path, mine):
    CHARACTER.write(base := tmp_path / "base.json", FIRST)
    for number, person in enumerate(people[:2]):
        person.set(athletics_level=number + 1, notes=f"line {number}")
    assert cli("merge", base, people[mine].path, people[1 - mine].path, people[2].path).status == 1
    people[1 - mine].receive(Snapshot.of(people[2].path))
    assert (people[1 - mine].sheet.athletics_level, people[1 - mine].sheet.notes) == (
        mine + 1,
        f"line {mine}",
    )


def test_after_a_script_the_first_file_is_still_an_old_copy_and_the_script_may_change_its_mind(people):
    mj = people[0]
    first = Snapshot.of(mj.path)
    mj.wound(4)
    two, three = (by_hand(mj.path, wounds, stamp=False) for wounds in (2, 3))
    mj.receive(two, three, two)
    assert (mj.health, mj.file.tracked.later.version) == (2, None)
    mj.receive(first)
    assert mj.file.tracked.later.version.value.difficulty.health.value == 2


def test_an_old_conflict_copy_waits_for_the_answer_about_a_restored_file(people):
    mj = people[0]
    mj.wound(1)
    old = Snapshot.of(mj.path)
    mj.receive(script := by_hand(mj.path, health=2, stamp=False))
    mj.wound(3)
    script.put(mj.path)
    mj.start()
    old.put(copy := mj.path.with_name("Maëlle.sync-conflict-20260301-201500-ABCDEF7.json"))
    mj.file.poll()
    assert mj.file.tracked.later and mj.path.read_bytes() == script.data
    mj.workspace.settle_older_files(bring_back=True)
    mj.file.poll()
    assert (mj.health, mj.file.clashes, copy.exists()) == (5, [], False)


def test_an_edit_by_hand_merges_after_a_script_had_dropped_the_lineage(people):
    mj, lea, _ = people
    mj.wound(4)
    old = Snapshot.of(mj.path)
    mj.receive(by_hand(mj.path, 2, stamp=False), old)
    lea.receive(mj)
    lea.wound(1)
    lea.set(athletics_level=2)
    mj.receive(by_hand(mj.path, moral=1), lea)
    assert (mj.health, mj.sheet.moral, mj.sheet.athletics_level, mj.file.clashes) == (3, 1, 2, [])
