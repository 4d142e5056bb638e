"""What an empty window offers."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal, SignalInstance
from PySide6.QtWidgets import QPushButton, QWidget

from ls_sheet.rules.games import EXAMPLES, GAMES, Game
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    Part,
    button,
    column,
    frame,
    icon_label,
    label,
    plain_tip,
    row,
    scrolled,
)
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import labelled, say, tr

_RECENT_SHOWN = 4


def _example(game: Game, text: str, wanted: SignalInstance) -> QPushButton:
    choice = button(text, partial(wanted.emit, game))
    choice.setAccessibleName(labelled(say(GAMES[game]), text))
    return choice


class Welcome(QWidget):
    """The welcome screen: ways to start, the examples and the recent files."""

    # The game of the example.
    example_wanted = Signal(str)
    example_campaign_wanted = Signal(str)
    new_wanted = Signal()
    open_wanted = Signal()
    table_wanted = Signal()
    campaign_wanted = Signal()
    path_chosen = Signal(list)

    def __init__(self, recent: Sequence[Path]) -> None:
        super().__init__()
        emblem = icon_label("ls-sheet", lines=6)
        title = label("ls-sheet", "title")
        purpose = label(tr("Your character sheet, with the dice and the odds built in."), "muted", wrap=True)
        for centred in (emblem, title, purpose):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.examples = {game: _example(game, tr("A sheet"), self.example_wanted) for game in EXAMPLES}
        self.example_campaigns = {
            game: _example(game, tr("A campaign"), self.example_campaign_wanted) for game in EXAMPLES
        }
        self.new = button(tr("Create my character"), self.new_wanted.emit, "choice", "file-plus")
        self.open = button(tr("Open a sheet…"), self.open_wanted.emit, "choice", "folder-open")
        self.join = button(tr("Join a table…"), self.table_wanted.emit, "choice", "backpack")
        self.campaign = button(tr("Run a campaign (MJ)…"), self.campaign_wanted.emit, "choice", "users-round")
        parts: list[Part] = [emblem, title, purpose, self.new, self.open, self.join, self.campaign]
        parts.append(label(tr("Try an example"), "caption"))
        parts += [
            row(label(say(GAMES[game])), STRETCH, self.examples[game], self.example_campaigns[game])
            for game in EXAMPLES
        ]
        if recent:
            parts.append(label(tr("Recent"), "caption"))
        for path in recent[:_RECENT_SHOWN]:
            link = button(shorten(path.name), partial(self.path_chosen.emit, [path]), "chip")
            link.setToolTip(plain_tip(str(path)))
            parts.append(link)
        card = frame(column(*parts, gap=MARGIN), "card")
        keep_size(card.setContentsMargins, 2, 2, 2, 2)
        keep_size(card.setMinimumWidth, 32)
        self.setLayout(column(scrolled(column(STRETCH, row(STRETCH, card, STRETCH), STRETCH))))
        self.setFocusProxy(self.new)
