"""Who may take an entry back at a shared table, and what the others learn of it."""

import errno
from unittest import mock

import pytest

from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.public import Public
from ls_sheet.storage.journal.file import Journal


def withdraw(computer, key, withdrawn=True):
    with computer:
        computer.workspace.chronicle.set_withdrawn([key], withdrawn)


def hide(mj, key, secret=True):
    with mj:
        mj.workspace.chronicle.set_secret([key], secret)


def standing(computer):
    return [entry.id for entry in computer.journal() if not entry.withdrawn]


def health(computer):
    with computer:
        return computer.sheet("Maëlle").value.difficulty.health.value


def test_she_withdraws_the_wound_that_the_mj_gave_her_for_everyone(table, mj, lea):
    mj.wound("Maëlle", 4)
    table.sync()
    (key,) = standing(lea)
    withdraw(lea, key)
    table.sync()
    assert [(standing(each), health(each)) for each in table.everyone] == [([], 0)] * 3


def test_a_withdrawal_and_its_undo_both_reach_the_mj(table, mj, lea):
    mj.wound("Maëlle", 4)
    table.sync()
    (key,) = standing(lea)
    withdraw(lea, key)
    with lea:
        lea.workspace.undo_stack.undo()
    table.sync()
    assert [(standing(each), health(each)) for each in table.everyone] == [([key], 4)] * 3


def test_she_cannot_withdraw_another_players_roll(table, mj, lea, paul):
    key = paul.roll("test", skill="Arc").roll.id
    table.sync()
    withdraw(lea, key)
    table.sync()
    assert standing(mj) == standing(paul) == [key]


def test_of_the_mjs_entries_a_page_only_withdraws_those_about_a_player(table, mj, lea):
    with mj:
        mj.workspace.chronicle.narrate("Le pont craque.")
    mj.roll("test", "Garde", skill="Ouïe")
    mj.roll("test", "Maëlle", skill="Arc")
    table.sync()
    with lea:
        for key in standing(mj):
            order = lea.workspace.journal.file.next_order()
            lea.seat._writer.add(Public(Amendment(key, True, "Rewritten", order=order, author="Léa")))
    table.sync()
    assert [(each.withdrawn, each.comment) for each in mj.journal()] == [(False, ""), (False, ""), (True, "")]


@pytest.mark.parametrize("roller", ["MJ", "Maëlle"])
def test_an_entry_withdrawn_while_it_is_hidden_stays_withdrawn_once_revealed(table, mj, lea, paul, roller):
    key = (mj if roller == "MJ" else lea).roll("test", "Maëlle", skill="Arc").roll.id
    table.sync()
    for step in (hide, withdraw):
        step(mj, key)
        table.sync()
    hide(mj, key, False)
    table.sync()
    assert standing(mj) == standing(lea) == standing(paul) == []
    withdraw(mj, key, False)
    table.sync()
    assert standing(mj) == standing(lea) == standing(paul) == [key]


def test_withdrawing_a_secret_roll_does_not_tell_that_there_was_one(table, mj):
    mj.workspace.secrecy.set_rolling(True)
    key = mj.roll("test", "Maëlle", skill="Arc").roll.id
    table.sync()
    withdraw(mj, key)
    table.sync()
    assert key.encode() not in mj.shared_bytes()


def test_putting_back_someone_elses_entry_shows_it_again(table, lea):
    table.mj.wound("Maëlle", 4)
    table.sync()
    (key,) = standing(lea)
    withdraw(lea, key)
    assert lea.workspace.journal.entries == []
    with lea:
        lea.workspace.undo_stack.undo()
    assert ([each.id for each in lea.workspace.journal.entries], health(lea)) == ([key], 4)


def test_a_roll_that_arrives_while_the_journal_is_unreadable_is_taken_later(table, mj, lea):
    key = lea.roll("test", skill="Arc").roll.id
    path = mj.workspace.journal.file.path
    path.write_text('{"format": "ls-sheet/journal", "version": 999}\n')
    table.sync()
    path.unlink()
    table.sync()
    assert standing(mj) == [key]


def test_a_roll_that_arrives_while_the_drive_is_full_outlives_a_restart(table, mj, lea):
    key = lea.roll("test", skill="Arc").roll.id
    lea.tick()
    table.carry(table.everyone)
    with mock.patch.object(Journal, "_write", side_effect=OSError(errno.ENOSPC, "Full")):
        mj.tick()
        mj.stop()
    mj.start()
    table.sync()
    assert standing(mj) == [key]


def test_a_damaged_page_of_an_earlier_run_does_not_keep_an_entry_from_being_hidden(table, mj):
    (first_page,) = mj.table.glob("mj-*")
    mj.stop()
    mj.start()
    with mj:
        mj.workspace.chronicle.narrate("Le duc est le traître.")
    mj.stop()
    first_page.write_text("{")
    mj.start()
    hide(mj, standing(mj)[0])
    mj.tick()
    assert mj.seat.problem is None and b"Le duc" not in mj.shared_bytes()


@pytest.mark.parametrize("restarts", [False, True])
def test_hiding_an_entry_does_not_erase_a_withdrawal_that_is_on_its_way(table, mj, restarts):
    mj.wound("Maëlle", 4)
    table.sync()
    (key,) = standing(mj)
    withdraw(mj, key)
    if restarts:
        mj.stop()
        mj.start()
    for secret in (True, False):
        hide(mj, key, secret)
        mj.tick()
    table.sync()
    assert [standing(each) for each in table.everyone] == [[]] * 3


def test_a_narration_that_is_undone_leaves_the_shared_folder_until_it_is_redone(table, mj, lea, paul):
    paul.stop()
    with mj:
        mj.workspace.chronicle.narrate("Le duc est le traître.")
    table.sync()
    assert b"Le duc" in lea.shared_bytes()
    with mj:
        mj.workspace.undo_stack.undo()
    table.sync()
    paul.start()
    table.sync()
    assert b"Le duc" not in lea.shared_bytes()
    assert (standing(lea), paul.journal()) == ([], [])
    with mj:
        mj.workspace.undo_stack.redo()
    table.sync()
    assert standing(lea) == standing(paul) == standing(mj) != []
