"""What a window asks of the running program."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

from ls_sheet.app.renames import RenameFollower
from ls_sheet.storage.preferences import Preferences


class WindowSession(Protocol):
    """The part of `ui.launch.session.Session` that windows use. They cannot import it, as it imports them."""

    preferences: Preferences
    renames: RenameFollower

    def open_sheets(self, paths: Sequence[Path] = ()) -> object: ...

    def open_campaign(self, folder: Path) -> object: ...

    def recent_paths(self) -> list[Path]: ...

    def note_recent(self, path: Path) -> None: ...

    def restyle(self, **changes: Any) -> None: ...

    def remember(self) -> None: ...
