"""Two to five programs edit one sheet, with like moves, undos against withdrawals, exports, scripts, restores,
backups, delays, stale copies, conflict copies, numbered copies and kills.

Each has the real application layer, its own data folder, and a clock that may be a year out. They share one
folder, or each has its own and a simulated sync tool joins them. At the end every side must be equal, with no
edit lost or doubled.

    python -m tests.stress.simulation --runs 1000
"""

import argparse
import json
import os
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QCoreApplication, QEvent

from ls_sheet.app.exporting import export_sheet
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.changes import changes
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.versions import recording, replica
from ls_sheet.storage.versions.intent import Shift, shifts_between
from ls_sheet.storage.versions.tracked import TrackedFile

from .ledger import Ledger, difference
from .random_edits import FIRST_SHEET, RandomEdits, moved
from .sync_tool import Snapshot, SyncTool

STEPS = 120
ROUNDS_TO_SETTLE = 30


class Killed(BaseException):
    pass


class Clock:
    """Each look at it takes a second. Writers' names come from here too, so that a seed repeats exactly."""

    def __init__(self, chance):
        self.seconds, self.error, self.urandom = 1_800_000_000, 0, chance.randbytes

    def time_ns(self):
        self.seconds += 1
        return (self.seconds + self.error) * 10**9


class Program:
    def __init__(self, name, home, path, clock):
        self.name, self.home, self.path = name, home, path
        self.clock, self.clock_error = clock, (0, 0, 9 * 3600, -365 * 86400)[clock.urandom(1)[0] % 4]
        self.workspace = self.document = None
        self.writers = {}
        # What the user has done since the last save: a kill takes that with it.
        self.unsaved = []
        # For each step that can be undone: what undoing it must change, and the name of its move.
        self.steps = []

    def make_current(self):
        os.environ["LS_SHEET_HOME"] = str(self.home)
        replica._writers, recording.time, replica.os = self.writers, self.clock, self.clock
        self.clock.error = self.clock_error

    def start(self):
        self.workspace = Workspace(self.home)
        self.document = self.workspace.characters.open(self.path)
        self.document.file.author = self.name

    def kill(self):
        self.workspace.close()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.workspace = self.document = None
        self.writers, self.unsaved, self.steps = {}, [], []


