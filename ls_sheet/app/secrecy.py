"""The one owner of the MJ's secrets: the audience of each new entry, and what his screen may show.

Views ask for the `shown_…` form of what they display. Whatever leaves the program takes a public form
instead, mask or not: see `rules/journal/public.py`.
"""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.rules.journal.entries import E, Entry
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.scenes.run import SceneRun
from ls_sheet.rules.secrets import public_run, public_sheet, public_states
from ls_sheet.rules.sheet.character import Character, State


class Secrecy(QObject):
    """The Secret switch, the MJ's preparation and the mask."""

    # The Secret switch, which is the argument, or whether the MJ is preparing.
    rolling_changed = Signal(bool)
    mask_changed = Signal()

    def __init__(self, parent: QObject, *, available: bool) -> None:
        """Secrets are `available` to an MJ only."""
        super().__init__(parent)
        self.is_available = available
        # The Secret switch. While it is on, all that enters the journal is secret.
        self.rolling = False
        # While the MJ is preparing, his rolls and all that concerns NPCs are secret.
        self.preparing = False
        # While it is on, the screen shows only what players may see.
        self.masked = False
        # Whether entries that were hidden or revealed afterwards are secret. A panel may hold an older copy.
        self.changed_entries: dict[str, bool] = {}
        # In a campaign, whether this NPC of an entry is on stage.
        self.is_on_stage: Callable[[Entry, str], bool] = lambda entry, name: False

    def addressed(self, entry: E) -> E:
        """The entry with its audience, which is decided here and only once."""
        if not self.is_available or entry.unseen is not None:
            return entry
        npcs = entry.npcs or ()
        unseen = tuple(
            name for name in npcs if name and (self.preparing or not self.is_on_stage(entry, name))
        )
        if entry.secret or self.rolling:
            return replace(entry, secret=True, unseen=tuple(name for name in unseen if name != entry.who))
        is_rehearsal = self.preparing and isinstance(entry, Roll) and not entry.answers
        return replace(
            entry, secret=is_rehearsal or bool(unseen and not entry.has_players_part), unseen=unseen
        )

    def hides(self, entry: Entry) -> bool:
        """Whether an entry that is made now is secret."""
        return self.addressed(entry).secret

    def switched_off(self) -> AbstractContextManager[None]:
        """For edits that follow from something public, and must not be taken for the MJ's secret doing."""
        return self.switched(False)

    @contextmanager
    def switched(self, secret: bool) -> Iterator[None]:
        """For what follows from an earlier entry, and is as secret as that was, whatever the switch now says."""
        was, self.rolling = self.rolling, secret
        try:
            yield
        finally:
            self.rolling = was

    def set_rolling(self, secret: bool) -> None:
        if self.is_available and secret != self.rolling:
            self.rolling = secret
            self.rolling_changed.emit(secret)

    def set_preparing(self, preparing: bool) -> None:
        self.preparing = preparing
        self.rolling_changed.emit(self.rolling)

    @property
    def rolls_are_secret(self) -> bool:
        return self.rolling or self.preparing

    @property
    def may_reveal(self) -> bool:
        """Whether to offer the commands that hide and reveal, which would tell an onlooker what is hidden."""
        return self.is_available and not self.masked

    def toggle_rolling(self) -> None:
        self.set_rolling(not self.rolling)

    def set_masked(self, masked: bool) -> None:
        if masked != self.masked:
            self.masked = masked
            self.mask_changed.emit()

    def toggle_mask(self) -> None:
        self.set_masked(not self.masked)

    def as_it_stands(self, entry: E) -> E:
        """A panel's copy of an entry, hidden or revealed as the journal now has it."""
        return replace(entry, secret=self.changed_entries.get(entry.id, entry.secret))

    def shown_entry(self, entry: E) -> E | None:
        """`None` for an entry that the mask hides altogether."""
        return self.as_it_stands(entry).without_secrets() if self.masked else entry

    def shown_sheet(self, character: Character) -> Character:
        return public_sheet(character) if self.masked else character

    def shown_states(self, states: tuple[State, ...]) -> tuple[State, ...]:
        return public_states(states) if self.masked else states

    def shown_run(self, run: SceneRun) -> SceneRun:
        return public_run(run) if self.masked else run

    def shown_text(self, text: str) -> str:
        """For text that is the MJ's alone."""
        return "" if self.masked else text
