"""The button that opens the players' screen, and keeps it up to date."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QToolButton

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.campaign.public_view import latest_narration
from ls_sheet.ui.widgets.basics import set_icon
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.players_screen.window import PlayersScreen


class ScreenSwitch(QToolButton):
    """The screen's button. The screen has no parent, so it stays on the television when the window is minimised."""

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self.players_screen: PlayersScreen | None = None
        self._workspace = workspace
        self.setCheckable(True)
        set_icon(self, "monitor", "text")
        self.setAccessibleName(tr("Players' screen"))
        self.setToolTip(tr("A second window for the players: the order of play and public rolls, no secret."))
        self.toggled.connect(self._show_screen)
        # One update for all that a step changes, once the step is whole.
        self._updating = QTimer(self, singleShot=True, interval=0)
        self._updating.timeout.connect(self._update_screen)
        journal = workspace.journal
        for signal in (workspace.fight.changed, journal.added, journal.amended, journal.reloaded):
            signal.connect(self._plan_update)
        workspace.scenes.document.changed.connect(self._plan_update)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self.setChecked(False)
        return False

    def _show_screen(self, shown: bool) -> None:
        if shown and not self.players_screen:
            from ls_sheet.ui.players_screen.window import PlayersScreen

            screen = self.players_screen = PlayersScreen()
            screen.installEventFilter(self)
            self.destroyed.connect(screen.deleteLater)
            if others := [each for each in QApplication.screens() if each is not self.screen()]:
                screen.move(others[0].availableGeometry().topLeft())
        if self.players_screen:
            self._update_screen()
            self.players_screen.setVisible(shown)

    def _plan_update(self) -> None:
        if self.isChecked():
            self._updating.start()

    def _update_screen(self) -> None:
        from ls_sheet.rules.campaign.public_gaps import public_gaps  # It loads the scenes.

        workspace, journal = self._workspace, self._workspace.journal
        if self.players_screen and self.isChecked() and workspace.fight.prepare():
            view = workspace.fight.public_view()
            # A chase shows for as long as its roll is the newest that players know of.
            run = workspace.scenes.run(view.rolls[0].line.run) if view.rolls else None
            gaps = public_gaps(run, workspace.rules, workspace.stage.links) if run else []
            told = latest_narration(journal.with_npcs(journal.entries))
            is_recent = told and workspace.stage.evening.holds(told.line.time)
            self.players_screen.show_view(view, gaps, told if is_recent else None)
