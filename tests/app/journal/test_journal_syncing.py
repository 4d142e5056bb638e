"""A line reaches the journal's file at once, and the disk at the next poll."""

import errno
import os
import stat

import pytest

from ls_sheet.storage.journal.file import Journal


def texts(path):
    return [entry.text for entry in Journal(path).reader()]


@pytest.mark.parametrize("moment", ["poll", "flush"])
def test_a_line_is_written_at_once_and_synced_once(player, monkeypatch, moment):
    synced, path = [], player.journal.file.path
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor)))

    def sizes():
        return [each.st_size for each in synced if stat.S_ISREG(each.st_mode)]

    player.chronicle.narrate("La nuit tombe.")
    assert (texts(path), sizes()) == (["La nuit tombe."], [])
    for _ in range(2):
        getattr(player.watched, moment)()
    assert sizes() == [path.stat().st_size]


def test_lines_that_the_disk_refuses_afterwards_are_reported_and_written_again(player, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    path = player.journal.file.path
    player.chronicle.narrate("Un")
    size = path.stat().st_size
    player.chronicle.narrate("Deux")
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", full)
        assert not player.journal.flush() and player.journal.problem
    assert b"Deux" in player.journal.file.unwritten_lines()
    os.truncate(path, size)
    player.watched.poll()
    assert (texts(path), player.journal.problem) == (["Deux", "Un"], None)
