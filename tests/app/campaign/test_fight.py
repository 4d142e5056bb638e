"""Whole fights, with no window."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Request
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.fainting import wounded
from ls_sheet.rules.fight.aiming import AttackChances, attack_chances, best_skills
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.events import NewRound
from ls_sheet.rules.sheet.character import State
from tests.fighters import soldier, swordsman, write_bridge

CELIA, BRAN, FIRST, SECOND = "players/Célia.json", "players/Bran.json", "Garde 1.json", "Garde 2.json"


class Table:
    def __init__(self, workspace):
        workspace.roster.finish_loading()
        self.workspace, self.fight = workspace, workspace.fight
        self.undo = workspace.undo_stack.undo
        self.refusals = []
        workspace.refused.connect(self.refusals.append)

    def turn(self):
        return self.fight.encounter.round, self.fight.encounter.acting

    def pass_turns(self, count):
        return [self.fight.next_turn() or self.turn() for _ in range(count)]

    def roll(self, action, *links, faces=None, **given):
        request = Request(ACTIONS[action], tuple(self.workspace.characters.get_all(links)), given)
        return self.workspace.roller.roll([request], faces)[0].roll

    def sheet(self, link):
        return self.workspace.characters.sheet(link)

    def wounds(self, *links):
        return [self.sheet(link).difficulty.health.value for link in links]

    def wound(self, link, amount, join=""):
        self.workspace.characters.get(link).apply("Wound", lambda sheet: wounded(sheet, amount), join)

    def set_formula(self, formula):
        self.workspace.set_rules(replace(self.workspace.rules, initiative_formula=formula))

    def initiatives(self):
        return {each.link: self.fight.initiative(each) for each in self.fight.fighters()}


def at_the_bridge(opened, tmp_path):
    links = write_bridge(tmp_path / "pont")
    table = Table(opened(CampaignWorkspace, tmp_path / "pont"))
    table.fight.create("Le pont", links)
    return table


@pytest.fixture
def table(opened, tmp_path):
    return at_the_bridge(opened, tmp_path)


def test_a_fight_from_the_first_turn_to_a_restart(table, opened):
    assert table.pass_turns(1) == [(1, CELIA)]
    table.roll("attack", CELIA, FIRST, faces=[2, 7], weapon="Épée")
    table.workspace.blows.play_defaults()
    assert table.wounds(CELIA, FIRST) == [0, 7 * 3 // 2 - 2]
    assert table.pass_turns(3) == [(1, BRAN), (1, SECOND), (2, CELIA)]
    assert table.fight.head_counts(CELIA) == {"enemies": 1, "allies": 2}
    rounds = [each.round for each in table.workspace.journal.entries if isinstance(each, NewRound)]
    assert rounds == [2, 1]
    again = Table(opened(CampaignWorkspace, table.workspace.folder))
    assert [again.turn(), *again.pass_turns(1)] == [(2, CELIA), (2, BRAN)]


def test_chances_in_both_games():
    guard, kessa, rules = (
        swordsman("Garde", "npc", 1, 8, 2),
        soldier("Kessa", "player", 1, 10),
        default_rules(),
    )
    sword = attack_chances(guard, guard.items[0], guard, rules, {})
    # Ten on the die is needed: a critical (1) with 5 to 8, or a special (2) with 7 or 8.
    assert (sword.hit, sword.down) == pytest.approx((14 / 20, 1 / 20 * 4 / 8 + 1 / 20 * 2 / 8))
    judged = attack_chances(kessa, kessa.items[0], guard, rules, {})
    assert (judged.hit, judged.down) == pytest.approx((0.65, 0.65 * 6 / 36))
    aimed = attack_chances(kessa, kessa.items[0], guard, rules, {"target": 13})
    assert (aimed.hit, aimed.down) == pytest.approx((0.5, 0.5 * 6 / 36))
    assert attack_chances(kessa, kessa.items[0], replace(guard, hit_points=None), rules, {}) == AttackChances(
        judged.hit, None
    )


def test_best_skills_are_those_of_the_sheets_game():
    found = best_skills(swordsman("Garde", "npc", 15, 8), 4) + best_skills(soldier("Kessa", "npc", 9, 8), 4)
    assert [(each.name, each.score) for each in found] == [
        ("Épée", 14), ("Esquive", 12), ("Dague", 10), ("Initiative", 15), ("Tir", 3)
    ]  # fmt: skip


@pytest.mark.parametrize(("turns", "gone", "after"), [(2, FIRST, (1, BRAN)), (4, SECOND, (2, CELIA))])
@pytest.mark.parametrize("how", ["delete", "remove", "set aside"])
def test_the_turn_passes_on_in_the_step_that_takes_the_acting_one_away(table, how, turns, gone, after):
    before = table.pass_turns(turns)[-1]
    table.fight.give_state([BRAN], State("observed", 1))
    if how == "delete":
        table.workspace.delete_characters([gone])
    elif how == "remove":
        table.fight.remove([gone])
    else:
        table.fight.set_aside([gone], True)
    assert (table.turn(), bool(table.sheet(BRAN).states)) == (after, after[0] == 1)
    table.undo()
    assert (table.turn(), len(table.fight.fighters()), len(table.sheet(BRAN).states)) == (before, 4, 1)


def test_a_file_that_vanishes_on_its_turn_does_not_send_the_turn_to_the_top(table):
    table.pass_turns(2)
    table.workspace.files.delete([FIRST])
    assert table.pass_turns(1) == [(1, BRAN)]


def test_with_nobody_able_no_round_goes_by(table):
    table.fight.set_aside(table.fight.links, True)
    assert (table.pass_turns(1), table.refusals) == ([(1, "")], ["Nobody in this encounter can play."])


def test_a_state_for_everyone_is_one_step_and_expires_with_each_bearers_turns(table):
    def holders():
        return sum(bool(each.sheet.states) for each in table.fight.fighters())

    dark = State("custom", 2, -4, name="Obscurité")
    table.fight.give_state(table.fight.links, dark)
    table.undo()
    assert holders() == 0
    table.fight.give_state(table.fight.links, dark)
    table.fight.end_state([BRAN], State("custom", name="obscurite"))
    assert (table.pass_turns(8)[-1], holders()) == ((2, SECOND), 1)
    assert (table.pass_turns(1), holders()) == ([(3, CELIA)], 0)


def test_a_flight_takes_a_fighter_out_of_the_order(table):
    assert table.roll("fright", FIRST, faces=[99]).outcome == "flees"
    assert table.pass_turns(2) == [(1, CELIA), (1, BRAN)]
    assert table.fight.head_counts(SECOND) == {"enemies": 2, "allies": 1}


def test_a_typed_initiative_moves_its_line_in_one_step(table):
    table.fight.set_initiative(SECOND, 13)
    assert table.initiatives() == {CELIA: 15, SECOND: 13, FIRST: 12, BRAN: 11}
    assert table.fight.links == [CELIA, SECOND, FIRST, BRAN]
    table.undo()
    assert (table.fight.links[-1], table.initiatives()[SECOND]) == (SECOND, 9)


def test_initiative_is_rolled_by_the_house_rule(table):
    table.set_formula("1D100 + Vue")
    table.fight.set_aside([FIRST], True)
    table.fight.roll_initiative()
    rolled = {each.who: each.throws[0].total for each in table.workspace.journal.rolls}
    scores = table.initiatives()
    assert rolled == {"Célia": scores[CELIA], "Bran": scores[BRAN]} and scores[FIRST] > 11
    assert list(scores.values()) == [*sorted(filter(None, scores.values()), reverse=True), None]
    assert "Garde 2" in table.refusals[0] and "Vue" in table.refusals[0]


def test_players_with_real_dice_keep_their_initiative_to_type(table):
    table.set_formula("1D10")
    table.workspace.roller.set_real_dice(True)
    table.fight.roll_initiative()
    assert {link for link, score in table.initiatives().items() if score is None} == {CELIA, BRAN}


def test_real_dice_for_the_players_leave_the_npcs_to_the_program(table):
    table.workspace.roller.set_players_only(True)
    assert not table.roll("test", FIRST, faces=[], skill="Vue").typed
    with pytest.raises(FaceNeeded) as needed:
        table.roll("opposed", FIRST, BRAN, faces=[], skill="Vue", against="Vue")
    assert needed.value.who == "Bran"
    roll = table.roll("opposed", FIRST, BRAN, faces=[7], skill="Vue", against="Vue")
    assert (roll.throws[1].faces, roll.typed) == ([7], True)


def test_a_fighter_is_no_longer_outnumbered_once_enough_enemies_are_down(table):
    rats = table.workspace.files.add("", [swordsman(f"Rat {number}", "npc", 1, 1) for number in range(4)])
    (kessa,) = table.workspace.files.add("", [soldier("Kessa", "player", 20, 10)])
    table.fight.remove([CELIA, BRAN])
    table.fight.add([*rats, kessa])
    assert table.fight.is_outnumbered(kessa)
    table.wound(rats[0], 1)
    assert not table.fight.is_outnumbered(kessa)
