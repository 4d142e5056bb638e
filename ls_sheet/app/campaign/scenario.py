"""The MJ's scenario: the campaign's notebook, in which each character and each encounter has a page too."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.notebook.links import with_names_replaced
from ls_sheet.app.notebook.notebook import Notebook, Pages, action_names
from ls_sheet.app.notebook.search import Article
from ls_sheet.app.notebook.targets import Target
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.campaign.campaign import with_encounter, with_note
from ls_sheet.rules.remote.incoming import LONGEST_TEXT
from ls_sheet.rules.sheet.character import CHARACTERISTICS, KINDS
from ls_sheet.storage.json.lineage import checksum
from ls_sheet.text import fold
from ls_sheet.wording.language import say, tr


class Scenario(Notebook):
    """The MJ's notebook.

    Under the mask it has nothing to read or find. `show_passage` is its only way out to the players.
    """

    first_field = "secret_notes"

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__(workspace.campaign_document, workspace)
        self._workspace = workspace
        self._identified: tuple[Pages, Pages] = (), ()
        # The names of the scores on the campaign's sheets. One that no sheet has any more may stay.
        self._score_names = dict.fromkeys(CHARACTERISTICS)
        self._note_scores(workspace.roster.rows)
        workspace.roster.changed.connect(self._note_scores)
        workspace.secrecy.mask_changed.connect(self.changed)

    @property
    def first_title(self) -> str:
        return tr("Campaign notes")

    @property
    def is_masked(self) -> bool:
        return self._workspace.secrecy.masked

    @property
    def pages(self) -> Pages:
        """The campaign's pages. Those that lack an id get one, which is the same on every computer."""
        stored = self._workspace.campaign.pages
        if stored is not self._identified[0]:
            taken, pages = {""}, []
            for page in stored:
                while page.id in taken:
                    page = replace(page, id=checksum(ascii((page.id, page.name)).encode()))
                taken.add(page.id)
                pages.append(page)
            self._identified = stored, tuple(pages)
        return self._identified[1]

    def contents(self) -> list[Article]:
        """After its own pages come those of the encounters and characters that have any text."""
        own = super().contents()
        return own and [*own, *(each for each in self._other_articles() if each.text)]

    def tip(self, target: Target, page: Target) -> str:
        tip = super().tip(target, page)
        if target.kind == "test" and page.kind != "character":
            return f"{tip}\n{tr('For the players who are selected, or else for the whole party')}"
        return tip

    def read(self, target: Target) -> Article | None:
        campaign = self._workspace.campaign
        if self.is_masked:
            return None
        if target.kind == "character" and (row := self._workspace.roster.rows.get(target.key)):
            return Article(target._replace(name=row.name), "", campaign.note(row.link))
        if target.kind == "encounter" and (encounter := campaign.encounter(target.key)):
            return Article(target._replace(name=encounter.name), "", encounter.notes)
        return super().read(target)

    # Showing a passage

    def with_public_names(self, passage: str) -> str:
        """With the names that players know, for the NPCs who go by another.

        One word of a true name gives it away too, such as "Roussel", unless it is in a name that they know.
        """
        names: dict[str, str] = {}
        for row in self._workspace.roster.ordered_rows():
            if row.name not in names or row.public_name:
                names[row.name] = row.public_name or row.name
        known = {fold(word) for name in names.values() for word in name.split()}
        words = {
            word: public
            for name, public in names.items()
            for word in name.split()
            if len(word) > 2 and word[0].isupper() and fold(word) not in known
        }
        return with_names_replaced(passage, words | names)

    def show_passage(self, passage: str) -> None:
        """It becomes a public narration, whatever the Secret switch says. Raises `UserError`."""
        if len(passage) > LONGEST_TEXT:
            raise UserError(msg("A passage holds at most {limit} characters.", limit=LONGEST_TEXT))
        with self._workspace.secrecy.switched_off():
            self._workspace.chronicle.narrate(passage)

    def _texts(self) -> list[str]:
        campaign = self._workspace.campaign
        return (
            super()._texts()
            + [each.text for each in campaign.notes]
            + [each.notes for each in campaign.encounters]
        )

    def _written(self, value: Any, target: Target, text: str) -> Any:
        if target.kind == "character":
            return with_note(value, target.key, text)
        if target.kind == "encounter":
            return with_encounter(value, replace(value.encounter(target.key), notes=text))
        return super()._written(value, target, text)

    def _other_targets(self) -> list[Target]:
        campaign = self._workspace.campaign
        return [
            *(Target("encounter", each.id, each.name) for each in campaign.encounters),
            *(Target("lock", each.id, each.name) for each in campaign.locks),
            *(Target("character", link, name) for link, name in self._workspace.characters.choices()),
        ]

    def _scores(self) -> Iterable[str]:
        return (*self._score_names, *action_names(self._workspace.campaign.game or "both"))

    def _link_basis(self) -> object:
        campaign = self._workspace.campaign
        named = [(each.id, each.name) for group in (campaign.encounters, campaign.locks) for each in group]
        return campaign.game, named, self._workspace.characters.choices(), len(self._score_names)

    def _other_articles(self) -> Iterable[Article]:
        campaign, notes = self._workspace.campaign, dict[str, str]()
        for note in campaign.notes:
            notes[note.link] = f"{notes[note.link]}\n{note.text}" if note.link in notes else note.text
        groups = {kind: say(title) for kind, title in KINDS.items()}
        for encounter in campaign.encounters:
            yield Article(Target("encounter", encounter.id, encounter.name), tr("Encounter"), encounter.notes)
        for lock in campaign.locks:
            yield Article(Target("lock", lock.id, lock.name), tr("Lock"))
        for row in self._workspace.roster.ordered_rows():
            target = Target("character", row.link, row.name)
            yield Article(target, groups.get(row.kind, ""), notes.get(row.link, ""), row.words)

    def _note_scores(self, links: Iterable[str]) -> None:
        rows = filter(None, map(self._workspace.roster.rows.get, links))
        paths = {
            name: None for row in rows for name in (*row.characteristics, *row.skills, *row.action_skills)
        }
        self._score_names |= dict.fromkeys(path.rpartition("/")[2] for path in paths)
        self.changed.emit()


def scenario_of(workspace: CampaignWorkspace) -> Scenario:
    """It is made when first asked for, since a window may open with no page in view."""
    return workspace.findChild(Scenario) or Scenario(workspace)
