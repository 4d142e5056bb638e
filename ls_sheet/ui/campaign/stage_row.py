"""The NPCs who are on stage outside a fight, as a row of chips."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import button, icon_button, label
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.wording.language import tr

_MOST_CHIPS = 12


class StageRow(Flow):
    # The link of the NPC whose chip was clicked.
    chosen = Signal(str)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__(gap=4, centred=True)
        self._workspace = workspace
        self._shown: list[tuple[str, str]] | None = None
        for signal in (workspace.fight.changed, workspace.journal.added):
            signal.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        stage, rows = self._workspace.stage, self._workspace.roster.rows
        links = sorted(stage.npcs(stage.links), key=lambda link: rows[link].order)
        # Under the mask the players may be looking.
        masked = self._workspace.secrecy.masked
        shown = [(link, (masked and rows[link].public_name) or rows[link].name) for link in links]
        if shown == self._shown:
            return
        self._shown = shown
        chips = (
            button(shorten(name, 24), partial(self.chosen.emit, link), "chip")
            for link, name in shown[:_MOST_CHIPS]
        )
        more = [label(f"+{len(shown) - _MOST_CHIPS}", "muted")] if len(shown) > _MOST_CHIPS else []
        if shown:
            clear = icon_button("x", tr("Take everyone off stage"), partial(stage.set_shown, links, False))
            self.set_widgets([label(tr("On stage"), "strong"), *chips, *more, clear])
        else:
            self.set_widgets(
                [label(tr("No NPC is on stage. Click a name, then tick “On stage”."), "caption")]
            )
