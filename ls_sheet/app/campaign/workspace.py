"""A campaign as a workspace: every character of its folder can take part."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.attacks import Attacks
from ls_sheet.app.campaign.closed_files import ClosedFiles
from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.fight import Fight
from ls_sheet.app.campaign.files import CharacterFiles
from ls_sheet.app.campaign.links import LinkFollower
from ls_sheet.app.campaign.piles import PileKeeper
from ls_sheet.app.campaign.remote.sharing import Sharing
from ls_sheet.app.campaign.roster import Roster
from ls_sheet.app.campaign.secret_states import SecretStates
from ls_sheet.app.campaign.shared_sheets import SharedSheets
from ls_sheet.app.campaign.stage import Stage
from ls_sheet.app.campaign.twins import CampaignTwins
from ls_sheet.app.campaign.upkeep import Upkeep
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import msg
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, is_shared, refuse_players_folder
from ls_sheet.wording.language import tr


class CampaignWorkspace(Workspace):
    # The encounters, locks or notes, or which encounter is on the table.
    campaign_changed = Signal()
    # The MJ is about to pass the turn in an encounter, which is play and no longer preparation.
    turn_wanted = Signal()

    is_campaign = True
    characters: CampaignDocuments

    def __init__(
        self,
        folder: Path,
        rules_file: Path | None = None,
        seed: int | None = None,
        parent: QObject | None = None,
    ) -> None:
        """Raises `UserError`."""
        refuse_players_folder(folder)
        super().__init__(folder, rules_file, seed, parent)
        self.campaign_document = self._own_document(
            folder / CAMPAIGN_FILE, CAMPAIGN, Campaign(), msg("Campaign")
        )
        self.campaign_document.changed.connect(self.campaign_changed)
        self.files = CharacterFiles(self.characters, self.campaign_document)
        self.files.refused.connect(self.refused)
        self.stage = Stage(self.campaign_document, self.characters, self.roller)
        self.stage.refused.connect(self.refused)
        SecretStates(self.campaign_document, self.characters, self.roller)
        upkeep = Upkeep(self.characters, self.roller, self.scenes)
        upkeep.refused.connect(self.refused)
        upkeep.acted.connect(self.faints.roll_due)
        self.fight = Fight(self.campaign_document, self.characters, self.roller, self.stage, upkeep)
        self.fight.refused.connect(self.refused)
        self.fight.chosen.connect(self.campaign_changed)
        self.attacks = Attacks(self.characters, self.roller, self.blows, self.fight)
        LinkFollower(self.roster, self.campaign_document, self.scenes)
        keeper = PileKeeper(self.campaign_document, self.characters, self.chronicle, self.watched)
        keeper.taken_back.connect(self.refused)
        self.journal.cast = self._cast
        self.twins = CampaignTwins(self.characters, self.files, self.campaign_document)
        SharedSheets(self.characters, is_same_campaign=not self.campaign_document.file.tracked.was_swapped)
        self.roster.problem_changed.connect(self._follow_lost_folder)
        self.watched.reloading.connect(self._look_for_swap)
        self.campaign_document.file.reloaded.connect(self._follow_swap)
        self.closed_files = ClosedFiles(self.characters)
        self.sharing = Sharing(self.characters, self.roller, self.watched, self.fight, self.blows)
        self.house_rules.changed.connect(self.sharing.send_soon)
        # Last, since it merges conflict copies, whose news the table must hear.
        self.roster.start()

    @property
    def campaign(self) -> Campaign:
        return self.campaign_document.value

    @property
    def roster(self) -> Roster:
        return self.characters.roster

    def vanished_sheets(self) -> list[SheetDocument]:
        shared = (each for each in self.watched.with_problems() if is_shared(self.characters.link(each)))
        return [each for each in shared if each.file.tracked.is_missing()]

    def settle_vanished(self, *, put_back: bool) -> None:
        links = list(map(self.characters.link, self.vanished_sheets()))
        if put_back:
            self.characters.save(links)
        else:
            self.delete_characters(links)

    def leave_tables(self) -> None:
        self.sharing.stop()

    def close(self) -> None:
        self.leave_tables()
        self.roster.stop()
        self.closed_files.stop()
        self.characters.stop()
        super().close()

    def _open_characters(self) -> CampaignDocuments:
        return CampaignDocuments(Roster(self.folder, self), self.undo_stack, self.watched, self)

    def _follow_lost_folder(self) -> None:
        if self.roster.problem:
            self._distrust(self.watched.documents())

    def _look_for_swap(self, changed: object) -> None:
        """Before any other file is merged, `campaign.json` says whether this is still the same campaign."""
        if changed is not self.campaign_document:
            self.campaign_document.file.poll(copies=False)

    def _follow_swap(self) -> None:
        if self.campaign_document.file.tracked.was_swapped:
            self._distrust(each for each in self.watched.documents() if each is not self.campaign_document)
            self.journal.file.was_gone = True

    def _distrust(self, documents: Iterable[Document[Any]]) -> None:
        """Have these files read next as at a start, since they may now be a backup or another campaign's."""
        for document in documents:
            document.file.tracked.was_gone = True

    def _cast(self) -> list[tuple[str, str]]:
        return [(row.name, row.kind) for row in self.roster.rows.values()]

    def delete_characters(self, links: Sequence[str]) -> None:
        """If it was the turn of one of them, it passes on. Raises `UserError`."""
        with self.undo_stack.step(tr("Delete")):
            self.files.delete(links)
            self.fight.pass_turn_of(links)

    def next_turn(self, *, may_begin: bool = True) -> None:
        """Pass the turn in the encounter, or with none on the table, count down everyone's states.

        Without `may_begin` it never starts a prepared fight, since that shows its NPCs to the players.
        """
        if not may_begin and (played := self.campaign.played):
            self.fight.choose(played.id)
        if (encounter := self.fight.encounter) and (may_begin or encounter is self.campaign.played):
            self.turn_wanted.emit()
            with self.undo_stack.gesture:
                self.fight.next_turn()
        else:
            rows = self.roster.rows.values()
            timed = [row.link for row in rows if any(each.turns or each.each_round for each in row.states)]
            self.characters.for_each(tr("Next turn"), timed, self._pass_turn_of)

    def side_of(self, document: SheetDocument) -> str:
        encounter, link = self.fight.encounter, self.characters.link(document)
        sides = (each.side for each in (encounter.participants if encounter else ()) if each.link == link)
        return next(sides, super().side_of(document))