class Evening:
    def __init__(self, folder, seed, counts, steps, by_hand):
        self.chance, self.counts, self.steps, self.by_hand = random.Random(seed), counts, steps, by_hand
        self.clock = Clock(random.Random(seed))
        size, is_synced = self.chance.randint(2, 5), seed % 2
        paths = [folder / f"folder {index * is_synced}" / "Maëlle.json" for index in range(size)]
        # Half of the sheets start as if written by hand, with no ids.
        sheet = with_ids(FIRST_SHEET) if seed // 2 % 2 else FIRST_SHEET
        for path in paths:
            path.parent.mkdir(exist_ok=True)
            CHARACTER.write(path, sheet)
        self.programs = [
            Program("ABCDE"[i], folder / f"home {i}", path, self.clock) for i, path in enumerate(paths)
        ]
        self.sync = SyncTool(sorted(set(paths)), self.chance, counts)
        self.ledger, self.edits = Ledger(sheet), RandomEdits(self.chance)
        # The exports that have yet to come back: each one's file, its edit and its move.
        self.folder, self.travelling = folder, []
        # The move that each cause makes, whoever makes it.
        self.causes = {f"round {number}": self.edits.move() for number in range(4)}

    def play(self):
        weights = {
            self.edit: 16,
            self.move: 14,
            self.move_with_cause: 3,
            self.withdraw: 4,
            self.export: 1,
            self.import_again: 2,
            self.set_or_restore: 0.7,
            self.script: 0.5 * self.by_hand,
            self.restore_backup: 0.7,
            self.numbered_copy: 0.7,
            self.undo: 6,
            self.save: 16,
            self.poll: 16,
            self.carry: 24,
            self.stale_copy: 3,
            self.conflict_copy: 1,
            self.same_instant: 3,
            self.kill: 3,
            self.edit_by_hand: 2 * self.by_hand,
        }
        for _ in range(self.steps):
            (act,) = self.chance.choices(list(weights), list(weights.values()))
            program = self.chance.choice(self.programs)
            # A program that was killed stays closed for a while.
            if program.document or act in (self.carry, self.stale_copy) or self.chance.random() < 0.4:
                self.as_program(program, act)
        self.settle()
        sheets = [each.document.value for each in self.programs]
        sheets += [CHARACTER.read(path).value for path in self.sync.paths]
        assert len(set(map(repr, sheets))) == 1, "The sides differ."
        assert all(os.listdir(path.parent) == [path.name] for path in self.sync.paths), "A copy is left."  # noqa: PTH208
        self.ledger.check(sheets[0])

    def close(self):
        for program in self.programs:
            if program.document:
                program.make_current()
                program.kill()

    def as_program(self, program, act):
        program.make_current()
        if not program.document and act not in (self.carry, self.stale_copy):
            program.start()
            self.answer(program)
        act(program)
        if program.document:
            self.answer(program)
            self.note_what_is_saved(program)

    def answer(self, program):
        """Nobody here wants to go back in time."""
        if program.document.file.tracked.later:
            self.counts["older files asked about"] += 1
            program.workspace.settle_older_files(bring_back=True)
            program.steps.clear()

    def note_what_is_saved(self, program):
        file = program.document.file
        if file.tracked.replica.data and repr(file.value) == repr(file.revision.value):
            for before, after in program.unsaved:
                self.ledger.enter(before, after)
            program.unsaved.clear()
        for clash in file.tracked.replica.clashes:
            assert clash.path == ("athletics_level",), f"A needless question: {clash}"
            self.ledger.levels_seen_out.add(clash.other)

    def settle(self):
        for _ in range(ROUNDS_TO_SETTLE):
            before = [path.read_bytes() for path in self.sync.paths]
            for program in self.chance.sample(self.programs, len(self.programs)):
                self.as_program(program, self.poll)
                self.as_program(program, self.save)
                self.sync.scan(program.path)
            is_quiet = not self.sync.in_transit and before == [path.read_bytes() for path in self.sync.paths]
            if is_quiet and len(set(before)) == 1:
                return
            while self.sync.in_transit:
                self.sync.deliver()
                self.as_program(self.chance.choice(self.programs), self.poll)
            if is_quiet:
                # A real tool doesn't rest while its folders differ. It takes any one of them for the newest.
                source = self.chance.choice(self.sync.paths)
                self.sync.in_transit = [(Snapshot.of(source), path) for path in self.sync.paths]
        raise AssertionError("The programs never stop writing.")

    # What can happen

    def edit(self, program):
        before = program.document.value
        assert program.document.edit("Edit", lambda sheet: self.edits.changed(sheet, program.name))
        if program.document.value is not before:
            self.counts["edits"] += 1
            program.unsaved.append((before, program.document.value))
            program.steps.append((difference(program.document.value, before), None))

    def move(self, program):
        self.counts["moves"] += 1
        tally, amount = self.edits.move()
        assert program.document.edit("Move", lambda sheet: moved(sheet, tally, amount))
        # It is in the journal, so it counts whatever kill comes next.
        (shift,) = program.document.shifts
        self.ledger.moves[shift.move] = tally, amount
        program.steps.append(({}, shift.move))

    def move_with_cause(self, program):
        self.counts["moves with a cause"] += 1
        cause = self.chance.choice(list(self.causes))
        with program.workspace.chronicle.caused_by(cause):
            assert program.document.edit("Poison", lambda sheet: moved(sheet, *self.causes[cause]))
        self.ledger.moves[cause] = self.causes[cause]
        program.steps.clear()

    def withdraw(self, program):
        """Anyone's move, which its author may be undoing meanwhile."""
        accounts = program.document.file.revision.lineage.tallies.items()
        moves = [(key, move) for key, each in accounts for move in each.moves if move.amount and move.time]
        if moves := [each for each in moves if not each[1].has_cause][-6:]:
            self.counts["withdrawals"] += 1
            key, move = self.chance.choice(moves)
            program.document.shift("Withdraw", Shift(key, move.id, move.amount, 0))
            program.document.file.commit()
            self.ledger.moves.pop(move.id, None)
            program.steps.clear()

    def export(self, program):
        """Someone with no sync tool gets a copy, and edits it."""
        self.counts["exports"] += 1
        self.save(program)
        who = f"traveller {self.counts['exports']}"
        export_sheet(
            program.document.file.revision, program.workspace.rules, path := self.folder / f"{who}.json"
        )
        file, move = TrackedFile(path, CHARACTER), self.edits.move()
        before = file.load().value
        lineage = file.replica.current.lineage
        file.save(moved(after := self.edits.changed(before, who), *move))
        (shift,) = shifts_between(lineage, file.replica.current.lineage)
        self.travelling.append((path, before, after, {shift.move: move}))

    def import_again(self, program):
        if self.travelling:
            self.counts["imports"] += 1
            path, before, after, move = self.travelling.pop(0)
            program.document.merge_copy("Import", path)
            self.ledger.enter(before, after)
            self.ledger.moves |= move
            program.steps.clear()

    def set_or_restore(self, program):
        """Once everyone is in step, so that the ledger knows which moves the new values replace."""
        self.agree(program)
        before = program.document.value
        if self.chance.random() < 0.5:
            self.counts["settings"] += 1
            program.document.edit("Set", lambda sheet: moved(sheet, *self.edits.move()), setting=True)
        else:
            self.counts["restores"] += 1
            program.document.restore(self.chance.choice(program.document.file.tracked.versions())[1])
        self.save(program)
        self.replace_all(before, program.document.value)

    def script(self, program):
        """It changes a tally and something else, and keeps the lineage or drops it."""
        self.agree(program)
        before, lineage = program.document.value, json.loads(program.path.read_bytes()).get(LINEAGE_KEY)
        self.counts["scripts"] += 1
        after = moved(self.edits.changed(before, f"script {self.counts['scripts']}"), *self.edits.move())
        members = json.loads(CHARACTER.dump(after)) | {LINEAGE_KEY: self.chance.choice((lineage, None))}
        Snapshot(json.dumps(members).encode(), self.clock.time_ns()).put(program.path)
        self.replace_all(before, after)
        # Until a program has edited it, an earlier file with no lineage would be obeyed like the script's.
        self.as_program(program, self.move)
        self.settle()

    def restore_backup(self, program):
        """The file is put back while the program is closed, and stays untouched through two starts."""
        self.counts["backups"] += 1
        self.as_program(program, self.save)
        self.chance.choice(self.sync.seen).put(program.path)
        backup = program.path.read_bytes()
        for _ in range(2):
            program.kill()
            program.start()
            found = CHARACTER.parse(backup).value
            assert not changes(found, program.document.value), "The backup was changed as it opened."

    def numbered_copy(self, program):
        """A sync tool leaves `Maëlle (1).json`, or someone makes another character from such a copy."""
        self.as_program(program, self.save)
        if not program.document.value.id:
            return
        self.counts["numbered copies"] += 1
        path, twins = program.path.with_name("Maëlle (1).json"), program.workspace.twins
        Snapshot(program.document.file.tracked.replica.data, self.clock.time_ns()).put(path)
        file, move = TrackedFile(path, CHARACTER), self.edits.move()
        sheet, before = file.load().value, file.replica.current.lineage
        file.save(moved(sheet, *move))
        (shift,) = shifts_between(before, file.replica.current.lineage)
        twins.look()
        assert twins.pair, "Two files have one id, and nothing is asked."
        if self.chance.random() < 0.5:
            twins.merge(twins.pair)
            self.ledger.moves[shift.move] = move
            program.steps.clear()
        else:
            twins.separate(twins.pair)
            twins.look()
            assert not twins.pair, "The copy has kept its id."
        path.unlink(missing_ok=True)
        shutil.rmtree(file.history.folder)

    def agree(self, program):
        while self.travelling:
            self.as_program(program, self.import_again)
        self.settle()
        program.make_current()

    def replace_all(self, before, after):
        self.ledger.enter(before, after)
        self.ledger.set_tallies(before, after)
        self.causes = {f"{cause}'": move for cause, move in self.causes.items()}
        for each in self.programs:
            each.steps.clear()
        self.settle()

    def undo(self, program):
        if program.steps:
            self.counts["undos"] += 1
            before = program.document.value
            program.workspace.undo_stack.undo()
            found, (wanted, move) = difference(before, program.document.value), program.steps.pop()
            self.ledger.moves.pop(move, None)
            assert found == wanted, f"Undo made {found}, not {wanted}."
            program.unsaved.append((before, program.document.value))

    def edit_by_hand(self, _):
        """The first person also uses a text editor, which leaves the lineage as it was."""
        program = self.programs[0]
        self.as_program(program, self.poll)
        self.as_program(program, self.save)
        if lineage := json.loads(program.path.read_bytes()).get(LINEAGE_KEY):
            self.counts["edits by hand"] += 1
            before = CHARACTER.read(program.path).value
            after = self.edits.changed(before, "by hand")
            members = json.loads(CHARACTER.dump(after)) | {LINEAGE_KEY: lineage}
            Snapshot(json.dumps(members).encode(), self.clock.time_ns()).put(program.path)
            self.ledger.enter(before, after)
            self.as_program(program, self.poll)

    def save(self, program):
        assert program.document.file.flush()

    def poll(self, program):
        program.workspace.watched.poll()

    def carry(self, program):
        self.sync.scan(program.path)
        self.sync.deliver()

    def stale_copy(self, program):
        self.sync.bring_back_an_old_version(program.path)

    def conflict_copy(self, program):
        self.sync.leave_conflict_copy(program.path, self.chance.choice(self.sync.seen))

    def same_instant(self, program):
        """Another program writes between this one's last look at the file and its own write."""
        if (known := program.document.file.tracked._known) and program.document.file.dirty:
            self.counts["saves in the same instant"] += 1
            program.path.write_bytes(known)
            self.save(program)

    def kill(self, program):
        self.counts["kills"] += 1
        if self.chance.random() < 0.5:
            # In the middle of a save: after the history, and before the file.
            with (
                mock.patch("ls_sheet.storage.versions.guarded.write_atomically", side_effect=Killed),
                suppress(Killed),
            ):
                program.document.file.flush()
            self.note_what_is_saved(program)
        program.kill()


