"""The one owner of the MJ's secrets: whether rolls are secret now, and what the screen may show.

Views ask for the `shown_…` form of what they display. Whatever leaves the program, such as a copy, an export
or a player's file, always takes the public form: `Entry.public` and `rules/secrets.py`.
"""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.rules.journal.entries import E, Entry
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.secrets import public_run, public_sheet, public_states
from ls_sheet.rules.sheet.character import Character, State


class Secrecy(QObject):
    rolling_changed = Signal(bool)
    mask_changed = Signal()

    def __init__(self, parent: QObject, *, available: bool) -> None:
        """Secrets are `available` to an MJ only."""
        super().__init__(parent)
        self._available = available
        # While it is on, every roll and every round of a scene is secret, however it is made.
        self.rolling = False
        # While it is on, the screen shows only what players may see.
        self.masked = False
        # Whether entries that were hidden or revealed afterwards are secret. A panel may hold an older copy.
        self.changed_entries: dict[str, bool] = {}
        # In a campaign, whether an entry names an NPC whom the players have yet to meet.
        self.is_offstage: Callable[[Entry], bool] = lambda entry: False

    def hides(self, entry: Entry) -> bool:
        """Whether an entry that is made now is secret."""
        return self.rolling or self.is_offstage(entry)

    def set_rolling(self, secret: bool) -> None:
        if self._available and secret != self.rolling:
            self.rolling = secret
            self.rolling_changed.emit(secret)

    def toggle_rolling(self) -> None:
        self.set_rolling(not self.rolling)

    def set_masked(self, masked: bool) -> None:
        if masked != self.masked:
            self.masked = masked
            self.mask_changed.emit()

    def toggle_mask(self) -> None:
        self.set_masked(not self.masked)

    def shown_entry(self, entry: E) -> E | None:
        """`None` for an entry that the mask hides altogether."""
        if not self.masked:
            return entry
        return replace(entry, secret=self.changed_entries.get(entry.id, entry.secret)).without_secrets()

    def shown_sheet(self, character: Character) -> Character:
        return public_sheet(character) if self.masked else character

    def shown_states(self, states: tuple[State, ...]) -> tuple[State, ...]:
        return public_states(states) if self.masked else states

    def shown_run(self, run: SceneRun) -> SceneRun:
        return public_run(run) if self.masked else run

    def shown_text(self, text: str) -> str:
        """For text that is the MJ's alone."""
        return "" if self.masked else text
