"""Powers, potions and rests at an MJ's table, with no window."""

import pytest
from msgspec.structs import replace

from ls_sheet.app import quick_line
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.moves import make_moves
from ls_sheet.app.rolling.roller import Request
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import Rest
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.recap import story
from ls_sheet.rules.sheet.character import SavedRoll, Skill
from ls_sheet.rules.sheet.edits import with_criterion, with_entry_changed
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters
from ls_sheet.storage.journal.index import JournalIndex
from ls_sheet.wording.entries import entry_words
from ls_sheet.wording.language import say_error
from tests.fighters import swordsman, write_bridge

MAGIC = {"action": "test", "inputs": {"skill": "Magie"}}
POWERS = (
    SavedRoll("Soin", **MAGIC, cost="mana -3", effect="pv +1d6+1"),
    SavedRoll("Trait de feu", **MAGIC, cost="mana -2", effect="coup 2d6, +Brûlé -1 2 tours", aimed=True),
    SavedRoll("Flétrir", cost="mana -1, -1 Sel", effect="pv -1d4", aimed=True),
    SavedRoll("Sommeil", **MAGIC, cost="mana -1", effect="+Évanoui", aimed=True),
    SavedRoll("Vision nocturne"),
    SavedRoll(
        "Coup puissant", action="attack", inputs={"weapon": "Épée"}, cost="fatigue +2", effect="+À terre"
    ),
)


class Table:
    def __init__(self, workspace):
        workspace.roster.finish_loading()
        self.workspace = workspace
        links = ("players/Ysolde.json", "players/Bran.json", "Garde 1.json", "Garde 2.json")
        self.mage, self.bran, self.guard, self.other = workspace.characters.get_all(links)
        workspace.stage.set_shown(links[2:], True)

    def use(self, power, *targets, faces=None, caster=None, **given):
        request = Request(ACTIONS["power"], (caster or self.mage, *targets), {"power": power, **given})
        return self.workspace.roller.roll([request], faces)[0].roll

    def type(self, text, faces=None):
        meaning = quick_line.meanings(self.workspace, text, self.mage, [])[0]
        meaning.perform(faces)
        return meaning.label

    @property
    def mana(self):
        return self.mage.value.counters[0].value

    @property
    def lines(self):
        return [each for each in self.workspace.journal.entries if not each.withdrawn]


def wounds(document):
    return document.value.difficulty.health.value


def states(document):
    return [each.name or each.kind for each in document.value.states]


@pytest.fixture
def table(opened, tmp_path):
    write_bridge(tmp_path / "pont")
    base = swordsman("Ysolde", "player", 10, 30)
    mage = replace(
        base,
        skills=(*base.skills, Skill("Magie", 14)),
        counters=(Counter("Mana", 5, 12, refills=True), Counter("Chance", 1, 3)),
        items=(*base.items, Item("Sel", 1), Item("Potion de soin", 2, effect="pv +1d6+2")),
        saved_rolls=POWERS,
    )
    add_characters(tmp_path / "pont", [with_criterion(mage, "health", value=20)], PLAYERS)
    return Table(opened(CampaignWorkspace, tmp_path / "pont"))


@pytest.mark.parametrize(("faces", "healed"), [([9, 4], 5), ([2, 4], 7), ([1, 2, 4], 10), ([15], 0)])
def test_the_cost_is_always_paid_and_the_effect_follows_the_outcome_in_one_undo_step(table, faces, healed):
    table.use("Soin", faces=faces)
    assert (table.mana, wounds(table.mage)) == (2, 20 - healed)
    table.workspace.undo_stack.undo()
    assert (table.mana, wounds(table.mage), table.lines) == (5, 20, [])


def test_withdrawing_the_roll_gives_the_cost_back_and_ends_the_state(table):
    roll = table.use("Sommeil", table.guard, table.other, faces=[9])
    assert (table.mana, states(table.guard), states(table.other)) == (4, ["unconscious"], ["unconscious"])
    table.workspace.chronicle.set_withdrawn([roll.id], True)
    assert (table.mana, states(table.guard), states(table.other), table.lines) == (5, [], [], [])


