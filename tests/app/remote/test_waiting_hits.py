"""A player's hit arrives while the MJ has another total before him."""

import pytest

from ls_sheet.app.campaign.damage import Pending
from tests.stress.computers import NPC_PROTECTION


def hit(table, **given):
    """An ordinary success, with 6 on the damage die."""
    table.mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court", **given)
    table.sync()
    table.players[0].answer([9, 6])
    table.sync()


@pytest.mark.parametrize(
    ("before", "shown"),
    [
        (lambda mj: mj.workspace.damage.adjust(11), 11),
        (lambda mj: mj.workspace.damage.aim_at("Garde.json"), None),
        (lambda mj: mj.roll("attack", "Bran", "Maëlle", faces=[9, 5], weapon="Arc court"), 5),
    ],
    ids=["typed", "aiming", "his own blow"],
)
def test_it_waits_behind_what_the_mj_is_doing(table, mj, before, shown):
    before(mj)
    hit(table)
    damage = mj.workspace.damage
    assert (damage.pending.amount, damage.queued) == (shown, 1)
    damage.clear()
    assert (damage.pending.amount, damage.pending.target, damage.queued) == (
        6 - NPC_PROTECTION,
        "Garde.json",
        0,
    )


def test_it_takes_the_place_of_a_total_that_was_merely_rolled(table, mj):
    mj.roll("dice", "Garde", faces=[17], expr="1D20")
    hit(table)
    assert (mj.workspace.damage.pending.amount, mj.workspace.damage.queued) == (6 - NPC_PROTECTION, 0)


def test_a_damage_roll_is_not_tied_to_a_blow_at_someone_else(table, mj):
    mj.roll("attack", "Bran", "Maëlle", faces=[15], weapon="Arc court")
    mj.workspace.damage.aim_at("Garde.json")
    rolled = mj.roll("dice", "Bran", faces=[4], expr="1D6").roll
    assert mj.workspace.damage.pending == Pending(4, "Garde.json", (rolled,))


def test_it_meets_the_protection_that_the_mj_gave(table, mj):
    hit(table, protection=1)
    assert mj.workspace.damage.pending.amount == 5
