"""The one question that a new character is asked: which game it plays."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.games import RULEBOOKS, Game
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Counter
from ls_sheet.ui.widgets.basics import GAP, MARGIN, STRETCH, button, column, label
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr


def started(game: Game, sheet: Character) -> Character:
    """A sheet starts with the two counters that every table keeps."""
    money = say(RULEBOOKS[game].money)
    return replace(sheet, game=game, counters=sheet.counters or (Counter(money), Counter("XP")))


class GameChoice(QWidget):
    chosen = Signal()

    def __init__(self, document: SheetDocument) -> None:
        super().__init__()
        self._document = document
        self.buttons = {
            game: button(say(each.title), partial(self._choose, game), "choice")
            for game, each in RULEBOOKS.items()
        }
        choices = (
            column(each, label(say(RULEBOOKS[game].summary), "muted", wrap=True), gap=2)
            for game, each in self.buttons.items()
        )
        question = label(tr("Which game does this character play?"), "heading", wrap=True)
        later = label(
            tr("The … button at the top changes it later, and deletes nothing."), "caption", wrap=True
        )
        self.setLayout(column(question, *choices, later, STRETCH, gap=MARGIN + GAP, margin=MARGIN))
        keep_size(self.setMaximumWidth, 36)

    def _choose(self, game: Game) -> None:
        self._document.edit(tr("Game"), partial(started, game))
        self.chosen.emit()