@pytest.mark.parametrize("power", ["Sommeil", "Trait de feu"])
def test_an_aimed_power_with_no_target_never_lands_on_its_user(table, power):
    table.use(power, faces=[9, 3, 3][: 1 if power == "Sommeil" else 3])
    assert (states(table.mage), wounds(table.mage)) == ([], 20) and table.mana < 5


def test_a_blow_meets_the_armour_and_brings_the_rest_of_its_effect_once_it_is_settled(table):
    roll = table.use("Trait de feu", table.guard, faces=[9, 3, 4])
    assert ([each.id for each in table.workspace.blows.waiting], states(table.guard)) == ([roll.id], [])
    table.workspace.blows.defend(roll.id, "")
    assert (table.mana, wounds(table.guard), states(table.guard)) == (3, 5, ["Brûlé"])
    table.workspace.undo_stack.undo()
    assert (table.mana, wounds(table.guard), states(table.guard)) == (5, 0, [])


def test_a_dodged_blow_brings_nothing(table):
    roll = table.use("Trait de feu", table.guard, faces=[9, 3, 4])
    table.workspace.blows.defend(roll.id, "Esquive", [5])
    assert wounds(table.guard) == 0 and "Brûlé" not in states(table.guard)


def test_a_wound_passes_the_armour_and_spends_an_item(table):
    table.use("Flétrir", table.guard, faces=[3])
    assert (wounds(table.guard), table.mage.value.items[3].quantity) == (3, 0)


def test_a_blow_on_several_targets_is_paid_once_and_meets_each_armour(table):
    table.use("Trait de feu", table.guard, table.bran, faces=[9, 3, 4])
    for each in table.workspace.blows.waiting:
        table.workspace.blows.defend(each.id, "")
    assert (table.mana, wounds(table.guard), wounds(table.bran)) == (3, 5, 4)


def test_a_missed_blow_on_several_targets_is_one_line_that_names_them_all(table):
    roll = table.use("Trait de feu", table.guard, table.bran, faces=[15])
    assert (roll.outcome, roll.others) == ("failure", (table.guard.name, "Bran"))
    assert roll.subject == f"Trait de feu → {table.guard.name}, Bran"
    assert (table.mana, table.workspace.blows.waiting, faces_counted(table)) == (3, [], {20: {15: 1}})


def test_a_blow_on_several_targets_is_repeated_on_them_all(table):
    request = Request(ACTIONS["power"], (table.mage, table.guard, table.bran), {"power": "Trait de feu"})
    assert [each.request for each in table.workspace.roller.roll([request], [9, 3, 4])] == [request]


def test_a_saved_attack_may_have_a_cost_and_an_effect(table):
    roll = table.use("Coup puissant", table.guard, faces=[9, 6])
    table.workspace.blows.defend(roll.id, "")
    assert table.mage.value.difficulty.fatigue.value == 2
    assert (wounds(table.guard), states(table.guard)) == (4, ["knocked_down"])


@pytest.mark.parametrize(("faces", "verdict"), [([15], "Failure"), ([9, 4], "Success · −5 wounds")])
def test_a_power_is_one_line_with_its_cost_and_its_effect(table, faces, verdict):
    table.use("Soin", faces=faces)
    (told,) = story(public_entries(table.lines[::-1]))
    assert entry_words(told).verdict == verdict and "Mana −3" in entry_words(told).figures


def test_each_target_of_a_blow_defends_against_the_same_dice(table):
    for each in (table.guard, table.bran):
        each.edit("", lambda sheet: replace(sheet, skills=(Skill("Esquive", 10),)))
    table.use("Trait de feu", table.guard, table.bran, faces=[9, 3, 4])
    blows = table.workspace.blows
    guards, brans = blows.waiting
    blows.defend(guards.id, "Esquive", [6])
    blows.defend(brans.id, "Esquive", [17])
    assert (table.mana, wounds(table.guard), wounds(table.bran)) == (3, 0, 4)
    assert (states(table.guard), states(table.bran)) == (["defended"], ["defended", "Brûlé"])
    assert faces_counted(table) == {6: {3: 1, 4: 1}, 20: {9: 1, 6: 1, 17: 1}}
    table.workspace.undo_stack.undo()
    assert (table.mana, wounds(table.bran), states(table.bran), table.lines) == (5, 0, [], [])


