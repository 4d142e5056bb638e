"""Undo steps that are not edits of one character."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtGui import QUndoCommand

from ls_sheet.rules.campaign.campaign import Campaign, relinked

if TYPE_CHECKING:
    from ls_sheet.ui.campaign.workspace import CampaignWorkspace

_MERGE_SECONDS = 2.0
_MERGEABLE = 2


class CampaignStep(QUndoCommand):
    """A change to the encounters, locks or notes. Close ones with one `merge` key make one step."""

    def __init__(self, workspace: "CampaignWorkspace", label: str, after: Campaign, merge: str = "") -> None:
        super().__init__(label)
        self._workspace, self._merge = workspace, merge
        self._before, self._after = workspace.campaign, after
        self._moves_known = len(workspace.moves)
        self._time = time.monotonic()

    def redo(self) -> None:
        self._become(self._after)

    def undo(self) -> None:
        self._become(self._before)

    def id(self) -> int:
        return _MERGEABLE if self._merge else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, CampaignStep) or other._time - self._time > _MERGE_SECONDS:
            return False
        if (other._merge, other._moves_known) != (self._merge, self._moves_known):
            return False
        self._after, self._time = other._after, other._time
        return True

    def _become(self, campaign: Campaign) -> None:
        # Undo doesn't move files back, so what it restores must name them as they are now.
        for moves in self._workspace.moves[self._moves_known :]:
            campaign = relinked(campaign, moves)
        self._workspace.restore(campaign)


class FilesStep(QUndoCommand):
    """Files that came or went, pushed once that is done. Each way gives the links for the way back."""

    def __init__(
        self,
        label: str,
        links: list[str],
        forward: Callable[[list[str]], list[str]],
        back: Callable[[list[str]], list[str]],
    ) -> None:
        super().__init__(label)
        self._links, self._forward, self._back = links, forward, back
        self._done = True

    def redo(self) -> None:
        if not self._done:
            self._links = self._forward(self._links)
        self._done = True

    def undo(self) -> None:
        self._links = self._back(self._links)
        self._done = False
