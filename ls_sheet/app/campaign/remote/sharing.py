"""Whether a campaign is shared with its players. It loads the rest only when it is."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight import Fight
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.rolling.blows import Blows
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.remote.folder import make_table, table_in

if TYPE_CHECKING:
    from ls_sheet.app.campaign.remote.host import Host


class Sharing(QObject):
    # The table began or ended, or something changed at it.
    changed = Signal()
    # As the signal of a seat.
    told = Signal(object, object)

    def __init__(
        self,
        characters: CampaignDocuments,
        roller: Roller,
        watched: WatchedFiles,
        fight: Fight,
        blows: Blows,
    ) -> None:
        super().__init__(roller)
        self._characters, self._roller, self._watched = characters, roller, watched
        self._fight, self._blows = fight, blows
        self.host: Host | None = None
        watched.polling.connect(self._look)
        self._look()

    @property
    def folder(self) -> Path:
        """The one to share."""
        return self._characters.roster.folder / PLAYERS

    def share(self) -> None:
        """Raises `UserError`."""
        make_table(self.folder)
        self._look()

    def send_soon(self) -> None:
        if self.host:
            self.host.send_soon()

    def stop(self) -> None:
        host, self.host = self.host, None
        if host:
            host.leave()

    def _look(self) -> None:
        table = table_in(self.folder)
        if table and not self.host:
            from ls_sheet.app.campaign.remote.host import Host

            self.host = Host(
                table, self._characters, self._roller, self._watched, self._fight, self._blows, self
            )
            self.host.changed.connect(self.changed)
            self.host.told.connect(self.told)
            self.changed.emit()
        elif self.host and not table:
            self.stop()
            self.changed.emit()
