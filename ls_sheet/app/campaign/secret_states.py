"""States that players must not read. An NPC's is marked as secret, and a player's goes to the MJ's notes."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject

from ls_sheet.app.campaign.documents import CampaignDocuments
from ls_sheet.app.documents.document import Document, SheetDocument
from ls_sheet.app.rolling.roller import Roller
from ls_sheet.rules.actions.movement import as_own_states
from ls_sheet.rules.campaign.campaign import Campaign, with_note
from ls_sheet.rules.secrets import acts_unnamed, is_veiled, with_secret_states, with_secrets_veiled
from ls_sheet.rules.sheet.character import Character, State
from ls_sheet.rules.sheet.states import state_key
from ls_sheet.wording.language import labelled, tr
from ls_sheet.wording.states import state_label


class SecretStates(QObject):
    """Hides the states that are given under the Secret switch."""

    def __init__(self, campaign: Document[Campaign], characters: CampaignDocuments, roller: Roller) -> None:
        super().__init__(campaign)
        self._campaign, self._characters, self._roller = campaign, characters, roller
        characters.edited.connect(self._hide_new_states)
        characters.veiled.connect(self._keep_in_notes)

    def _hide_new_states(self, document: SheetDocument, before: Character, after: Character) -> None:
        if not self._roller.secrecy.rolling:
            return
        known = {state_key(each) for each in before.states if not each.secret}
        new = [
            each for each in after.states if not (each.secret or is_veiled(each) or state_key(each) in known)
        ]
        if not new:
            return
        step = document.undo_stack.current
        assert step
        hide = partial(with_secret_states, keys=set(map(state_key, new)), secret=True)
        if not self._characters.is_players(document):
            document.edit(step.label, hide)
            return
        values = {each.kind: as_own_states(after, each, self._roller.rules) for each in new}
        own = [replace(each, secret=True) for found in values.values() for each in found]
        document.edit(
            step.label, lambda sheet: with_secrets_veiled(replace(sheet, states=(*hide(sheet).states, *own)))
        )
        self._campaign.edit(step.label, partial(_noted, link=self._characters.link(document), states=new))
        if idle := [state_label(each) for each in new if not (acts_unnamed(each) or values[each.kind])]:
            document.refused.emit(
                tr("“{state}” changes no roll or turn, so it is only in your notes.", state=idle[0])
            )

    def _keep_in_notes(self, link: str, states: Iterable[State]) -> None:
        self._campaign.edit_without_undo(partial(_noted, link=link, states=states))


def _noted(campaign: Campaign, link: str, states: Iterable[State]) -> Campaign:
    lines = campaign.note(link).splitlines()
    told = (labelled(tr("Secret state"), state_label(each)) for each in states)
    return with_note(campaign, link, "\n".join((*lines, *(line for line in told if line not in lines))))
