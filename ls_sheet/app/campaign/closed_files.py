"""Opens the characters whose files need merging, without waiting for the MJ to select them."""

from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.documents.sliced_work import Job, SlicedWork
from ls_sheet.storage.campaign.folder import is_shared, path_of, relative_path
from ls_sheet.storage.campaign.rows import row_of
from ls_sheet.storage.versions.history import names_with_history
from ls_sheet.storage.versions.replica import needs_opening

# More files than any table has players are an archive, and are treated like the NPCs' files.
_MOST_PLAYERS = 40


class ClosedFiles(QObject):
    """Only an open document merges, and remembers the versions that it sees.

    So the players' sheets, which other people write, are always open. Any other character is opened when its
    file is not as this computer left it.
    """

    def __init__(self, characters: CampaignDocuments) -> None:
        super().__init__(characters)
        self._characters, self._roster = characters, characters.roster
        self._players: set[str] = set()
        self.work = SlicedWork(self)
        self._roster.seen.connect(self._check_soon)

    def _check_soon(self, links: list[str]) -> None:
        # Listing the histories is slow, and the program's own saves are seen by the thousand.
        if closed := [link for link in links if not self._characters.is_open(link)]:
            self.work.add("", self._checking(closed), later=True)

    def _checking(self, links: list[str]) -> Job:
        may_have_history = names_with_history()
        for done, link in enumerate(links, 1):
            if link in self._roster.rows and not self._characters.is_open(link):
                if is_shared(link) and len(self._players) < _MOST_PLAYERS:
                    self._players.add(link)
                if link in self._players or (
                    may_have_history(relative_path(link).rpartition("/")[2]) and self._has_changed(link)
                ):
                    self._open(link)
            yield done, len(links)

    def _has_changed(self, link: str) -> bool:
        return needs_opening(path_of(self._roster.folder, link))

    def _open(self, link: str) -> None:
        if document := self._characters.get(link):
            self._roster.put([row_of(link, document.value)])