@contextmanager
def _decided_by(seed):
    """Ids, the order of lines, undo steps and heartbeats come from the seed, and not from the machine's speed."""
    ticks = count(time.time_ns(), 10**6)
    with (
        mock.patch("os.urandom", random.Random(f"ids {seed}").randbytes),
        mock.patch("time.monotonic", lambda: 0.0),
        mock.patch("tests.stress.computers._REAL_TIME", lambda: next(ticks)),
    ):
        yield


def run(folder, seeds, steps=STEPS, *, by_hand=True, kind=Evening):
    """Counts of what happened, and why each failing seed failed."""
    counts, failures = Counter(), {}
    # Nothing here cuts the power, and waiting for the disk would be most of the time.
    with (
        mock.patch.dict(os.environ),
        mock.patch.dict(vars(replica)),
        mock.patch.dict(vars(recording)),
        mock.patch("os.fsync"),
    ):
        for seed in seeds:
            with tempfile.TemporaryDirectory(dir=folder) as scratch, _decided_by(seed):
                evening = kind(Path(scratch), seed, counts, steps, by_hand)
                try:
                    evening.play()
                except AssertionError as error:
                    failures[seed] = str(error)
                evening.close()
    return counts, failures


def main(kind, steps, description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--programs-only", action="store_true", help="nobody uses a text editor")
    arguments = parser.parse_args()
    _application = QCoreApplication([])
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.runs)
    # In memory where there is room for that, since an evening writes hundreds of files.
    counts, failures = run(
        "/dev/shm" if Path("/dev/shm").is_dir() else None,
        seeds,
        arguments.steps,
        by_hand=not arguments.programs_only,
        kind=kind,
    )
    print(json.dumps({"runs": len(seeds), "failed": len(failures), **counts, "failures": failures}, indent=1))
    sys.exit(bool(failures))


if __name__ == "__main__":
    main(Evening, STEPS, __doc__)
