"""Two files of a campaign that hold one character's id."""

from functools import partial

from msgspec.structs import replace

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.campaign.files import CharacterFiles
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.documents.twins import Pair, Twins, seniority
from ls_sheet.rules.campaign.campaign import Campaign, relinked
from ls_sheet.storage.campaign.folder import is_shared
from ls_sheet.wording.language import tr


class CampaignTwins(Twins):
    """Finds the pairs in the roster. A copy that is merged goes to the trash."""

    _characters: CampaignDocuments

    def __init__(
        self, characters: CampaignDocuments, files: CharacterFiles, campaign: Document[Campaign]
    ) -> None:
        super().__init__(characters)
        self._files, self._campaign = files, campaign
        self._ids: dict[str, str] = {}
        characters.roster.changed.connect(self._follow_rows)

    def _follow_rows(self, links: list[str]) -> None:
        """Most edits change no id, and a roster may have thousands of rows."""
        rows = self._characters.roster.rows
        ids = {link: rows[link].id if link in rows else "" for link in links}
        if self.pair or not ids.items() <= self._ids.items():
            self._ids |= ids
            self.look_soon()

    def _find(self) -> Pair | None:
        holders: dict[str, str] = {}
        for link, row in list(self._characters.roster.rows.items()):
            if row.id and (first := holders.setdefault(row.id, link)) != link:
                found = [each for each in self._characters.get_all((first, link)) if each.path.exists()]
                if found[1:]:
                    return self._ordered(*found)
        return None

    def _ordered(self, *pair: SheetDocument) -> Pair:
        """The sheet that a player has stays where it is."""
        link, both = self._characters.link, (pair[0], pair[1])
        original, copy = sorted(pair, key=lambda each: (not is_shared(link(each)), seniority(each, both)))
        return Pair(original, copy.path, copy.name)

    def _put_away(self, pair: Pair, copy: SheetDocument | None) -> None:
        assert copy
        old, new = self._characters.link(copy), self._characters.link(pair.original)
        self._campaign.edit(tr("Merge"), partial(_handed_over, old=old, new=new))
        self._files.delete([old])


def _handed_over(campaign: Campaign, old: str, new: str) -> Campaign:
    """The original takes the copy's place in encounters, and the MJ's notes on both."""
    moved = relinked(campaign, {old: new})
    notes = [note for note in moved.notes if note.link != new]
    if own := [note for note in moved.notes if note.link == new]:
        notes.append(replace(own[0], text="\n".join(dict.fromkeys(note.text for note in own))))
    shown = tuple({each.link: each for each in moved.shown}.values())
    return replace(moved, notes=tuple(notes), shown=shown, characters=campaign.characters)
