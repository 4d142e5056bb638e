"""The choice of the campaign's game."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.games import GAMES, Game
from ls_sheet.ui.widgets.basics import GAP, button, label, row
from ls_sheet.ui.widgets.choices import add_choice
from ls_sheet.wording.language import say, tr


def choose_game(workspace: CampaignWorkspace, game: Game) -> None:
    workspace.campaign_document.edit(tr("The campaign's game"), partial(replace, game=game))


def fill_game_menu(workspace: CampaignWorkspace, menu: QMenu) -> None:
    for game, title in GAMES.items():
        add_choice(
            menu, say(title), partial(choose_game, workspace, game), checked=game == workspace.campaign.game
        )


class GameQuestion(QFrame):
    """The notice that asks for the campaign's game. Until it is answered, both games show."""

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        question = label(tr("Which game is this campaign for?"), wrap=True)
        question.setToolTip(tr("It sets the roster's columns, the templates and new NPCs."))
        answers = (button(say(title), partial(choose_game, workspace, game)) for game, title in GAMES.items())
        self.setProperty("role", "notice")
        self.setLayout(row(question, *answers, grow=question))
        self.setContentsMargins(2 * GAP, GAP // 2, GAP // 2, GAP // 2)
