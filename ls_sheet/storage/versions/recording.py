"""Writes an edit into a lineage: a stamp on each cell that it changed, and a move for each tally."""

import time
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from ls_sheet.records import MAX_NAME
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.stored_tallies import StoredTally, stored_tallies, with_stored_tallies
from ls_sheet.storage.json.codec import R
from ls_sheet.storage.json.lineage import Account, Lineage, Move, Stamp, Stamps, checksum, joined_clock
from ls_sheet.storage.merge.sequences import line_edits, lines_of
from ls_sheet.storage.versions.accounts import folded, total, unreplaced, with_moves
from ls_sheet.storage.versions.cells import Cells, Node, line_marks
from ls_sheet.storage.versions.intent import Intent, Shift
from ls_sheet.storage.versions.revisions import Revision, identified, marks_by_stamp, stamps_by_mark

MAX_WRITERS = 300
# The moves that a checkpoint leaves to one tally, and to all of a sheet's. Twice as many call for the next.
MOVES_KEPT = 48
MOVES_KEPT_IN_ALL = 1000
# The accounts of deleted items and counters, which an undo or a merge may bring back.
MAX_DORMANT = 50
_LINE_START = 12


def recorded(parent: Revision[R], value: R, stamp: Stamp, intent: Intent) -> Revision[R]:
    """The version that follows `parent`. Its tallies are what their accounts give, which may not be as in `value`."""
    before, after, lineage = identified(parent.value), identified(value), completed(parent)
    stamping = _Stamping(lineage, stamp)
    stamping.follow(Node(before), Node(after))
    old, new = stored_tallies(before), stored_tallies(after)
    books = _Books(lineage, stamp, intent, time.time_ns() // 10**9)
    changed = books.enter({key: each.value for key, each in old.items()}, new)
    if totals := {key: amount for key in changed if (amount := total(books.accounts[key])) != new[key].value}:
        value = with_totals(after, totals)
    return Revision(
        value, _bounded(lineage, stamp, stamping.stored_stamps(), stamping.lines(), books.accounts, new)
    )


def edited_by_hand(value: R, lineage: Lineage, stamp: Stamp) -> Lineage:
    """The lineage of a file that was changed after it was saved with `lineage`. A changed tally was set."""
    value = identified(value)
    if not lineage.stamps:
        clock = lineage.clock | {stamp.writer: stamp.number}
        return completed(Revision(value, replace(lineage, clock=clock)))
    cells, known, tallies = Cells(lineage.lines), stamps_by_mark(lineage), stored_tallies(value)
    stamps = {mark: known.get(mark, stamp) for mark in cells.marks(Node(value))}
    books = _Books(lineage, stamp, Intent(is_setting=True), 0)
    changed = books.enter({key: total(account) for key, account in lineage.tallies.items()}, tallies)
    if stamps == known and not changed:
        return lineage
    lines = {mark: key for mark, key in lineage.lines.items() if mark in cells.lines_met}
    return _bounded(lineage, stamp, marks_by_stamp(stamps), lines, books.accounts, tallies)


def completed(revision: Revision[R]) -> Lineage:
    """Its lineage, spelled out if it has no stamps yet."""
    lineage = revision.lineage
    if lineage.stamps:
        return lineage
    value, stamp = identified(revision.value), lineage.latest
    stamps = dict.fromkeys(Cells({}).marks(Node(value)), stamp)
    tallies = {key: account_of(lineage, key, each.value) for key, each in stored_tallies(value).items()}
    return replace(lineage, stamps=marks_by_stamp(stamps), tallies=tallies)


def account_of(lineage: Lineage, key: str, value: int) -> Account:
    """The sheet's own value prevails: an account that doesn't come to it starts again from there."""
    if (account := lineage.tallies.get(key)) and total(account) == value:
        return account
    number, writer, _ = lineage.latest
    return Account(value, {writer: number})


def with_totals(value: R, totals: Mapping[str, int]) -> R:
    return with_stored_tallies(value, totals) if isinstance(value, Character) else value  # type: ignore[return-value]


def for_export(revision: Revision[R], public: R) -> Lineage:
    """What a copy needs to be merged back, with no trace of what its `public` value lacks."""
    lineage, public = completed(revision), identified(public)
    cells, known = Cells(lineage.lines), stamps_by_mark(lineage)
    stamps = {mark: known.get(mark, lineage.latest) for mark in cells.marks(Node(public))}
    tallies = {key: account_of(lineage, key, each.value) for key, each in stored_tallies(public).items()}
    return replace(lineage, stamps=marks_by_stamp(stamps), tallies=tallies)


def with_reasons(lineage: Lineage, reasons: Mapping[tuple[str, str], str]) -> Lineage:
    """`reasons` are by tally and move."""
    tallies = dict(lineage.tallies)
    for (key, id), why in reasons.items():
        moves = (
            replace(move, why=why[:MAX_NAME]) for move in tallies.get(key, Account()).moves if move.id == id
        )
        if key in tallies:
            tallies[key] = with_moves(tallies[key], moves)
    return replace(lineage, tallies=tallies)


class _Stamping:
    """Stamps the cells that an edit changed. It skips the parts that are the very same objects."""

    def __init__(self, lineage: Lineage, stamp: Stamp) -> None:
        self._lineage, self._stamp = lineage, stamp
        self._old, self._new = Cells(lineage.lines), Cells(lineage.lines)

    @cached_property
    def stamps(self) -> dict[str, Stamp]:
        return stamps_by_mark(self._lineage)

    def stored_stamps(self) -> Stamps:
        """A wound changes no cell, and need not go through thousands of them."""
        if "stamps" not in vars(self):
            return self._lineage.stamps
        stamps = marks_by_stamp(self.stamps)
        # A deletion stamps no cell. Its stamp stays until the next edit of a cell, so that the news can name who.
        return (*stamps, (self._stamp, "")) if self._stamp.who and self._stamp not in dict(stamps) else stamps

    def lines(self) -> dict[str, str]:
        gone = self._old.lines_met - self._new.lines_met
        return {mark: key for mark, key in self._new.lines.items() if mark not in gone}

    def follow(self, old: Node | None, new: Node | None) -> None:
        if old and new and old.value is new.value:
            return
        if old and new and old.kind == new.kind and old.kind not in ("value", "rows"):
            self._follow_parts(old, new)
            return
        before = set(self._old.marks(old)) if old else set()
        after = set(self._new.marks(new)) if new else set()
        for mark in before - after:
            self.stamps.pop(mark, None)
        self.stamps |= dict.fromkeys(after - before, self._stamp)

    def _follow_parts(self, old: Node, new: Node) -> None:
        before = self._old.parts(old)
        if old.kind == "text" and old.value != new.value:
            self._note_rewritten_lines(old, new, before)
        after = self._new.parts(new)
        for key in before | after:
            self.follow(before.get(key), after.get(key))
        if old.kind != "record":
            stamp = self.stamps.pop(old.order_mark(before), self.stamps.get(old.own_mark, self._stamp))
            # Adding and removing are not reordering.
            if [key for key in before if key in after] != [key for key in after if key in before]:
                stamp = self._stamp
            if len(after) > 1:
                self.stamps[new.order_mark(after)] = stamp

    def _note_rewritten_lines(self, old: Node, new: Node, before: Mapping[str, Node]) -> None:
        lines = list(before.items())
        marks = dict(zip(lines_of(new.value), line_marks(new), strict=True))
        for index, text in line_edits(lines_of(old.value), lines_of(new.value))[0].items():
            key, line = lines[index]
            # Two people who each start a new line with "- " are not writing the same line.
            is_start = len(line.value) < _LINE_START and text and text.startswith(line.value)
            if text and not (
                is_start and self.stamps.get(line.birth_mark, self._stamp).writer == self._stamp.writer
            ):
                self._new.lines[marks[text]] = key


class _Books:
    """Enters one edit in the accounts."""

    def __init__(self, lineage: Lineage, stamp: Stamp, intent: Intent, now: int) -> None:
        self.accounts = dict(lineage.tallies)
        self._lineage, self._stamp, self._intent, self._now = lineage, stamp, intent, now
        # All who find one edit by hand give it the same id.
        self._own_id = checksum(ascii((stamp.writer, now and stamp.number)).encode())

    def enter(self, before: Mapping[str, int], after: Mapping[str, StoredTally]) -> set[str]:
        """Gives the keys of the sheet's tallies that the edit concerns."""
        shifted = {shift.tally for shift in self._intent.shifts}
        changed = {key for key, each in after.items() if key in shifted or each.value != before.get(key)}
        for key in changed:
            known = self.accounts.get(key, Account())
            self.accounts[key] = account_of(self._lineage, key, before[key]) if key in before else known
        for shift in self._intent.shifts:
            if shift.tally in self.accounts:
                self._revise(shift, after.get(shift.tally, StoredTally(0)))
        for key in changed - shifted:
            tally = after[key]
            # A counter that is added holds what someone typed, while an item that is added is a find.
            if self._intent.is_setting or not (key in before or tally.is_item):
                self._set(key, tally, tally.value)
            else:
                self._set(key, tally, before.get(key, 0), "before")
                self._move(key, tally, tally.value - before.get(key, 0))
        return changed

    def _set(self, key: str, tally: StoredTally, value: int, id: str = "") -> None:
        if amount := value - total(self.accounts[key]):
            made = (move.made for move in unreplaced(self.accounts[key]))
            saw = joined_clock({}, ((each.writer, each.number) for each in made))
            setting = Move(self._own_id + id, self._stamp, amount, tally.limits, to=value, saw=saw)
            self._put(key, replace(setting, has_cause=self._intent.has_cause))

    def _move(self, key: str, tally: StoredTally, amount: int) -> None:
        id = self._intent.move or self._own_id
        listed = self._listed(key, id)
        # A value that someone typed past a reserve's maximum holds.
        limits = min(tally.limits[0], tally.value), max(tally.limits[1], tally.value)
        if listed and key in self._intent.going_on:
            self._put(key, replace(listed, amount=listed.amount + amount, limits=limits, revised=self._stamp))
        elif amount and not (listed and listed.amount):
            move = Move(id, self._stamp, amount, limits, self._now, has_cause=self._intent.has_cause)
            self._put(key, replace(move, counted=listed.counted, revised=self._stamp) if listed else move)

    def _revise(self, shift: Shift, tally: StoredTally) -> None:
        # A move that is no longer listed is in the checkpoint, as is one that 2.0.0 made.
        old = Move(shift.move, self._stamp, shift.before, tally.limits, has_cause=True, counted=shift.before)
        move = self._listed(shift.tally, shift.move) or old
        if move.amount != shift.after:
            self._put(shift.tally, replace(move, amount=shift.after, revised=self._stamp))

    def _listed(self, key: str, id: str) -> Move | None:
        return next((move for move in self.accounts[key].moves if move.id == id), None)

    def _put(self, key: str, move: Move) -> None:
        self.accounts[key] = with_moves(self.accounts[key], [move])


def _bounded(
    parent: Lineage,
    stamp: Stamp,
    stamps: Stamps,
    lines: dict[str, str],
    accounts: dict[str, Account],
    present: Mapping[str, StoredTally],
) -> Lineage:
    """The lineage after an edit, without what is too old to keep. Only an edit forgets: a merge never does."""
    clock, floor = parent.clock | {stamp.writer: stamp.number}, parent.floor
    if len(clock) > MAX_WRITERS:
        floor = max(floor, sorted(clock.values())[-MAX_WRITERS - 1])
        clock = {writer: number for writer, number in clock.items() if number > floor}
    dormant = (key for key in accounts if key not in present)
    for key in sorted(dormant, key=lambda key: _last_number(accounts[key]))[:-MAX_DORMANT]:
        del accounts[key]
    moving = [key for key, account in accounts.items() if account.moves]
    keep = max(1, min(MOVES_KEPT, MOVES_KEPT_IN_ALL // max(1, len(moving))))
    for key in moving:
        if len(accounts[key].moves) > 2 * keep:
            account = folded(accounts[key], keep)
            accounts[key] = replace(account, folded={w: n for w, n in account.folded.items() if w in clock})
    return Lineage("", clock, floor, stamps, lines, accounts)


def _last_number(account: Account) -> int:
    return max((move.stamp.number for move in account.moves), default=0)