def faces_counted(table, wanted=lambda origin: True):
    index = JournalIndex(table.workspace.journal.file.reader())
    index.read_older(100)
    return index.tally.by_size(wanted)


def test_the_dice_of_a_list_of_moves_count_among_the_faces(table):
    make_moves(table.workspace.roller, "", "pv -2d8", [table.mage], faces=[3, 5])
    make_moves(table.workspace.roller, "Repos", "fatigue +1d4", [table.mage])
    assert faces_counted(table, lambda origin: origin.typed) == {8: {3: 1, 5: 1}}
    assert list(faces_counted(table, lambda origin: not origin.typed)) == [4]


def test_a_power_with_no_roll_is_only_told(table):
    assert table.use("Vision nocturne", faces=[]).outcome == "used" and len(table.lines) == 1


@pytest.mark.parametrize(
    ("counters", "problem"),
    [((Counter("Mana", 2),), "Mana: 2 left, and 3 needed."), ((Counter("Manuel", 9),), "no “mana”")],
)
def test_a_cost_that_cannot_be_paid_is_refused_before_any_die(table, counters, problem):
    table.mage.edit_without_undo(lambda sheet: replace(sheet, counters=counters))
    with pytest.raises(UserError) as refusal:
        table.use("Soin", faces=[])
    assert problem in say_error(refusal.value)
    assert (wounds(table.mage), table.lines) == (20, [])


def test_real_dice_are_all_asked_for_before_anything_changes(table):
    with pytest.raises(FaceNeeded):
        table.use("Soin", faces=[9])
    assert (table.mana, table.lines) == (5, [])


def test_a_cost_follows_a_renamed_counter(table):
    table.mage.apply("Rename", lambda sheet: with_entry_changed(sheet, "counters", 0, name="Flux"))
    assert table.mage.value.saved_rolls[2].cost == "Flux -1, -1 Sel"


def test_an_unseen_npcs_power_is_not_named_to_the_player_that_it_falls_on(table):
    curse = SavedRoll("Malédiction", effect="fatigue +3", aimed=True)
    table.guard.edit_without_undo(lambda sheet: replace(sheet, saved_rolls=(curse,)))
    table.workspace.stage.set_shown(["Garde 1.json"], False)
    table.use("Malédiction", table.bran, caster=table.guard)
    assert table.bran.value.difficulty.fatigue.value == 3
    assert "Malédiction" not in repr(public_entries(table.lines))


def test_a_potion_is_spent_and_heals_in_one_line_until_none_is_left(table):
    assert table.type("boire potion", [4]) == "Use Potion de soin (×2)  ·  Healing of 1D6 + 2"
    assert (wounds(table.mage), table.mage.value.items[4].quantity, len(table.lines)) == (14, 1, 1)
    table.type("potion", [1])
    refusal = quick_line.meanings(table.workspace, "boire potion", table.mage, [])[0]
    assert say_error(refusal.error) == "No “Potion de soin” left."


def test_the_party_sleeps_in_one_step_that_heals_nothing_until_the_table_says_so(table):
    for each in (table.bran, table.guard):
        each.edit_without_undo(lambda sheet: with_criterion(sheet, "fatigue", value=7))
    label = table.type("repos")
    assert "Bran Fatigue: 7 → 0" in label and "Ysolde Mana: 5 → 12" in label
    fatigue = [each.value.difficulty.fatigue.value for each in (table.bran, table.guard)]
    assert (fatigue, [each.value for each in table.mage.value.counters]) == ([0, 7], [12, 1])
    assert (wounds(table.mage), len(table.lines)) == (20, 1)
    table.workspace.undo_stack.undo()
    assert (table.mana, table.bran.value.difficulty.fatigue.value) == (5, 7)
    table.workspace.set_rules(replace(table.workspace.rules, rests=(Rest("Halte", "pv +3, mana +1"),)))
    table.type("repos")
    assert (table.mana, wounds(table.mage)) == (6, 17)
