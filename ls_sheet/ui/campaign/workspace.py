"""A campaign as a workspace: every character of its folder can take part, and all share one undo stack."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QUndoStack

from ls_sheet.messages import UserError, msg
from ls_sheet.rules.campaign.campaign import Campaign, relinked, with_encounter, with_numbers_given
from ls_sheet.rules.campaign.encounters import Encounter, head_counts, next_round
from ls_sheet.rules.character import Character
from ls_sheet.rules.states import next_turn
from ls_sheet.storage.campaign.folder import (
    CAMPAIGN,
    CAMPAIGN_FILE,
    is_shared,
    link_of,
    refuse_players_folder,
    relative_path,
)
from ls_sheet.storage.campaign.rows import Row, row_of
from ls_sheet.storage.codec import validated
from ls_sheet.ui.campaign.documents import CampaignDocument, Documents
from ls_sheet.ui.campaign.files import Files
from ls_sheet.ui.campaign.roster import Roster
from ls_sheet.ui.document import Change, Document
from ls_sheet.ui.keeper import Keeper
from ls_sheet.ui.undo import ValueStep
from ls_sheet.ui.workspace import Workspace
from ls_sheet.wording.language import say_error, tr


class CampaignWorkspace(Workspace):
    # The encounters, locks or notes, or which encounter is on the table.
    campaign_changed = Signal()
    # The links of characters that have come back from the trash.
    recovered = Signal(list)

    has_secrets = True

    def __init__(self, folder: Path, rules_file: Path | None = None, seed: int | None = None) -> None:
        """Raises `UserError`."""
        refuse_players_folder(folder)
        super().__init__(folder, rules_file, seed)
        self.undo_stack = QUndoStack(self)
        self.roster = Roster(folder, self)
        self.opened = Documents(self, self.roster, self.undo_stack)
        self.files = Files(self)
        # Every renaming of files so far, as old link → new.
        self._moves: list[Mapping[str, str]] = []
        self.keeper = Keeper.standing(folder / CAMPAIGN_FILE, CAMPAIGN, Campaign(), msg("Campaign"), self)
        self.campaign = self.keeper.value
        self._encounter_id = ""
        self._ordered: list[Row] | None = None
        self._choices: list[tuple[str, str]] | None = None
        self.keeper.reloaded.connect(self._reload)
        self.watch(self.keeper)
        self.roster.changed.connect(self._forget_order)
        self.roster.moved.connect(self._follow_moves)
        self.roster.start()

    def toggle_mask(self) -> None:
        self.set_masked(not self.masked)

    # Characters

    def ordered_rows(self) -> list[Row]:
        """By name. The list is shared: don't change it."""
        if self._ordered is None:
            self._ordered = sorted(self.roster.rows.values(), key=attrgetter("order"))
        return self._ordered

    def link(self, document: Document) -> str:
        return document.link if isinstance(document, CampaignDocument) else super().link(document)

    def document(self, link: str) -> Document | None:
        return self.opened.get(link)

    def open(self, path: Path) -> Document:
        link = link_of(path.relative_to(self.folder).as_posix())
        document = self.opened.open(link)
        self.roster.put([row_of(link, document.character)])
        return document

    def save_as(self, document: Document, path: Path) -> None:
        """A character belongs to its campaign, so this writes a copy."""
        document.keeper.file.format.write(path, document.character)

    def choices(self) -> list[tuple[str, str]]:
        if self._choices is None:
            rows = [row for row in self.ordered_rows() if not row.problems]
            namesakes = Counter(row.name for row in rows)
            self._choices = [
                (
                    row.link,
                    row.name if namesakes[row.name] == 1 else f"{row.name} ({relative_path(row.link)})",
                )
                for row in rows
            ]
        return self._choices

    def character(self, link: str) -> Character | None:
        document = self.document(link)
        return document.character if document else None

    def documents_of(self, links: Iterable[str]) -> list[Document]:
        return [document for link in links if (document := self.document(link))]

    def edit_each(self, label: str, links: Iterable[str], change: Change) -> None:
        self.edit_all(label, [(document, change) for document in self.documents_of(links)])

    def is_players(self, document: Document) -> bool:
        return super().is_players(document) or is_shared(self.link(document))

    @contextmanager
    def one_step(self, label: str) -> Iterator[None]:
        self.undo_stack.beginMacro(label)
        try:
            yield
        finally:
            self.undo_stack.endMacro()

    # The campaign's own file

    def edit_campaign(self, label: str, change: Callable[[Campaign], Campaign], merge: str = "") -> bool:
        """Validate and apply one undoable change, and say whether it was accepted."""
        try:
            after = validated(change(self.campaign))
        except UserError as error:
            self.refused.emit(say_error(error))
            return False
        if after != self.campaign:
            self._push(label, after, merge)
        return True

    def _push(self, label: str, after: Campaign, merge: str = "") -> None:
        known = len(self._moves)
        self.undo_stack.push(
            ValueStep(label, self.campaign, after, partial(self._restore, known), merge and (merge, known))
        )

    def _restore(self, moves_known: int, campaign: Campaign) -> None:
        """Whatever is undone, numbers stay given, and files are named as they are now."""
        for moves in self._moves[moves_known:]:
            campaign = relinked(campaign, moves)
        given = (f"{series.name} {series.last}" for series in self.campaign.numbers)
        self._become(with_numbers_given(campaign, given))

    def note_numbers(self, names: Iterable[str]) -> None:
        self._become(with_numbers_given(self.campaign, names))
        # At once: the files that bear these numbers are on the disk already.
        self.keeper.flush()

    def _become(self, campaign: Campaign) -> None:
        if campaign != self.campaign:
            self.campaign = campaign
            self.keeper.set(campaign)
            self.campaign_changed.emit()

    def _reload(self, campaign: Campaign) -> None:
        if campaign != self.campaign:
            self._push(tr("Change from outside"), campaign)

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        self._moves.append(moves)
        self.opened.follow_moves(moves)
        self._become(relinked(self.campaign, moves))
        for old, new in moves.items():
            self.stage.relink(old, new)

    def _forget_order(self) -> None:
        self._ordered = self._choices = None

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
            self.edit_campaign(label, lambda campaign: with_encounter(campaign, change(encounter)))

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
            with self.one_step(tr("Next round")):
                self.edit_encounter(tr("Next round"), lambda each: next_round(each, first))
                self.edit_each(tr("Next round"), timed, next_turn)

    def next_turn(self) -> None:
        self.next_round(list(self.roster.rows))

    # Files

    def _needs_polling(self, keeper: Keeper[Any]) -> bool:
        """The roster's sweep looks after the characters, which may be thousands."""
        return bool(keeper.trouble) or not isinstance(keeper.parent(), Document)

    def close(self) -> None:
        super().close()
        self.roster.stop()
        self.opened.stop()
