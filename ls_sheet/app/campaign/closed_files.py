"""Opens the characters whose files need merging, without waiting for the MJ to select them."""

from PySide6.QtCore import QObject, QTimer

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.storage.campaign.folder import is_shared, path_of, relative_path
from ls_sheet.storage.campaign.rows import row_of
from ls_sheet.storage.versions.history import names_with_history
from ls_sheet.storage.versions.replica import needs_opening

# More files than any table has players are an archive, and are treated like the NPCs' files.
_MOST_PLAYERS = 40


class ClosedFiles(QObject):
    """Opens characters so that their files get merged, which only an open document does.

    The players' sheets, which other people write, are always open. Any other character is opened when its
    file is not as this computer left it.
    """

    def __init__(self, characters: CampaignDocuments) -> None:
        super().__init__(characters)
        self._characters, self._roster = characters, characters.roster
        self._players: set[str] = set()
        self._unchecked: list[str] = []
        # Not at once, so that the window is there to show what a merge brings.
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.check)
        self._roster.seen.connect(self._check_soon)

    def stop(self) -> None:
        self._timer.stop()

    def _check_soon(self, links: list[str]) -> None:
        if closed := [link for link in links if not self._characters.is_open(link)]:
            self._unchecked += closed
            self._timer.start()

    def check(self) -> None:
        """Look at the files that the roster has seen since the last check."""
        links, self._unchecked = self._unchecked, []
        may_have_history = names_with_history()
        for link in links:
            if link in self._roster.rows and not self._characters.is_open(link):
                if is_shared(link) and len(self._players) < _MOST_PLAYERS:
                    self._players.add(link)
                if link in self._players or (
                    may_have_history(relative_path(link).rpartition("/")[2]) and self._has_changed(link)
                ):
                    self._open(link)

    def _has_changed(self, link: str) -> bool:
        return needs_opening(path_of(self._roster.folder, link))

    def _open(self, link: str) -> None:
        if document := self._characters.get(link):
            self._roster.put([row_of(link, document.value)])
