"""A campaign as a workspace: every character of its folder can take part."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.files import CharacterFiles
from ls_sheet.app.campaign.links import LinkFollower
from ls_sheet.app.campaign.roster import Roster
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import msg
from ls_sheet.rules.campaign.campaign import Campaign, with_encounter
from ls_sheet.rules.campaign.encounters import Encounter, head_counts, next_round
from ls_sheet.rules.states import next_turn
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, refuse_players_folder
from ls_sheet.wording.language import tr


class CampaignWorkspace(Workspace):
    # The encounters, locks or notes, or which encounter is on the table.
    campaign_changed = Signal()

    has_secrets = True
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
        self.files = CharacterFiles(self.characters, self.campaign_document, self.roller)
        self.files.refused.connect(self.refused)
        self._encounter_id = ""
        LinkFollower(self.roster, self.campaign_document, self.scenes)
        self.journal.cast = self._cast
        self.roster.start()

    @property
    def campaign(self) -> Campaign:
        return self.campaign_document.value

    @property
    def roster(self) -> Roster:
        return self.characters.roster

    def close(self) -> None:
        self.roster.stop()
        self.characters.stop()
        super().close()

    def _open_characters(self) -> CampaignDocuments:
        return CampaignDocuments(Roster(self.folder, self), self.undo_stack, self.watched, self)

    def _cast(self) -> list[tuple[str, str]]:
        return [(row.name, row.kind) for row in self.roster.rows.values()]

    # Encounters

    @property
    def encounter(self) -> Encounter | None:
        """The one on the table: the last that was chosen, or else the newest."""
        encounters = self.campaign.encounters
        return self.campaign.encounter(self._encounter_id) or (encounters[-1] if encounters else None)

    def choose_encounter(self, id: str) -> None:
        self._encounter_id = id
        self.campaign_changed.emit()

    def present(self) -> Encounter | None:
        """The encounter on the table, without those whose file is gone."""
        return self.encounter and self.encounter.among(self.roster.rows)

    def edit_encounter(self, label: str, change: Callable[[Encounter], Encounter]) -> None:
        if encounter := self.encounter:
            self.campaign_document.edit(label, lambda campaign: with_encounter(campaign, change(encounter)))

    def head_counts(self, link: str) -> dict[str, int] | None:
        encounter = self.present()
        return head_counts(encounter.participants, link) if encounter else None

    def next_round(self, links: Sequence[str] | None = None) -> None:
        """Count a round, and move on the states of `links`, which are by default the encounter's."""
        encounter, rows = self.present(), self.roster.rows
        everyone = encounter.links if encounter else []
        timed = [
            link
            for link in (everyone if links is None else links)
            if any(state.turns for state in rows[link].states)
        ]
        if encounter or timed:
            first = everyone[0] if encounter and encounter.acting and everyone else ""
            with self.undo_stack.step(tr("Next round")):
                self.edit_encounter(tr("Next round"), lambda each: next_round(each, first))
                self.characters.edit_each(tr("Next round"), timed, next_turn)

    def next_turn(self) -> None:
        self.next_round(list(self.roster.rows))
