"""The ways into a campaign: making one, opening one, or trying an example."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QWidget

from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.games import GAMES, RULEBOOKS, Game
from ls_sheet.storage.campaign.folder import CAMPAIGN_FILE
from ls_sheet.storage.campaign.starting import check_free, copy_example, make_campaign
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.basics import button, captioned, frame, label, row, show_text
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import (
    choose_folder,
    documents_folder,
    fit_screen,
    problem_text,
    run_dialog,
    show_error,
)
from ls_sheet.ui.widgets.form_dialog import FittedForm
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.wording.language import say, tr

_Place = QStandardPaths.StandardLocation
_CROWDED = (_Place.HomeLocation, _Place.DocumentsLocation, _Place.DesktopLocation, _Place.DownloadLocation)
_OPEN_INSTEAD = 2


class NewCampaignDialog(FittedForm):
    """Asks for a name and a game, and makes the campaign's `folder` in `place`."""

    def __init__(self, parent: QWidget, place: Path) -> None:
        super().__init__(parent, tr("New campaign"), tr("Create"))
        self._place = place
        self.name = TextField(tr("Name"))
        self.game = ComboBox(tr("Game"))
        self.game.set_choices([(game, say(title)) for game, title in GAMES.items()])
        self.where, self.problem = label(role="muted", wrap=True), label(role="error", wrap=True)
        self.buttons.insertWidget(
            0, button(tr("Open an existing one…"), partial(self.done, _OPEN_INSTEAD), "flat")
        )
        elsewhere = button(tr("Elsewhere…"), self._choose_place, "flat", "folder-open")
        self.lay_out(
            captioned(tr("Name"), self.name),
            captioned(tr("Game"), self.game),
            captioned(tr("Its folder"), frame(row(self.where, elsewhere, grow=self.where))),
            self.problem,
        )
        fit_screen(self, 34, 16)
        self.name.textChanged.connect(self._check)
        self._check()
        self.name.setFocus()

    @property
    def folder(self) -> Path:
        return self._place / safe_stem(self.name.text())

    def accept(self) -> None:
        try:
            make_campaign(self.folder, Campaign(game=list(GAMES)[self.game.currentIndex()]))
        except UserError as error:
            show_text(self.problem, problem_text(error))
        else:
            super().accept()

    def _choose_place(self) -> None:
        self._place = choose_folder(self, tr("Choose where to put the campaign")) or self._place
        self._check()
        self.name.setFocus()

    def _check(self) -> None:
        is_named, problem = bool(self.name.text().strip()), ""
        try:
            if is_named:
                check_free(self.folder)
        except UserError as error:
            problem = problem_text(error)
        self.where.setText(str(self.folder if is_named else self._place / "…"))
        show_text(self.problem, problem)
        self.go.setEnabled(is_named and not problem)


def new_campaign(window: MainWindow, place: Path | None = None) -> None:
    if run_dialog(dialog := NewCampaignDialog(window, place or documents_folder())):
        window.session.open_campaign(dialog.folder)
    elif dialog.result() == _OPEN_INSTEAD:
        open_campaign(window)


def open_campaign(window: MainWindow) -> None:
    """The chooser starts in Documents, where one hasty click would mix a campaign with the user's files."""
    folder = choose_folder(window, tr("Choose the campaign's folder"))
    crowded = [Path(QStandardPaths.writableLocation(place)) for place in _CROWDED]
    if folder and folder in crowded and not (folder / CAMPAIGN_FILE).exists():
        new_campaign(window, folder)
    elif folder:
        window.session.open_campaign(folder)


def open_example(window: MainWindow, game: Game) -> MainWindow | None:
    """Copy the game's example campaign to the user's documents, and give the window that has opened it."""
    try:
        folder = copy_example(game, RULEBOOKS[game].example_campaign, documents_folder())
    except UserError as error:
        show_error(window, error)
        return None
    opened = window.session.open_campaign(folder)
    if not isinstance(opened, MainWindow):
        return None
    opened.banners.notify(tr("This copy of the example is yours. It is in {path}.", path=str(folder)))
    return opened
