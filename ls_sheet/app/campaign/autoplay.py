"""NPCs who play their own turns, by the forecast's tactics."""

from typing import TYPE_CHECKING

from msgspec import Struct

from ls_sheet.app.documents.undo import Step
from ls_sheet.messages import UserError, problems_in
from ls_sheet.rules.fight.fighters import Fighter, skips_turn, standing_enemies
from ls_sheet.rules.fight.tactics import choose_attack, tactic_of
from ls_sheet.wording.language import say_error, tr

if TYPE_CHECKING:
    from ls_sheet.app.campaign.workspace import CampaignWorkspace


class Played(Struct, frozen=True):
    """What NPCs did by themselves: who had a turn, and everyone as they stood before and after."""

    step: Step | None
    players: list[Fighter]
    before: list[Fighter]
    after: list[Fighter]
    # The ids of the blows that still wait for a player's defence.
    waiting: set[str]


def npc_to_play(workspace: "CampaignWorkspace") -> Fighter | None:
    """Whoever has the turn, if that is an NPC who takes a side and has an enemy left."""
    encounter, fighters = workspace.fight.encounter, workspace.fight.fighters()
    acting = next((each for each in fighters if encounter and each.link == encounter.acting), None)
    if not acting or acting.sheet.kind != "npc":
        return None
    return acting if standing_enemies(acting, fighters) else None


def play_npcs(workspace: "CampaignWorkspace", *, in_a_row: bool) -> Played:
    """The acting NPC, and with `in_a_row` those of its side who follow, once each. It is one undo step."""
    fight, undo_stack = workspace.fight, workspace.undo_stack
    workspace.blows.play_defaults()
    before, players = fight.fighters(), dict[str, Fighter]()
    with undo_stack.step(tr("Let the NPCs play")):
        step, first = undo_stack.current, npc_to_play(workspace)
        while first and (acting := npc_to_play(workspace)) and acting.link not in players:
            if players and not (in_a_row and acting.participant.side == first.participant.side):
                break
            try:
                play_turn(workspace, acting)
            except UserError as error:
                workspace.refused.emit(say_error(error))
                break
            players[acting.link] = acting
    waiting = {each.id for each in workspace.blows.waiting}
    return Played(step, list(players.values()), before, fight.fighters(), waiting)


def play_turn(workspace: "CampaignWorkspace", acting: Fighter) -> None:
    """Attack with the program's dice, and pass the turn unless that ended the fight. Raises `UserError`.

    The round's last blow keeps the turn while a player is asked to defend.
    """
    fight, attacks, tactic = workspace.fight, workspace.attacks, tactic_of(acting.participant.side)
    if not (acting.absence or skips_turn(acting.sheet) or attacks.has_attacked):
        with problems_in(acting.sheet.name):
            source = workspace.roller.source(None)
            if chosen := choose_attack(acting, fight.fighters(), tactic, workspace.rules, source):
                rolls = attacks.attack(acting.link, chosen.target.link, chosen.given, at_once=True)
                if attacks.hold_round(rolls[-1]):
                    return
    if standing_enemies(acting, fight.fighters()):
        fight.next_turn()
