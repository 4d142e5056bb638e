"""The campaign's stage: which NPCs the players know to be there, and the MJ's commands to change that."""

from collections.abc import Collection, Iterable, Set
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.evening import Evening
from ls_sheet.app.documents.document import Document
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.campaign.stage import on_stage, with_shown
from ls_sheet.rules.journal.entries import Entry, milliseconds, now
from ls_sheet.storage.campaign.rows import Row
from ls_sheet.wording.language import tr


class Stage(QObject):
    # An NPC stays off stage, though the MJ may expect otherwise: the argument says why.
    refused = Signal(str)

    def __init__(self, campaign: Document[Campaign], characters: CampaignDocuments, roller: Roller) -> None:
        super().__init__(campaign)
        self.evening = Evening(roller.journal)
        self._campaign, self._characters, self._roster = campaign, characters, characters.roster
        self._known: tuple[Campaign, int, set[str]] | None = None
        self._namesakes: dict[str, list[Row]] = {}
        self._roster.changed.connect(self._forget_names)
        roller.secrecy.is_on_stage = self._has

    @property
    def links(self) -> Set[str]:
        """Those who are on stage."""
        campaign = self._campaign.value
        began = self.evening.began() if campaign.shown else 0
        if not self._known or self._known[0] is not campaign or self._known[1] != began:
            self._known = campaign, began, on_stage(campaign, began)
        return self._known[2]

    def npcs(self, links: Iterable[str]) -> list[str]:
        return [link for link in links if (row := self._roster.rows.get(link)) and row.kind == "npc"]

    def set_shown(self, links: Iterable[str], shown: bool) -> None:
        """Put NPCs on stage until the evening ends, or take them off, as one undo step."""
        npcs = dict.fromkeys(self.npcs(links))
        label = tr("Show to the players") if shown else tr("Hide from the players")
        since = milliseconds(now()) if shown else None
        self._campaign.edit(
            label, partial(with_shown, links=npcs, since=since, evening_began=self.evening.began())
        )

    def forget_showing(self, label: str, links: Collection[str]) -> None:
        """Cancel any earlier showing that would keep these NPCs on stage, now that they are being set aside."""
        kept = tuple(each for each in self._campaign.value.shown if not (each.despite and each.link in links))
        self._campaign.edit(label, partial(replace, shown=kept))

    def reveal_names(self, links: Iterable[str]) -> None:
        """From now on, players read these NPCs' true names."""
        self._characters.edit_each(tr("Reveal the true name"), links, partial(replace, public_name=""))

    def explain_absences(self, links: Collection[str]) -> None:
        """Say so if one of these NPCs, who are wanted on stage, is kept off it by another encounter."""
        for encounter in self._campaign.value.encounters:
            for link in self.npcs(each.link for each in encounter.participants if each.aside):
                if link in links and link not in self.links:
                    text = tr(
                        "Players don't see {name}, who is set aside in “{encounter}”. Tick “On stage” to show it.",
                        name=self._roster.rows[link].name,
                        encounter=encounter.name,
                    )
                    self.refused.emit(text)
                    return

    def _has(self, entry: Entry, name: str) -> bool:
        self._roster.finish_loading()
        if not self._namesakes:
            for row in self._roster.rows.values():
                self._namesakes.setdefault(row.name, []).append(row)
        if name not in self._namesakes:
            # A scene's member who has no sheet exists only there, in front of the players.
            return bool(getattr(entry, "scene", ""))
        # A file that was written by hand has no id in its row.
        rows = (row for row in self._namesakes[name] if name != entry.who or row.id in (entry.who_id, ""))
        return any(row.link in self.links for row in rows)

    def _forget_names(self) -> None:
        self._namesakes = {}
