"""What both windows show of the others: who is there, and what they have just changed."""

from collections.abc import Callable, Sequence
from itertools import groupby

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.remote.seat import Seat
from ls_sheet.rules.changes import Change, value_at
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.remote.pages import now_ms
from ls_sheet.storage.versions.news import News
from ls_sheet.ui.widgets.banners import Banners
from ls_sheet.ui.widgets.basics import literal, menu_button, plain_tip
from ls_sheet.ui.widgets.elided import ElidedButton
from ls_sheet.wording import remote as words
from ls_sheet.wording.language import say_error, tr, trn

_NEWS_LINES = 3
_NEWS_MS = 30_000
_NEWS, _PROBLEM, _NEWER = "table news", "table problem", "newer table"


class Company(QObject):
    """The chip and the banners about the others at a table.

    `chip` counts those who are there, and its menu says when each was last heard from.
    """

    def __init__(self, banners: Banners, add_commands: Callable[[QMenu], object] | None = None) -> None:
        super().__init__(banners)
        self._banners, self._add_commands = banners, add_commands
        self._seat: Seat | None = None
        self._news: list[str] = []
        # Said once, since the file stays in the folder and the game goes on without it.
        self._has_told_of_newer = False
        self.chip = menu_button(tr("Shared table"), self._fill_menu, "chip", "users-round", ElidedButton)
        self._expiry = QTimer(self, singleShot=True, interval=_NEWS_MS)
        self._expiry.timeout.connect(self._forget_news)

    def show_seat(self, seat: Seat | None) -> None:
        self._seat = seat
        self.chip.setVisible(seat is not None)
        if seat:
            there = {each.player for each in seat.people.values() if each.is_there(now_ms())}
            self.chip.setText(tr("Table: {count}", count=len(there) + 1))
            self.chip.setToolTip(plain_tip("\n".join(self.lines())))
        if seat and seat.problem:
            text = tr("The table cannot be written to. Your rolls will follow once it can.")
            self._banners.post(_PROBLEM, f"{text} {say_error(seat.problem)}")
        else:
            self._banners.withdraw(_PROBLEM)
        has_newer = bool(seat and seat.has_newer_pages)
        if not has_newer:
            self._banners.withdraw(_NEWER)
        elif not self._has_told_of_newer:
            text = tr("Someone at the table has a newer ls-sheet. Update yours to see their rolls.")
            self._banners.post(_NEWER, text, serious=False, closable=True)
        self._has_told_of_newer = has_newer

    def lines(self) -> list[str]:
        people = sorted(self._seat.people.values() if self._seat else (), key=lambda each: each.character)
        lines = [words.person_line(each, now_ms()) for each in people] or [tr("Nobody else has come yet.")]
        if self._seat and (count := self._seat.damaged_pages):
            lines.append(
                trn(
                    "{count} file of the table cannot be read.",
                    "{count} files of the table cannot be read.",
                    count,
                )
            )
        return lines

    def tell(self, document: SheetDocument, news: Sequence[News], *, named: bool) -> None:
        """With `named`, the reader has several sheets, and is told which."""
        # A sheet that was written by hand gets its ids with its first edit, which is news to nobody.
        worth = (each for each in news if str(each.change.path[-1]).rpartition("_")[2] != "id")
        # Nor is what comes and goes at every round of a fight.
        worth = (each for each in worth if not _is_upkeep(each.change, document.value))
        for (who, why), alike in groupby(worth, lambda each: (each.who, each.why)):
            changes = [words.change_text(each.change, each.moved_by, document.value) for each in alike]
            line = words.news_line(who, changes, why, sheet=document.name if named else "")
            self._news = [*(each for each in self._news if each != line), line][-_NEWS_LINES:]
            self._banners.withdraw(_NEWS)
            self._banners.post(_NEWS, "\n".join(self._news), serious=False, closable=True)
            self._expiry.start()

    def _forget_news(self) -> None:
        self._news = []
        self._banners.withdraw(_NEWS)

    def _fill_menu(self, menu: QMenu) -> None:
        for line in self.lines():
            menu.addAction(literal(line))
        if self._add_commands:
            menu.addSeparator()
            self._add_commands(menu)


def _is_upkeep(change: Change, sheet: Character) -> bool:
    """A state's countdown, the cost of a defence, or the streak against terror."""
    if change.later_path[0] != "states":
        return False
    states = (change.before, change.after, value_at(sheet, change.later_path[:2]))
    is_of_round = any(getattr(each, "kind", "") in ("defended", "terror_streak") for each in states)
    return is_of_round or change.later_path[-1] in ("turns", "counting")
