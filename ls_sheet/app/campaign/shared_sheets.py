"""Remembers which sheets the shared folder holds, since any player may empty it while the MJ is away."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.versions.history import History


class SharedSheets(QObject):
    """Keeps the list of their links in the program's own folder, and at the start keeps those that are gone."""

    def __init__(self, characters: CampaignDocuments, *, is_same_campaign: bool) -> None:
        super().__init__(characters)
        self._characters, self._roster = characters, characters.roster
        self._file: Path = History(self._roster.folder / PLAYERS).folder / "sheets"
        self._links: set[str] = set()
        with suppress(OSError, UnicodeError):
            self._links = set(self._file.read_text("utf-8").splitlines() if is_same_campaign else ())
        self._roster.loaded.connect(self._keep_missing)

    def _keep_missing(self) -> None:
        if not self._roster.problem:
            for link in self._links - self._roster.rows.keys():
                self._characters.keep_missing(link)
        self._write({link for link in self._roster.rows if is_shared(link)})
        self._roster.changed.connect(self._follow)

    def _follow(self, changed: list[str]) -> None:
        links = {link for link in self._links.union(filter(is_shared, changed)) if link in self._roster.rows}
        if links != self._links:
            self._write(links)

    def _write(self, links: set[str]) -> None:
        self._links = links
        with suppress(OSError):
            if links or self._file.exists():
                self._file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._file, "\n".join(links).encode(), synced=False)
