"""The button that lets NPCs play by themselves, and what came of it."""

from PySide6.QtWidgets import QFrame

from ls_sheet.app.campaign.autoplay import Played, npc_to_play, play_npcs
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.rules.fight.fighters import ABSENCES
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import GAP, announce, button, label, row
from ls_sheet.ui.widgets.elided import ElidedButton
from ls_sheet.wording.language import first_few, say, tr, trn
from ls_sheet.wording.numbers import signed

_WOUNDED_SHOWN = 8


def _played_text(played: Played) -> str:
    """Who played, and the hit points that it cost. The journal has each blow."""
    before, wounded = {each.link: each for each in played.before}, []
    for each in (each for each in played.after if each.link in before):
        was = before[each.link]
        if lost := each.sheet.difficulty.health.value - was.sheet.difficulty.health.value:
            fall = f" ({say(ABSENCES[each.absence]).lower()})" if each.absence and not was.absence else ""
            wounded.append(f"{shorten(each.sheet.name, 24)}\u00a0{signed(-lost)}{fall}")
    parts = list(first_few(wounded, _WOUNDED_SHOWN))
    if count := len(played.waiting):
        parts.append(trn("{count} blow awaits a defence", "{count} blows await a defence", count))
    result = ", ".join(parts) or tr("nobody is wounded")
    if len(played.players) == 1:
        return tr("{name} has played: {result}.", name=shorten(played.players[0].sheet.name), result=result)
    count = len(played.players)
    return trn(
        "{count} NPC has played: {result}.", "{count} NPCs have played: {result}.", count, result=result
    )


class NpcReport(QFrame):
    """What the NPCs did, while that is the step to undo and is still true. Its owner places their `button`."""

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._played: Played | None = None
        self.button = button(tr("NPCs play"), self.play, icon_name="swords", kind=ElidedButton)
        tip = tr("This NPC and its allies who follow attack by the forecast's tactics.")
        self.button.setToolTip(f"{tip} (Ctrl+F8)")
        self.text = label(wrap=True)
        self.undo_button = button(tr("Undo"), workspace.undo_stack.undo, "flat", "undo-2")
        self.setProperty("role", "notice")
        self.setLayout(row(self.text, self.undo_button, grow=self.text, margin=GAP))
        self.hide()
        for signal in (workspace.undo_stack.changed, workspace.blows.changed, workspace.secrecy.mask_changed):
            signal.connect(self._follow_steps)

    def play(self, *, in_a_row: bool = True) -> None:
        if not npc_to_play(self._workspace):
            self._workspace.refused.emit(tr("It is not the turn of an NPC who has an enemy to attack."))
        elif (played := play_npcs(self._workspace, in_a_row=in_a_row)).players:
            self._played = played
            self.text.setText(_played_text(played))
            self._follow_steps()
            if self.isVisible():
                announce(self, self.text.text())

    def _follow_steps(self) -> None:
        played, workspace = self._played, self._workspace
        self.setVisible(
            played is not None
            and played.step is workspace.undo_stack.next_undo()
            and played.waiting <= {each.id for each in workspace.blows.waiting}
            and not workspace.secrecy.masked
        )
