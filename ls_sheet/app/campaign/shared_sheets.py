"""Follows the sheets that enter and leave the players' folder."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.storage.campaign.folder import PLAYERS, is_shared
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.versions.history import History


class SharedSheets(QObject):
    """The sheets of the players' folder, whose links are listed in the program's own folder.

    The list tells what happened while the MJ was away. A sheet that has arrived becomes a player's character,
    and one that is gone is kept, since any player may have emptied the folder.
    """

    def __init__(self, characters: CampaignDocuments, *, is_same_campaign: bool) -> None:
        super().__init__(characters)
        self._characters, self._roster = characters, characters.roster
        self._file = History(self._roster.folder / PLAYERS).folder / "sheets"
        # `None` for a campaign that is new to this computer, whose sheets stay as they are.
        self._listed: set[str] | None = None
        with suppress(OSError, UnicodeError):
            self._listed = set(self._file.read_text("utf-8").splitlines()) if is_same_campaign else None
        # Those that are no newcomers. The MJ may have made one an NPC again.
        self._met = set(self._listed or ())
        self._roster.loaded.connect(self._start)
        self._roster.moved.connect(self._follow_renames)

    def _start(self) -> None:
        if not self._roster.problem:
            for link in self._met - self._roster.rows.keys():
                self._characters.keep_missing(link)
        if self._listed is None:
            self._met.update(filter(is_shared, self._roster.rows))
        self._follow(self._roster.rows)
        self._roster.changed.connect(self._follow)

    def _follow_renames(self, moves: Mapping[str, str]) -> None:
        self._met -= set(moves.values())
        self._met |= {new for old, new in moves.items() if old in self._met and is_shared(new)}

    def _follow(self, changed: Iterable[str]) -> None:
        rows = self._roster.rows
        links = {link for link in (*(self._listed or ()), *filter(is_shared, changed)) if link in rows}
        if links != self._listed:
            self._listed = links
            with suppress(OSError):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._file, "\n".join(links).encode(), synced=False)
        arrivals = [link for link in links - self._met if not rows[link].problems]
        self._met.update(arrivals)
        for document in self._characters.get_all(link for link in arrivals if rows[link].kind == "npc"):
            document.edit_without_undo(partial(replace, kind="player", public_name=""))
            document.file.flush()
