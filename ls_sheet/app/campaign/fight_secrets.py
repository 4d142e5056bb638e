"""What players must not learn of a fight: secret wounds, secret states, and NPCs who are set aside."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.journal.entries import Amendment, Entry
from ls_sheet.rules.journal.evenings import BREAK_MS, evenings
from ls_sheet.rules.journal.events import HIT_POINTS, WOUNDS, Move
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.secrets import with_secret_states
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.states import state_key


class FightSecrets(QObject):
    def __init__(
        self, characters: CampaignDocuments, roller: Roller, encounter: Callable[[], Encounter | None]
    ) -> None:
        super().__init__(characters)
        self._characters, self._encounter = characters, encounter
        self._journal, self._secrecy = roller.journal, roller.secrecy
        # This evening's moves of health by id, oldest first. The journal is read when they are first needed.
        self._moves: dict[str, Move] | None = None
        self._latest = 0
        self._secrecy.is_offstage = self._is_offstage
        characters.edited.connect(self._hide_new_states)
        self._journal.added.connect(self._note)
        self._journal.amended.connect(self._follow_amendments)
        self._journal.reloaded.connect(self._forget)

    def health_moves(self) -> Iterable[Move]:
        """The wounds, healing and changes of hit points of the latest evening, oldest first."""
        if self._moves is None:
            self._moves, self._latest = {}, 0
            self._note(next(evenings(self._journal.recent()), []))
        return self._moves.values()

    def _note(self, entries: Sequence[Entry]) -> None:
        if self._moves is None or not entries:
            return
        if self._latest and entries[0].order - self._latest >= BREAK_MS:
            self._moves.clear()
        self._latest = entries[-1].order
        self._moves |= {
            each.id: each for each in entries if isinstance(each, Move) and each.tally in (WOUNDS, HIT_POINTS)
        }

    def _follow_amendments(self, amendments: Sequence[Amendment]) -> None:
        for each in amendments:
            if self._moves and each.amends in self._moves:
                self._moves[each.amends] = each.applied(self._moves[each.amends])

    def _forget(self) -> None:
        self._moves = None

    def _is_offstage(self, entry: Entry) -> bool:
        """A scene is played apart from the fight, and a player who was asked for a roll knows of it."""
        encounter, rows = self._encounter(), self._characters.roster.rows
        if not encounter or not entry.npcs or (isinstance(entry, Roll) and (entry.scene or entry.answers)):
            return False
        aside = (rows.get(each.link) for each in encounter.participants if each.aside)
        return any(row and row.name in entry.npcs for row in aside)

    def _hide_new_states(self, document: SheetDocument, before: Character, after: Character) -> None:
        """A state given under the Secret switch is secret, except on a sheet that a player reads."""
        if self._secrecy.rolling and not self._characters.is_players(document):
            keys = {state_key(each) for each in after.states if not each.secret}
            if keys := keys - {state_key(each) for each in before.states if not each.secret}:
                step = document.undo_stack.current
                assert step
                document.edit(step.label, partial(with_secret_states, keys=keys, secret=True))
