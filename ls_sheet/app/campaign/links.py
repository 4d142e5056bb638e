"""Keeps a campaign's notes, encounters and scenes pointing at the same characters when files are renamed."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.roster import Roster
from ls_sheet.app.documents.document import Document
from ls_sheet.app.rolling.scenes import SceneRunner
from ls_sheet.rules.campaign.campaign import Campaign, relinked
from ls_sheet.rules.campaign.identities import find_moves, identify
from ls_sheet.storage.campaign.folder import relative_path
from ls_sheet.text import compose


class LinkFollower(QObject):
    """Updates the links to a renamed file.

    The roster sees a rename as it happens. One made while the program was closed is found by id.
    """

    def __init__(self, roster: Roster, campaign: Document[Campaign], scenes: SceneRunner) -> None:
        super().__init__(campaign)
        self._roster, self._campaign, self._scenes = roster, campaign, scenes
        self._identified: set[str] = set()
        roster.moved.connect(self._follow_moves)
        roster.loaded.connect(self._look_for_moves)
        roster.swept.connect(self._look_for_moves)
        campaign.file.reloaded.connect(self._look_for_moves)
        campaign.edited.connect(self._identify_new_links)
        scenes.document.edited.connect(self._identify_new_links)

    def _links(self) -> set[str]:
        members = (member.link for run in self._scenes.runs for member in run.members)
        return self._campaign.value.links().union(filter(None, members))

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        self._campaign.rewrite_steps(partial(relinked, moves=moves))
        self._campaign.edit_without_undo(partial(relinked, moves=moves))
        self._scenes.follow_moves(moves)

    def _identify_new_links(self) -> None:
        if self._links() != self._identified:
            self._look_for_moves()

    def _look_for_moves(self) -> None:
        if not self._roster.is_loaded or not (self._links() or self._campaign.value.characters):
            return
        rows = self._roster.rows
        present = {link: (row.id, row.name) for link, row in rows.items() if not row.problems}
        moves = self._respelled(self._links() - rows.keys())
        # A damaged file may still hold its character.
        known = [
            each for each in self._campaign.value.characters if each.link in present or each.link not in rows
        ]
        if moves := moves | find_moves(known, present):
            self._follow_moves(moves)
        self._identified = self._links()
        identities = identify(self._identified, present, self._campaign.value.characters)
        self._campaign.edit_without_undo(partial(replace, characters=identities))

    def _respelled(self, missing: set[str]) -> dict[str, str]:
        """macOS and some sync tools store accents apart from their letters. It is still the same name."""
        wanted = {compose(relative_path(link)): link for link in missing}
        spellings = ((compose(relative_path(link)), link) for link in (self._roster.rows if wanted else ()))
        return {wanted[name]: link for name, link in spellings if name in wanted}
