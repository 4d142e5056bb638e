"""One line that rolls anything, runs any command and finds any character."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QModelIndex, QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QListView, QStyledItemDelegate

from ls_sheet.app.rolling import Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.outcomes import success_chance
from ls_sheet.text import fold, shorten
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.widgets.basics import Slot
from ls_sheet.ui.widgets.fields import TextField
from ls_sheet.ui.widgets.icons import icon
from ls_sheet.wording.language import say_error, tr
from ls_sheet.wording.numbers import percent

if TYPE_CHECKING:
    from ls_sheet.wording.quick_roll import Suggestion

_SHOWN = 10


class Command(NamedTuple):
    """Something other than a roll. `place` says where it comes from, such as its menu."""

    name: str
    place: str
    run: Slot


class QuickLine(TextField):
    # The text meant nothing: the argument says why.
    refused = Signal(str)

    def __init__(
        self, workspace: Workspace, roll_panels: RollPanels, commands: Callable[[], Iterable[Command]]
    ) -> None:
        super().__init__(tr("Quick roll"), tr("Quick roll: discr -2, fouille, 2d6+3, or any command"))
        self._workspace, self._roll_panels, self._commands = workspace, roll_panels, commands
        self._runs: list[Slot] = []
        self._problem = ""
        self.completions = QStringListModel(self)
        self._completer: QCompleter | None = None
        self.addAction(icon("dices", "accent"), QLineEdit.ActionPosition.LeadingPosition).setText(
            tr("Quick roll")
        )
        self.textEdited.connect(self._suggest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            popup = self._completer.popup() if self._completer else None
            self._run(max(0, popup.currentIndex().row()) if popup and popup.isVisible() else None)
        else:
            super().keyPressEvent(event)

    def _suggest(self) -> None:
        self._list()
        if self._completer is None:
            self._completer = QCompleter(self.completions, self)
            self._completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
            self._completer.setMaxVisibleItems(_SHOWN)
            self._completer.setWidget(self)
            popup_list = QListView(uniformItemSizes=True)
            popup_list.setProperty("role", "popup")
            popup_list.setAccessibleName(tr("Suggestions"))
            popup_list.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
            popup_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self._completer.setPopup(popup_list)
            # The completer's own delegate ignores the style sheet.
            popup_list.setItemDelegate(QStyledItemDelegate(popup_list))
            self._completer.activated[QModelIndex].connect(self._run_index)  # type: ignore[index]
        if popup := self._completer.popup():
            if self._runs:
                self._completer.complete()
                popup.setCurrentIndex(self._completer.completionModel().index(0, 0))
            else:
                popup.hide()

    def _list(self) -> None:
        from ls_sheet.wording.quick_roll import match_rank, suggestions

        text, document = self.text(), self._roll_panels.document
        self._problem = tr("Nothing answers to “{text}”. Try a skill, an action or dice.", text=shorten(text))
        try:
            rolls = suggestions(text, document.value if document else None)[:_SHOWN]
        except UserError as error:
            rolls, self._problem = [], say_error(error)
        found: list[tuple[int, str, Slot]] = [
            (each.rank, self._with_odds(each), partial(self._roll, each)) for each in rolls
        ]
        wanted = fold(text)
        for command in self._commands() if wanted else ():
            if (rank := match_rank(wanted, (command.name,))) is not None:
                found.append((rank, f"{command.place} › {command.name}", command.run))
        found = sorted(found, key=lambda each: each[0])[:_SHOWN]
        self._runs = [run for _, _, run in found]
        self.completions.setStringList([text for _, text, _ in found])

    def _with_odds(self, suggestion: "Suggestion") -> str:
        """A skill's chance, so that the odds come first here too."""
        document = self._roll_panels.document
        if not document or suggestion.action not in ("test", "craft"):
            return suggestion.label
        try:
            odds = self._workspace.roller.plan(
                Request(ACTIONS[suggestion.action], (document,), suggestion.given)
            ).check.odds()
        except UserError:
            return suggestion.label
        return f"{suggestion.label}  ·  {percent(success_chance(odds), 0)}"

    def _roll(self, suggestion: "Suggestion") -> None:
        self._roll_panels.open_row(suggestion.action, suggestion.given)

    def _run_index(self, index: QModelIndex) -> None:
        self._run(index.row())

    def _run(self, position: int | None) -> None:
        if position is None:
            self._list()
        if self._completer and (popup := self._completer.popup()):
            popup.hide()
        if self._runs:
            run = self._runs[position or 0]
            self.clear()
            run()
        elif self.text().strip():
            self.refused.emit(self._problem)
