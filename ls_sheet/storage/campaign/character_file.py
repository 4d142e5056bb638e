"""A character's file in a campaign, where hundreds may be opened at once among thousands."""

from contextlib import suppress
from pathlib import Path

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.folder import is_shared, path_of
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.history import History, Kind, Version
from ls_sheet.storage.versions.tracked import TrackedFile


class _LateHistory(History):
    """Holds back the version that was opened, since writing it takes time, until it is needed."""

    def __init__(self, file: Path) -> None:
        super().__init__(file)
        self._is_new = True
        self._opened: bytes | None = None

    def record(self, data: bytes, kind: Kind = "auto") -> None:
        is_first, self._is_new = self._is_new, False
        if is_first and kind == "kept":
            self._opened = data
        else:
            self.catch_up()
            super().record(data, kind)

    def versions(self) -> list[Version]:
        self.catch_up()
        return super().versions()

    def catch_up(self) -> None:
        opened, self._opened = self._opened, None
        if opened is not None:
            with suppress(OSError):
                super().record(opened, "kept")


class CharacterFile(TrackedFile[Character]):
    def __init__(self, folder: Path, link: str) -> None:
        path = path_of(folder, link)
        super().__init__(path, CHARACTER, _LateHistory(path))
        if not is_shared(link):
            # NPCs are saved by the thousand. These versions are those of the file itself, which is synced.
            self.history.unsynced = ("auto", "kept")
