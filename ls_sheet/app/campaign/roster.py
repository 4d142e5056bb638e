"""The rows of a campaign's folder, kept up to date a few files at a time between the window's events."""

import time
from collections.abc import Iterable, Iterator, Mapping
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from ls_sheet.messages import UserError
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.storage.campaign.scanning import Copied, Gone, Scanner

# How many files are read at the start, which covers an ordinary campaign, and then between two events.
_FIRST_READ = 250
_LATER_READ = 10
# Checking a file's date costs about this share of reading it.
_CHECK_COST = 0.02
# Views sort and paint whenever they hear of rows. While loading, they hear of the first, and then this often.
_LOADING_NEWS_SECONDS = 2.0
# Watches miss a file that is rewritten in place, and all that happens on a network drive.
_POLL_MS = 1500
_SETTLE_MS = 150
# A large folder is looked through less often, so that it takes no more than this share of the time.
_POLL_SHARE = 0.03
# The same while its files keep changing, as when thousands are being saved.
_BUSY_SHARE = 0.2


class Roster(QObject):
    """A row for each character file of the campaign.

    `changed` gives the links that came, changed or went; `moved` maps old links to new.
    """

    changed = Signal(object)
    moved = Signal(object)
    # Files that the folder now has otherwise than before, whoever wrote them.
    seen = Signal(object)
    # The links of characters beside whose file a sync tool has left a conflict copy, which gets no row.
    copied = Signal(object)
    # A look through the whole folder has ended, and found changes.
    swept = Signal()
    progressed = Signal(int, int)
    loaded = Signal()
    problem_changed = Signal()

    def __init__(self, folder: Path, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: dict[str, Row] = {}
        self.is_loaded = False
        self.problem: UserError | None = None
        self.folder = folder
        self._scanner = Scanner(folder)
        self._sweep: Iterator[Row | Gone | Copied | None] | None = None
        self._sweep_seconds = 0.0
        self._settle_ms = _SETTLE_MS
        self._again = self._found_changes = False
        self._ordered: list[Row] | None = None
        self.changed.connect(self._forget_order)
        self._unannounced: list[str] = []
        self._news_due = 0.0
        # Those of them whose row is as it was, as after the program's own save.
        self._unchanged: set[str] = set()
        self._copied: list[str] = []
        self._watcher = QFileSystemWatcher(self)
        self._watcher.directoryChanged.connect(self._look_soon)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    def start(self) -> None:
        """Read the first files. A campaign of ordinary size is whole when this returns."""
        self._work(_FIRST_READ)

    def ordered_rows(self) -> list[Row]:
        """By name. The list is shared: don't change it."""
        if self._ordered is None:
            self._ordered = sorted(self.rows.values(), key=attrgetter("order"))
        return self._ordered

    def put(self, rows: Iterable[Row]) -> bool:
        """Show what the program knows ahead of the next sweep, and say whether any row changed."""
        fresh = {row.link: row for row in rows if self.rows.get(row.link) != row}
        for link in fresh.keys() - self.rows.keys():
            self._scanner.expect(link)
            self._restart()
        self.rows.update(fresh)
        if fresh:
            self.changed.emit(list(fresh))
        return bool(fresh)

    def drop(self, links: Iterable[str]) -> None:
        gone = [link for link in links if self.rows.pop(link, None)]
        for link in gone:
            self._scanner.forget(link)
        if gone:
            self._restart()
            self.changed.emit(gone)

    def move(self, moves: Mapping[str, str], rows: Iterable[Row]) -> None:
        """The program moved files. `moved` comes first, or whoever hears of a new row would open its file anew."""
        for old in moves:
            self.rows.pop(old, None)
            self._scanner.forget(old)
        for row in rows:
            self.rows[row.link] = row
            self._scanner.expect(row.link)
        self._restart()
        self._forget_order()
        self.moved.emit(moves)
        self.changed.emit([*moves, *moves.values()])

    def finish_loading(self) -> None:
        """Read all the remaining files now, for a job that must know every character."""
        while not self.is_loaded:
            self._go_on()

    def stop(self) -> None:
        self._timer.stop()
        self._watcher.blockSignals(True)
        if watched := self._watcher.directories():
            self._watcher.removePaths(watched)

    def _forget_order(self) -> None:
        self._ordered = None

    def _restart(self) -> None:
        """Abandon the sweep under way, whose listing of the folder is now out of date."""
        if self.is_loaded:
            self._sweep = None

    def _look_soon(self) -> None:
        if self._sweep:
            self._again = True
        elif self._timer.remainingTime() > self._settle_ms:
            self._timer.start(self._settle_ms)

    def _go_on(self) -> None:
        self._work(_LATER_READ)

    def _work(self, files: float) -> None:
        start = time.perf_counter()
        self._sweep = self._sweep or self._scanner.sweep()
        moves: dict[str, str] = {}
        finished, problem = True, None
        try:
            for change in self._sweep:
                if change is not None:
                    self._take(change, moves)
                files -= _CHECK_COST if change is None else 1
                if files <= 0:
                    finished = False
                    break
        except UserError as error:
            problem = error
        self._sweep_seconds += time.perf_counter() - start
        if finished:
            self._rest(problem)
        else:
            self._timer.start(0)
        self._announce(moves, finished)

    def _take(self, change: Row | Gone | Copied, moves: dict[str, str]) -> None:
        if isinstance(change, Copied):
            self._copied.append(change.link)
            return
        self._unchanged.discard(change.link)
        if isinstance(change, Row):
            if self.rows.get(change.link) == change:
                self._unchanged.add(change.link)
            self.rows[change.link] = change
        elif self.rows.pop(change.link, None) is None:
            return
        elif change.moved_to:
            moves[change.link] = change.moved_to
        self._unannounced.append(change.link)

    def _announce(self, moves: Mapping[str, str], finished: bool) -> None:
        if moves:
            self.moved.emit(moves)
        if self._unannounced and (finished or self.is_loaded or time.perf_counter() >= self._news_due):
            self._news_due = time.perf_counter() + _LOADING_NEWS_SECONDS
            links, self._unannounced = self._unannounced, []
            unchanged, self._unchanged = self._unchanged, set()
            self.seen.emit(links)
            if links := [link for link in links if link not in unchanged]:
                self.changed.emit(links)
            self._found_changes = True
        if finished and self._copied:
            copied, self._copied = self._copied, []
            self.copied.emit(copied)
        if finished and self._found_changes:
            self._found_changes = False
            self.swept.emit()
        if not self.is_loaded and finished:
            self.is_loaded = True
            self.loaded.emit()
        elif not self.is_loaded:
            self.progressed.emit(len(self.rows), self._scanner.total)

    def _rest(self, problem: UserError | None) -> None:
        pause = max(_POLL_MS, int(1000 * self._sweep_seconds / _POLL_SHARE) if self.is_loaded else 0)
        breather = int(1000 * self._sweep_seconds / _BUSY_SHARE) if self._again and self.is_loaded else 0
        self._settle_ms = max(_SETTLE_MS, min(breather, 4 * _POLL_MS))
        self._timer.start(self._settle_ms if self._again else min(pause, 4 * _POLL_MS))
        self._sweep, self._sweep_seconds, self._again = None, 0.0, False
        watched = self._watcher.directories()
        for folder in (self.folder, self.folder / PLAYERS):
            if str(folder) not in watched and folder.is_dir():
                self._watcher.addPath(str(folder))
        if bool(problem) != bool(self.problem):
            self.problem = problem
            self.problem_changed.emit()
