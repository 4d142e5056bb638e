import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import State
from ls_sheet.ui.widgets.theme import em
from tests.fighters import write_ambush, write_sides
from tests.ui.settling import settle


def begin(empty, links):
    mj = empty.start(empty.folder)
    mj.workspace.fight.create("Le gué", links)
    mj.command("Next turn")
    mj.fight, mj.npcs = mj.workspace.fight, mj.window.encounter.npcs
    return mj


@pytest.fixture
def mj(empty):
    """The seven Spadassins play first."""
    return begin(empty, write_ambush(empty.folder))


def attackers(mj):
    rolls = reversed(mj.workspace.journal.rolls)
    return [each.who for each in rolls if each.action == "attack" and not each.withdrawn]


def test_one_click_plays_the_foes_in_a_row_says_what_they_did_and_is_undone_whole(mj):
    before = mj.fight.fighters()
    mj.user.click(mj.npcs.button)
    assert attackers(mj) == [f"Spadassin {number}" for number in range(1, 8)]
    assert mj.fight.encounter.acting == "players/Guenièvre.json" and not mj.npcs.button.isEnabled()
    wounds = {each.sheet.name: each.sheet.difficulty.health.value for each in mj.fight.fighters()}
    told = [f"{name}\u00a0−{lost}" for name, lost in wounds.items() if lost]
    assert told and mj.npcs.text.text() == f"7 NPCs have played: {', '.join(told)}."
    mj.workspace.secrecy.set_masked(True)
    assert not mj.npcs.isVisible()
    mj.workspace.secrecy.set_masked(False)
    mj.user.click(mj.npcs.undo_button)
    assert [(each.participant, each.figures, each.sheet.states) for each in mj.fight.fighters()] == [
        (each.participant, each.figures, each.sheet.states) for each in before
    ]
    assert not attackers(mj) and not mj.npcs.isVisible()


def test_once_a_side_has_fallen_the_main_button_ends_the_fight(mj):
    panel, foes = mj.window.encounter, [each.link for each in mj.fight.fighters() if each.sheet.kind == "npc"]
    mj.fight.set_aside(foes[:1], True)
    mj.fight.give_state(foes[1:], State(kind="unconscious"))
    assert panel.next_button.text() == "Next turn"
    mj.fight.remove(foes[:1])
    assert panel.next_button.text() == "End the fight"
    mj.user.click(panel.next_button)
    assert mj.fight.encounter is None and mj.workspace.journal.entries[0].outcome == "win"


def test_whoever_has_the_turn_stays_in_view_above_the_report_and_the_forecast(mj):
    panel = mj.window.encounter
    # Low enough for the list to scroll, whatever the system's font.
    mj.window.resize(mj.window.width(), 36 * em())
    mj.user.click(mj.npcs.button)
    mj.user.click(panel.forecast.summary)
    settle()
    table = panel.table
    line = table.visualRect(table.lines.index(table.lines.links.index(table.lines.acting), 0))
    assert table.verticalScrollBar().value() and table.viewport().rect().contains(line)


def test_one_npc_can_play_alone_and_a_row_stops_at_another_side(mj):
    mj.command("Let this NPC play")
    assert attackers(mj) == ["Spadassin 1"] and mj.npcs.text.text().startswith("Spadassin 1 has played")
    mj.fight.set_side(["Spadassin 4.json"], "party")
    mj.command("Let the NPCs play")
    assert (len(attackers(mj)), mj.fight.encounter.acting) == (3, "Spadassin 4.json")


def test_a_row_stops_with_the_last_enemy(mj):
    party = mj.fight.links[7:]
    mj.fight.remove(party[1:])
    mj.workspace.characters.edit_each(
        "", party, lambda sheet: replace(sheet, hit_points=1, items=(), defence="")
    )
    mj.user.click(mj.npcs.button)
    assert mj.fight.fighters()[-1].absence == "down" and len(attackers(mj)) < 7
    assert mj.fight.encounter.round == 1 and not mj.npcs.button.isEnabled()


def test_with_real_dice_a_button_asks_for_the_terror_tests(empty):
    links = write_sides(empty.folder, {"Véga": "vega"}, {"Rôdeur": "rodeur"})
    mj = begin(empty, links)
    button = mj.window.encounter.terror_button
    assert not button.isVisible()
    mj.workspace.roller.set_real_dice(True)
    for _ in links:
        mj.command("Next turn")
    mj.answer(lambda: mj.user.click(button), "99")
    assert [each.kind for each in mj.workspace.characters.sheet(links[0]).states] == ["no_attack"]
    assert not button.isVisible()
