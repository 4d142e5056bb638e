"""Keeps the piles of loot in step with the journal, and with what another MJ's computer gives."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.documents.document import Document
from ls_sheet.app.documents.open_documents import OpenDocuments
from ls_sheet.app.documents.watched_files import WatchedFiles
from ls_sheet.app.journal.chronicle import Chronicle
from ls_sheet.rules.campaign.campaign import Campaign, piles, with_pile
from ls_sheet.rules.fight.loot import Handout, in_excess, with_withdrawn
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.events import LOOT, Deed, Move, moves_of
from ls_sheet.wording.language import tr


class PileKeeper(QObject):
    """Corrects the piles of loot after the fact.

    A handout whose line is withdrawn goes back to its pile. One that gave more than there was is withdrawn.
    """

    # A handout was taken back: the argument says why.
    taken_back = Signal(str)

    def __init__(
        self,
        campaign: Document[Campaign],
        characters: OpenDocuments,
        chronicle: Chronicle,
        watched: WatchedFiles,
    ) -> None:
        super().__init__(campaign)
        self._campaign, self._characters, self._chronicle = campaign, characters, chronicle
        # The last campaign in which no pile had given too much.
        self._sound: Campaign | None = None
        chronicle.journal.amended.connect(self._follow_journal)
        watched.polling.connect(self.settle)

    def settle(self) -> None:
        """Withdraw the handouts that gave more than a pile held.

        Files arrive in any order, so each waits until its journal line and all its moves are here.
        """
        if (campaign := self._campaign.value) is self._sound:
            return
        excess = [each for pile in piles(campaign).values() if pile.handouts for each in in_excess(pile)]
        self._sound = None if excess else campaign
        for handout in excess:
            lines = self._lines_of(handout)
            moves = [move for line in lines for move in moves_of(line)]
            if lines and all(map(self._is_on_its_sheet, moves)):
                self._chronicle.set_withdrawn([each.id for each in lines], True)
                self._mark([handout.id], True)  # Its lines may have been withdrawn already.
                text = tr(
                    "The same loot was given twice. The later gift, to {names}, is withdrawn.",
                    names=tuple(dict.fromkeys(move.who for move in moves)),
                )
                self.taken_back.emit(text)

    def _lines_of(self, handout: Handout) -> list[Deed]:
        recent = self._chronicle.journal.recent()
        return [each for each in recent if isinstance(each, Deed) and each.cause == handout.id]

    def _is_on_its_sheet(self, move: Move) -> bool:
        if document := self._characters.with_id(move.who_id, move.who):
            document.file.commit()
            account = document.file.revision.lineage.tallies.get(move.key)
            return bool(account and any(each.id == move.move_id for each in account.moves))
        return False

    def _follow_journal(self, amendments: Sequence[Amendment]) -> None:
        changed = {each.amends: each.withdrawn for each in amendments if each.withdrawn is not None}
        for line in self._chronicle.journal.back_to(changed):
            if isinstance(line, Deed) and line.cause.startswith(LOOT) and line.id in changed:
                self._mark([line.cause], changed[line.id])

    def _mark(self, ids: Sequence[str], withdrawn: bool) -> None:
        for encounter, pile in piles(self._campaign.value).items():
            if (marked := with_withdrawn(pile, ids, withdrawn)) != pile:
                self._campaign.edit_without_undo(partial(with_pile, encounter=encounter, pile=marked))
