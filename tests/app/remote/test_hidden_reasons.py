"""The reason for a move is written in a player's file only while that move is public."""

import shutil

import pytest
from PySide6.QtCore import QCoreApplication, QEvent


def hide_last_move(mj):
    with mj:
        mj.workspace.chronicle.set_secret([mj.workspace.journal.entries[0].id], True)


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "her own edit"])
def test_hiding_a_wound_takes_its_reason_out_of_her_file(table, mj, lea, meanwhile):
    mj.wound("Maëlle", 4, "poison")
    table.sync()
    assert b"poison" in (lea.shared / "Maëlle.json").read_bytes()
    if meanwhile == "a restart":
        mj.stop()
        mj.start()
    hide_last_move(mj)
    mj.tick()
    if meanwhile == "her own edit":
        lea.wound("Maëlle", 1, "ronce")
        lea.tick()
    table.sync(rounds=5)
    for each in (mj, lea):
        assert b"poison" not in each.shared_bytes()
        assert each.sheet("Maëlle").value.difficulty.health.value == 4 + (meanwhile == "her own edit")
        assert (b"ronce" in (each.shared / "Maëlle.json").read_bytes()) == (meanwhile == "her own edit")


def test_a_wound_that_is_hidden_before_the_save_never_gives_its_reason(table, mj):
    mj.wound("Maëlle", 4, "poison")
    hide_last_move(mj)
    mj.tick()
    assert b"poison" not in mj.shared_bytes()


def test_a_secret_reason_stays_out_once_the_table_has_ended(table, mj):
    mj.wound("Maëlle", 1)
    shutil.rmtree(mj.table)
    with mj:
        mj.workspace.watched.poll()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        mj.workspace.secrecy.set_rolling(True)
        mj.wound("Maëlle", 4, "poison")
        mj.workspace.flush()
    assert b"poison" not in mj.shared_bytes()
    with mj:
        mj.workspace.sharing.share()
