"""Follows the sheets that enter and leave the players' folder."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.versions.history import History


class SharedSheets(QObject):
    """The sheets of the players' folder. One that is moved there becomes a player's character.

    Any player may empty that folder while the MJ is away. So their links are listed in the program's own
    folder, and those that are gone at the start are kept.
    """

    def __init__(self, characters: CampaignDocuments, *, is_same_campaign: bool) -> None:
        super().__init__(characters)
        self._characters, self._roster = characters, characters.roster
        self._file: Path = History(self._roster.folder / PLAYERS).folder / "sheets"
        self._links: set[str] = set()
        with suppress(OSError, UnicodeError):
            self._links = set(self._file.read_text("utf-8").splitlines() if is_same_campaign else ())
        self._roster.loaded.connect(self._keep_missing)
        self._arrivals: list[str] = []
        self._roster.moved.connect(self._note_arrivals)
        self._roster.changed.connect(self._make_players)

    def _note_arrivals(self, moves: Mapping[str, str]) -> None:
        """Their new rows come with the next `changed`."""
        self._arrivals += [new for old, new in moves.items() if is_shared(new) and not is_shared(old)]

    def _make_players(self) -> None:
        links, self._arrivals = self._arrivals, []
        for document in self._characters.get_all(links):
            if document.value.kind == "npc":
                document.edit_without_undo(partial(replace, kind="player", public_name=""))
                document.file.flush()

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
