"""The journal's entry for the end of a fight. It is made from the `PublicView`, so it holds no secret."""

from collections.abc import Sequence

from ls_sheet.rules.campaign.public_view import PublicFighter, PublicView
from ls_sheet.rules.fight.encounters import Side
from ls_sheet.rules.journal.events import FightEnded


def fight_ending(view: PublicView, sides: Sequence[Side]) -> FightEnded:
    """`sides` are those of the view's fighters. A side wins when it alone has someone left to fight."""

    def has(fighter: PublicFighter, kind: str) -> bool:
        return any(state.kind == kind for state in fighter.states)

    fallen = [each for each in view.fighters if each.health == "down" or has(each, "unconscious")]
    fled = [each for each in view.fighters if has(each, "fleeing") and each not in fallen]
    involved = [each for each, side in zip(view.fighters, sides, strict=True) if side != "neutral"]
    foes = [each.name for each in involved if not each.ally]
    left = {each.ally for each in involved if each not in (*fallen, *fled)}
    is_decided = len(left) == 1 and 0 < len(foes) < len(involved)
    return FightEnded(
        round=view.round,
        outcome=("win" if True in left else "loss") if is_decided else "",
        foes=tuple(foes),
        fallen=tuple(each.name for each in fallen),
        fled=tuple(each.name for each in fled),
    )
