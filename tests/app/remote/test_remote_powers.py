"""A power that is used on a player's computer, and lands on the MJ's."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.rolling.powers import use_item
from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet.character import SavedRoll
from ls_sheet.rules.sheet.gear import Counter, Item
from tests.stress.computers import NPC_PROTECTION


@pytest.mark.parametrize(("harm", "wounds"), [("pv -2d6", 11), ("coup 2d6", max(0, 11 - NPC_PROTECTION))])
def test_she_pays_her_last_mana_once_and_the_effect_lands_on_her_target(table, mj, lea, harm, wounds):
    power = SavedRoll("Foudre", cost="mana -3", effect=f"{harm}, +Ébloui -2", aimed=True)
    with mj:
        mj.sheet("Maëlle").edit(
            "", lambda sheet: replace(sheet, counters=(Counter("Mana", 3),), saved_rolls=(power,))
        )
        mj.workspace.fight.create("Le pont", ["Garde.json", "players/Maëlle.json"])
        mj.workspace.fight.next_turn()
    table.sync()
    with lea:
        lea.seat.set_aim(lea.document, "Garde")
    lea.roll("power", power="Foudre", faces=[5, 6])
    table.sync()
    with mj:
        guard, mage = mj.sheet("Garde").value, mj.sheet("Maëlle").value
    assert (guard.difficulty.health.value, [each.name for each in guard.states]) == (wounds, ["Ébloui"])
    assert (mage.counters[0].value, mage.states) == (0, ())


@pytest.mark.parametrize(("effect", "faces", "wounds"), [("pv +1d6, +Béni +2", [4], 3), ("+Béni +2", [], 7)])
def test_her_power_lands_on_a_table_mate_until_she_withdraws_it(table, mj, lea, paul, effect, faces, wounds):
    def bran():
        table.sync()
        sheet = paul.document.value
        return sheet.difficulty.health.value, [each.name for each in sheet.states]

    with mj:
        mj.sheet("Maëlle").edit(
            "", lambda sheet: replace(sheet, saved_rolls=(SavedRoll("Soin", effect=effect),))
        )
        mj.wound("Bran", 7)
    table.sync()
    refusals = []
    with lea:
        assert lea.seat.company() == ["Bran"]
        request = Request(ACTIONS["power"], (lea.document,), {"power": "Soin", "on": "other"}, mate="Bran")
        (made,) = lea.workspace.roller.roll([request], faces)
    assert (bran(), lea.document.value.states) == ((wounds, ["Béni"]), ())
    with lea:
        lea.workspace.chronicle.refused.connect(refusals.append)
        lea.workspace.chronicle.set_withdrawn([made.roll.id], True)
    assert (bran(), refusals) == ((7, []), [])


def test_her_potion_is_spent_once_and_its_dice_heal_a_table_mate(table, mj, lea, paul):
    with mj:
        mj.sheet("Maëlle").edit(
            "", lambda sheet: replace(sheet, items=(Item("Potion", quantity=2, effect="pv +1d6"),))
        )
        mj.wound("Bran", 7)
    table.sync()
    with lea:
        use_item(lea.workspace.roller, lea.document, lea.document.value.items[0].id, "Bran", [4])
    table.sync()
    assert (lea.document.value.items[0].quantity, paul.document.value.difficulty.health.value) == (1, 3)
