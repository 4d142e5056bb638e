"""The encounter on the table, as it stands: its fighters, and what players see of them."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, Signal

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.stage import Stage
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES, is_outnumbered
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.campaign.fight_endings import LineUp
from ls_sheet.rules.campaign.public_view import PublicView, public_view
from ls_sheet.rules.fight.encounters import Encounter
from ls_sheet.rules.fight.fighters import Fighter, fighter, head_counts
from ls_sheet.rules.fight.initiative import fixed_initiative


class FightTable(QObject):
    """Answers every question about the encounter on the table. `Fight` adds the commands that change it."""

    # The encounter, which one is on the table, or a sheet.
    changed = Signal()
    # Another encounter is on the table.
    chosen = Signal()

    def __init__(
        self, campaign: Document[Campaign], characters: CampaignDocuments, roller: Roller, stage: Stage
    ) -> None:
        super().__init__(campaign)
        self._campaign, self._characters, self._roller, self._stage = campaign, characters, roller, stage
        self._chosen = ""
        self._fighters: dict[str, tuple[SheetDocument, Fighter]] = {}
        characters.roster.changed.connect(self._forget)
        for signal in (self.chosen, campaign.changed, characters.roster.changed, characters.prepared):
            signal.connect(self.changed)
        characters.changed_unlisted.connect(self.changed)
        roller.secrecy.mask_changed.connect(self.changed)

    def choose(self, id: str) -> None:
        self._chosen = id
        self.chosen.emit()

    @property
    def encounter(self) -> Encounter | None:
        """The one that was chosen, or else the one being played. Between fights there is none."""
        campaign = self._campaign.value
        return campaign.encounter(self._chosen) or campaign.played

    @property
    def links(self) -> list[str]:
        """Without those whose file is gone. They stay in the stored encounter, in case it comes back."""
        rows, encounter = self._characters.roster.rows, self.encounter
        return [link for link in (encounter.links if encounter else ()) if link in rows]

    def prepare(self) -> bool:
        """Whether `fighters` can answer at once. If not, the sheets are opened in batches, and `changed` follows."""
        return self._characters.prepare(self.links)

    def fighters(self) -> list[Fighter]:
        """In the order of play. Every view asks after every change, so what has not changed is kept."""
        encounter, known, fighters = self.encounter, self._fighters, {}
        for each in encounter.participants if encounter else ():
            document, last = known.get(each.link) or (self._characters.get(each.link), None)
            if document:
                if not last or last.sheet is not document.value or last.participant != each:
                    last = fighter(each, document.value)
                fighters[each.link] = (document, last)
        self._fighters = fighters
        return [each for _, each in fighters.values()]

    def shown_fighters(self) -> list[Fighter]:
        """Under the mask, without the reinforcements or any secret state."""
        secrecy = self._roller.secrecy
        if not secrecy.masked:
            return self.fighters()
        in_sight = (each for each in self.fighters() if each.absence != "aside")
        return [fighter(each.participant, secrecy.shown_sheet(each.sheet)) for each in in_sight]

    def initiative(self, who: Fighter) -> int | None:
        if who.participant.initiative is not None:
            return who.participant.initiative
        return fixed_initiative(who.sheet, self._roller.rules)

    @property
    def rolls_initiative(self) -> bool:
        return bool(self._roller.rules.initiative_dice().pools)

    @property
    def is_decided(self) -> bool:
        """Whether the fight has begun, and no two enemies are left in it, reinforcements included."""

        def are_at_odds(fighters: Iterable[Fighter]) -> bool:
            return len({each.participant.side for each in fighters} - {"neutral"}) > 1

        fighters = self.fighters() if self.encounter and self.encounter.acting else []
        left = (each for each in fighters if each.absence in ("", "aside"))
        return are_at_odds(fighters) and not are_at_odds(left)

    def head_counts(self, link: str) -> dict[str, int] | None:
        return head_counts(self.fighters(), link)

    def is_outnumbered(self, link: str) -> bool:
        """Whether each attack of this fighter first takes a moral test, which only Autres actions asks for."""
        sheet = self._characters.sheet(link) if link else None
        if not sheet or not sheet.rulebook.has_moral or not (counts := self.head_counts(link)):
            return False
        return is_outnumbered(counts[ENEMIES.key], counts[ALLIES.key], self._roller.rules)

    def on_stage(self) -> list[Fighter]:
        """Those whom players see in the encounter being played, whichever one the MJ is looking at."""
        played, links = self._campaign.value.played, self._stage.links
        if played is self.encounter:
            everyone = self.fighters()
        else:
            sheets = (
                (each, self._characters.sheet(each.link)) for each in (played.participants if played else ())
            )
            everyone = [fighter(each, sheet) for each, sheet in sheets if sheet]
        return [
            each
            for each in everyone
            if each.link in links or (each.sheet.kind == "player" and not each.participant.aside)
        ]

    def public_view(self) -> PublicView:
        journal, played = self._roller.journal, self._campaign.value.played
        moves = self._stage.evening.health_moves() if played else ()
        return public_view(played, self.on_stage(), journal.with_npcs(journal.rolls), moves)

    def _line_up(self) -> LineUp:
        on_stage = self.on_stage()
        view = public_view(self._campaign.value.played, on_stage, moves=self._stage.evening.health_moves())
        return list(zip(view.fighters, (each.participant.side for each in on_stage), strict=True))

    def _forget(self, links: Iterable[str]) -> None:
        """Their files may be gone or damaged."""
        for link in links:
            self._fighters.pop(link, None)
