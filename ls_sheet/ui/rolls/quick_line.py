"""One line that rolls anything, moves any tally, runs any command and finds any character."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QStringListModel, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter

from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.text import fold, shorten
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.widgets.basics import Slot, add_leading_icon, announce
from ls_sheet.ui.widgets.choices import suggestion_list
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say_error, tr

_SHOWN = 10


class Command(NamedTuple):
    """Something other than a roll. `place` says where it comes from, such as its menu."""

    name: str
    place: str
    run: Slot


class _Line(NamedTuple):
    """A line of the suggestions. One that has nothing to `run` says why not."""

    rank: int
    text: str
    run: Slot | None


class QuickLine(TextField):
    # The text meant nothing: the argument says why.
    refused = Signal(str)

    def __init__(
        self,
        workspace: Workspace,
        roll_panels: RollPanels,
        commands: Callable[[], Iterable[Command]],
        selection: Callable[[], Sequence[str]],
    ) -> None:
        """`selection` gives the links of those whose tallies move, or none for the current sheet."""
        super().__init__(tr("Quick line"))
        self._workspace, self._roll_panels, self._commands = workspace, roll_panels, commands
        self._selection = selection
        self._lines: list[_Line] = []
        self.completions = QStringListModel(self)
        self._completer: QCompleter | None = None
        add_leading_icon(self, "dices", "accent")
        keep_size(self.setMinimumWidth, 8)
        self.textEdited.connect(self._suggest)
        roll_panels.game_changed.connect(self._show_examples)
        self._show_examples(roll_panels.game)

    def _show_examples(self, game: str) -> None:
        skill = "pirat" if game == "other_actions" else "discr"
        self.setPlaceholderText(tr("Quick line: {skill} -2, 2d6+3, hp -6, or any command", skill=skill))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            popup = self._completer.popup() if self._completer else None
            self._run(max(0, popup.currentIndex().row()) if popup and popup.isVisible() else None)
        else:
            super().keyPressEvent(event)

    def _suggest(self) -> None:
        self._list()
        if self._completer is None:
            self._completer = suggestion_list(self, self.completions)
            self._completer.activated[QModelIndex].connect(self._run_index)  # type: ignore[index]
        if popup := self._completer.popup():
            if self._lines:
                self._completer.complete()
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _list(self) -> None:
        from ls_sheet.app.quick_line import QuickMove, QuickRoll, apply_move, meanings
        from ls_sheet.app.quick_uses import QuickUse
        from ls_sheet.wording.quick_roll import match_rank

        text = self.text()
        found: list[_Line] = []
        for each in meanings(self._workspace, text, self._roll_panels.document, self._selection()):
            if isinstance(each, QuickRoll):
                roll = partial(
                    self._roll_panels.open_row, each.action, each.given, each.document, each.others, each.mate
                )
                found.append(_Line(each.rank, each.label, roll))
            elif isinstance(each, QuickMove):
                move = partial(apply_move, self._workspace, each)
                found.append(_Line(each.rank, each.label, partial(self._perform, each.label, move)))
            elif isinstance(each, QuickUse):
                found.append(_Line(each.rank, each.label, partial(self._perform, each.label, each.perform)))
            else:
                found.append(_Line(each.rank, say_error(each.error), None))
        wanted = fold(text)
        for command in self._commands() if wanted else ():
            if (rank := match_rank(wanted, (command.name,))) is not None:
                found.append(_Line(rank, f"{command.place} › {command.name}", command.run))
        self._lines = sorted(found, key=lambda line: line.rank)[:_SHOWN]
        self.completions.setStringList([line.text for line in self._lines])

    def _perform(self, label: str, perform: Callable[[Faces], object]) -> None:
        from ls_sheet.ui.rolls.face_prompt import with_faces

        if with_faces(self, self._workspace.roller, perform):
            announce(self, label)

    def _run_index(self, index: QModelIndex) -> None:
        self._run(index.row())

    def _run(self, position: int | None) -> None:
        if position is None:
            self._list()
        if self._completer and (popup := self._completer.popup()):
            popup.hide()
        text = self.text()
        if not self._lines:
            if text.strip():
                hint = tr(
                    "Nothing answers to “{text}”. Try a skill, an action, dice, or hp -6.",
                    text=shorten(text),
                )
                self.refused.emit(hint)
            return
        line = self._lines[position or 0]
        if not line.run:
            self.refused.emit(line.text)
            return
        self.clear()
        try:
            line.run()
        except UserError as error:
            self.setText(text)
            self.refused.emit(say_error(error))
