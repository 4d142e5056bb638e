"""The queue of blows and the fainting tests, with no window."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.journal_writer import NEWEST
from ls_sheet.app.rolling.roller import Request
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.fainting import wounded
from ls_sheet.rules.journal.blow_lines import without_parts_of_blows
from ls_sheet.rules.journal.events import Narration, NewRound
from ls_sheet.rules.sheet.states import has_state, state_of, state_value
from ls_sheet.wording.rolls import verdict
from ls_sheet.wording.throws import working
from tests.app.campaign.test_fight import Table
from tests.fighters import write_sides
from tests.rules.fight.test_blows import LEGENDS

HER, FOE, OTHER = "players/Guenièvre.json", "Spadassin 1.json", "Spadassin 2.json"
VEGA, PROWLER = "players/Véga.json", "Rôdeur.json"


class Duel(Table):
    @property
    def blows(self):
        return self.workspace.blows

    def hit(self, attacker=FOE, damage=6):
        """A plain success of 1D6+2, of which her armour takes 3."""
        return self.roll("attack", attacker, HER, faces=[10, damage], weapon="Rapière")

    def lines(self):
        shown = without_parts_of_blows(self.workspace.journal.entries)
        return [each for each in shown if not each.withdrawn and not isinstance(each, NewRound)]

    def faints(self):
        return [
            each for each in self.workspace.journal.rolls if each.action == "faint" and not each.withdrawn
        ]


def fight(opened, folder, party, foes):
    links = write_sides(folder, party, foes)
    table = Duel(opened(CampaignWorkspace, folder))
    table.fight.create("Le gué", links)
    table.fight.next_turn()
    table.workspace.roller.reseed(1)
    return table


@pytest.fixture
def table(opened, tmp_path):
    foes = dict.fromkeys(("Spadassin 1", "Spadassin 2"), "spadassin")
    return fight(opened, tmp_path / "gué", {"Guenièvre": "guenievre"}, foes)


@pytest.fixture
def hold(opened, tmp_path):
    return fight(opened, tmp_path / "soute", {"Véga": "vega"}, {"Rôdeur": "rodeur"})


def test_a_blow_waits_for_its_defence_then_is_one_line_and_one_step(table):
    roll = table.hit(damage=6)
    pending = table.blows.pending(roll)
    assert {each.key: round(pending.chances_of(each)[0], 2) for each in pending.defences} == {
        "Écu": 0.65, "Esquive": 0.4, "Épée large": 0.75
    }  # fmt: skip
    assert (pending.blow.defence.key, verdict(roll)) == ("Écu", "Success, 5 damage to come")
    table.blows.defend(roll.id, "Épée large", [12])
    assert list(map(verdict, table.lines())) == ["Success, 1 damage"]
    assert (table.wounds(HER), state_of(table.sheet(HER), "defended").value) == ([1], -3)
    table.undo()
    assert (table.wounds(HER), table.sheet(HER).states, table.lines(), table.blows.waiting) == (
        [0],
        (),
        [],
        [],
    )
    table.workspace.undo_stack.redo()
    assert (table.wounds(HER), len(table.lines()), table.blows.waiting) == ([1], 1, [])


@pytest.mark.parametrize("go_on", [lambda table: table.hit(OTHER), lambda table: table.fight.next_turn()])
def test_playing_on_takes_the_default_and_loses_no_blow(table, go_on):
    roll = table.hit()
    go_on(table)
    settled = table.blows.latest(roll)
    assert (settled.waits, settled.defence.goal, table.wounds(HER)) == ("", 13, [settled.damage.total])


def test_the_queue_and_a_fighters_habit_outlive_a_restart(table, opened):
    roll = table.roll("attack", HER, OTHER, faces=[10, 5], weapon="Épée large")
    table.workspace.flush()
    again = Duel(opened(CampaignWorkspace, table.workspace.folder))
    assert [each.id for each in again.blows.waiting] == [roll.id]
    assert again.workspace.attacks.usual(HER).target.link == OTHER
    again.blows.defend(roll.id, "")
    assert again.wounds(OTHER) == [6]


def test_the_attacker_chooses_before_the_defence_and_never_after(table):
    roll = table.roll("attack", FOE, HER, faces=[1, 5, 6], weapon="Rapière")
    assert (roll.waits, table.blows.pending(roll).effects) == ("effect", {"multiplier": 13, "gap": 8})
    table.blows.choose_effect(roll.id, "gap")
    table.blows.defend(roll.id, "Écu", [19])
    table.blows.choose_effect(roll.id, "multiplier")
    assert table.wounds(HER) == [8]


def test_a_legendary_blow_may_lower_the_defence(table):
    table.workspace.set_rules(LEGENDS)
    roll = table.roll("attack", HER, FOE, faces=[1, 4, 5], weapon="Épée large")
    assert list(table.blows.pending(roll).effects) == ["multiplier", "gap", "feint"]
    table.blows.choose_effect(roll.id, "feint")
    table.blows.defend(roll.id, "Esquive", [9])
    assert (table.blows.last.defence.goal, table.wounds(FOE)) == (9 - 15, [6])


def test_the_mj_adjusts_and_overrules_and_the_line_says_what_was_dealt(table):
    table.blows.adjust(table.hit(), 2)
    table.blows.adjust(table.blows.last, 7)
    assert (table.wounds(HER), list(map(verdict, table.lines()))) == ([7], ["Success, 7 damage"])
    assert working(table.blows.last)[-1].endswith("MJ\u00a0(2) = 7")
    table.undo()
    assert (table.wounds(HER), table.blows.last.damage.total) == ([2], 2)
    table.blows.overrule(table.blows.last, False)
    assert (table.wounds(HER), verdict(table.blows.last)) == ([0], "Failure")
    table.blows.overrule(table.blows.last, True, [4])
    assert table.wounds(HER) == [3]
    table.workspace.chronicle.set_withdrawn([table.blows.last.id], True)
    assert (table.wounds(HER), table.blows.last) == ([0], None)


def test_each_defence_of_a_volley_hinders_the_next(table):
    casts = (tuple(table.workspace.characters.get_all([each, HER])) for each in (FOE, OTHER))
    requests = [Request(ACTIONS["attack"], cast, {"weapon": "Rapière"}) for cast in casts]
    made = table.workspace.roller.roll(requests, [10, 6, 10, 6])
    table.blows.play_defaults()
    assert [table.blows.latest(each.roll).defence.goal for each in made] == [13, 10]


def test_real_dice_are_never_rolled_by_default(table):
    table.workspace.roller.set_real_dice(True)
    roll = table.hit()
    table.fight.next_turn()
    with pytest.raises(FaceNeeded):
        table.blows.play_default(roll.id, [])
    table.blows.play_default(roll.id, [19])
    assert table.wounds(HER) == [5]


def test_a_blow_is_finished_though_its_weapon_is_gone(table):
    roll = table.hit()
    table.workspace.characters.get(FOE).edit("Drop", lambda sheet: replace(sheet, items=()))
    table.blows.defend(roll.id, "Épée large", [12])
    assert table.wounds(HER) == [1]


def test_a_rehearsal_wounds_nobody(table):
    table.workspace.secrecy.set_preparing(True)
    roll = table.roll("attack", FOE, HER, faces=[10, 6, 19], weapon="Rapière")
    assert (roll.damage.total, table.wounds(HER), table.blows.waiting) == (5, [0], [])


def test_a_wound_is_as_secret_as_its_blow_whatever_the_switch_says_by_then(table):
    for is_secret in (True, False):
        table.workspace.secrecy.set_rolling(is_secret)
        roll = table.hit()
        table.workspace.secrecy.set_rolling(not is_secret)
        table.blows.defend(roll.id, "")
        assert [each.secret for each in table.workspace.journal.entries[:2]] == [is_secret] * 2


def test_in_autres_actions_the_defence_decides_the_hit(hold):
    roll = hold.roll("attack", PROWLER, VEGA, faces=[10], weapon="Griffes")
    assert (roll.waits, roll.damage) == ("defence", None)
    hold.blows.defend(roll.id, "Esquive", [10, 4])
    assert (verdict(hold.blows.last), hold.wounds(VEGA)) == ("Success, 5 damage", [5])
    hold.blows.defend(hold.roll("attack", PROWLER, VEGA, faces=[10], weapon="Griffes").id, "Esquive", [11])
    assert (verdict(hold.blows.last), hold.wounds(VEGA)) == ("Failure", [5])


def test_the_usual_attack_passes_the_turn_in_one_step(table):
    usual = table.workspace.attacks.usual(FOE)
    table.workspace.attacks.take_turn(FOE, usual.target.link, usual.given)
    table.blows.play_defaults()
    assert (table.turn(), len(table.lines())) == ((1, OTHER), 1)
    table.undo()
    assert (table.turn(), table.lines(), table.wounds(HER)) == ((1, FOE), [], [0])


def test_the_last_blow_of_a_round_is_defended_in_that_round(table):
    table.pass_turns(2)
    table.workspace.attacks.take_turn(HER, FOE, {"weapon": "Épée large"}, [10, 5])
    assert (table.turn(), len(table.blows.waiting)) == ((1, HER), 1)
    assert (table.pass_turns(1), table.blows.waiting) == ([(2, FOE)], [])


def test_whoever_the_blow_before_fells_does_not_attack(table):
    table.wound(OTHER, 8)
    table.roll("attack", HER, OTHER, faces=[10, 8], weapon="Épée large", defence="")
    assert table.workspace.attacks.take_turn(OTHER, HER, {"weapon": "Rapière"}) == []
    assert table.blows.last.effect == "down"


def test_the_moral_test_of_someone_outnumbered_comes_with_the_attack(opened, tmp_path):
    table = fight(opened, tmp_path / "nid", {"Véga": "vega"}, {f"Drone {n}": "drone" for n in range(6)})
    attack = table.workspace.attacks.attack
    made = [attack(VEGA, "Drone 0.json", {"weapon": "Carabine"}, faces) for faces in ([99], [1], [2])]
    assert [[each.action for each in rolls] for rolls in made] == [["outnumbered"]] * 2 + [["attack"]]


def test_a_blow_that_calls_for_a_faint_takes_it_back_too(table):
    table.wound(HER, 13)
    table.blows.defend((roll := table.hit()).id, "")
    table.blows.adjust(table.blows.last, 6)
    assert [each.own.goal for each in table.faints()] == [4]
    table.workspace.chronicle.set_withdrawn([roll.id], True)
    assert (table.faints(), has_state(table.sheet(HER), "unconscious")) == ([], False)


def test_any_wound_calls_for_one_test_in_its_own_step(table):
    table.wound(HER, 21)
    assert [each.outcome for each in table.faints()] == ["unconscious"]
    table.undo()
    assert (table.faints(), table.wounds(HER), table.sheet(HER).states) == ([], [0], ())


def test_clicks_on_a_stepper_are_one_wound(table):
    for amount in (16, 1, 1):
        table.wound(HER, amount, "health")
    table.workspace.faints.roll_due()
    assert [each.own.goal for each in table.faints()] == [4]


def test_going_back_to_a_wounded_version_is_no_wound(table):
    table.workspace.characters.get(HER).restore(wounded(table.sheet(HER), 20))
    assert (table.wounds(HER), table.faints()) == ([20], [])


def test_with_real_dice_the_test_waits_for_its_face_until_the_wound_is_undone(table):
    table.workspace.roller.set_real_dice(True)
    faints = table.workspace.faints
    table.wound(HER, 18)
    table.undo()
    assert faints.due == []
    table.wound(HER, 18)
    faints.roll(*faints.due, [9])
    assert (faints.due, has_state(table.sheet(HER), "unconscious")) == ([], True)


def test_a_total_with_no_target_goes_to_several(table):
    roll = table.roll("dice", faces=[2, 3], expr="2D6")
    table.workspace.attacks.deal_total(roll, 5, [HER, FOE], through_armour=False)
    assert table.wounds(HER, FOE, OTHER) == [2, 4, 0]


def test_a_test_that_waits_for_a_real_die_outlives_a_restart_until_it_is_rolled(table, opened):
    def restarted(table):
        table.workspace.flush()
        return Duel(opened(CampaignWorkspace, table.workspace.folder))

    table.workspace.roller.set_real_dice(True)
    table.wound(HER, 18)
    again = restarted(table)
    again.workspace.faints.roll(*again.workspace.faints.due, [2])
    assert (len(again.faints()), has_state(again.sheet(HER), "unconscious")) == (1, False)
    assert restarted(again).workspace.faints.due == []


def test_withdrawing_a_blow_takes_back_its_own_share_of_the_rounds_penalty(table):
    def penalty_after(roll, withdrawn):
        table.workspace.chronicle.set_withdrawn([roll.id], withdrawn)
        return state_value(table.sheet(HER), "defended")

    def defended():
        table.blows.defend((roll := table.hit()).id, "Écu", [19])
        return roll

    first, second = defended(), defended()
    assert [penalty_after(first, True), penalty_after(second, True), penalty_after(first, False)] == [
        -3,
        0,
        -3,
    ]
    for _ in range(3):
        table.fight.next_turn()
    defended()
    assert penalty_after(first, True) == -3


def test_undoing_a_late_defence_puts_the_blow_back_in_the_queue(table):
    roll = table.hit()
    table.wound(OTHER, 1)
    table.blows.defend(roll.id, "Écu", [19])
    table.undo()
    assert (table.wounds(HER), table.sheet(HER).states, table.blows.waiting) == ([0], (), [roll])
    table.blows.defend(roll.id, "Épée large", [12])
    assert table.wounds(HER) == [1]
    for _ in range(3):
        table.undo()
    assert (table.wounds(HER), table.lines(), table.blows.waiting) == ([0], [], [])


def test_an_old_blow_is_read_back_from_the_file_only_when_it_is_amended(table, monkeypatch):
    roll, journal = table.hit(), table.workspace.journal
    journal.add(Narration(text=str(number)) for number in range(NEWEST))
    with monkeypatch.context() as patch:
        patch.setattr(journal, "find", lambda ids: pytest.fail("The file was read."))
        journal.add([Narration(text="Later")])
    assert [each.id for each in table.blows.waiting] == [roll.id]
    table.blows.defend(roll.id, "")
    assert (table.blows.waiting, table.blows.last.id, table.blows.last.waits) == ([], roll.id, "")
    journal.set_withdrawn([roll.id], True)
    assert table.blows.last is None
