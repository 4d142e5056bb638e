from decimal import Decimal

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.carrying import Relief, relief, spare_weight, with_relief
from ls_sheet.rules.sheet.character import Character, Criterion, SavedRoll, Skill, State, walk_skills
from ls_sheet.rules.sheet.difficulty import value_for_cell
from ls_sheet.rules.sheet.edits import (
    renamed_score,
    with_criterion,
    with_item_changed,
    with_skill_changed,
    with_skill_moved,
)
from ls_sheet.rules.sheet.experience import raisable_scores, with_experience_spent
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.renames import following_renames
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.rules.sheet.tallies import criterion_tally, hit_points_tally, tallies, with_tally
from ls_sheet.rules.sheet.weapons import game_of
from ls_sheet.storage.json.formats import CHARACTER


@pytest.fixture
def aldric(data):
    return CHARACTER.read(data / "gear" / "aldric.json").value


def test_gear_counts_in_the_figures(aldric):
    found = figures(aldric)
    assert (found.weight, found.difficulty.load.value, found.difficulty.armour.value) == (Decimal(14), 14, 7)
    assert (found.protection, found.hit_points_left, found.down) == (3, 17, False)
    assert figures(with_criterion(aldric, "health", value=24)).down


def test_worn_lines_count_once_unless_there_is_none():
    items = (Item("Gants", 2, 0.3, "worn", 1, 1), Item("Casque", 0, 2, "worn", 4, 4))
    found = figures(Character(name="A", items=items))
    assert (found.difficulty.load.value, found.difficulty.armour.value, found.protection) == (1, 1, 1)
    assert (found.hit_points_left, found.down) == (None, False)


def test_choosing_the_lit_cell_changes_nothing():
    assert [value_for_cell(Criterion(17), row, default_rules()) for row in range(3)] == [0, 17, 21]


def test_ids_are_repeatable_and_given_once(aldric):
    done = with_ids(aldric)
    assert done == with_ids(replace(aldric)) and with_ids(done) is done
    assert done.id and done.items[1].skill_id == done.skills[1].id != ""


def test_ids_are_unique_within_a_sheet():
    skills = (Skill("A"), Skill("A", specialisations=(Skill("B", id="x"),)), Skill("C", id="x"))
    done = with_ids(Character(name="A", skills=skills, items=(Item("A"), Item("A", id="x"))))
    ids = [skill.id for skill, _ in walk_skills(done.skills)] + [item.id for item in done.items]
    assert len(set(ids) - {""}) == 6 and ids[2] == "x"


def test_a_weapon_follows_its_skill_and_its_ammunition(aldric):
    bow = replace(aldric.items[1], ammunition="fleches")
    sheet = with_ids(replace(aldric, items=(bow, aldric.items[2])))
    sheet, _ = with_skill_moved(with_skill_changed(sheet, (1,), name="Tir"), (1,), (0, 0))
    bow = with_ids(replace(sheet, items=(sheet.items[0], replace(sheet.items[1], name="Traits")))).items[0]
    assert (bow.skill, bow.ammunition) == ("Arcanes/Tir", "Traits")


def test_custom_states_stand_together_and_one_name_replaces_itself():
    dark, drunk = State("custom", value=-4, name="Obscurité"), State("custom", value=-1, name="Ivre")
    sheet = with_states(with_states(Character(name="A"), [dark, drunk]), [replace(dark, value=-2)])
    assert [(state.name, state.value) for state in sheet.states] == [("Obscurité", -2), ("Ivre", -1)]


def test_picking_up_and_dropping(aldric):
    rules, loot = default_rules(), Item("Butin", 2, 0.3)
    assert (spare_weight(aldric, rules), relief(aldric, rules)) == (0, None)
    assert figures(with_item_changed(aldric, 4, place="worn")).standing(rules).worst == ("armour",)
    laden = replace(aldric, items=(*aldric.items, loot))
    assert figures(laden).standing(rules).row == 1
    assert figures(with_relief(laden, relief(laden, rules))).standing(rules).row == 0
    assert relief(laden, rules) == Relief(Decimal("0.6"), 0, (6,), ())
    assert relief(with_item_changed(aldric, 4, place="worn"), rules) == Relief(0, 3, (), (4,))
    assert relief(with_criterion(laden, "health", value=9), rules) is None


def test_every_tally_reads_what_it_was_set_to(aldric):
    for place, tally in enumerate(tallies(aldric)):
        assert tallies(with_tally(aldric, tally, 20))[place].value == 20
    assert with_tally(aldric, criterion_tally(aldric, "load"), 3).difficulty.load.value == 0
    assert with_tally(aldric, hit_points_tally(aldric), -2).difficulty.health.value == 26


def test_experience_raises_any_score_at_the_cost_given(aldric):
    for place, score in enumerate(raisable_scores(aldric)):
        raised = with_experience_spent(aldric, score, 2, 5)
        assert (raisable_scores(raised)[place].value, raised.counters[1].value) == (score.value + 2, 7)
    with pytest.raises(UserError):
        with_experience_spent(aldric, score, 1, 13)


def test_saved_rolls_and_states_follow_a_rename(aldric):
    before = with_ids(
        replace(
            aldric,
            saved_rolls=(SavedRoll("Tir", action="attack", inputs={"weapon": "arc court"}),),
            states=(State("custom", name="Vent", only=("Arc", "Vue")),),
        )
    )
    after = following_renames(
        before, with_skill_changed(with_item_changed(before, 1, name="If"), (1,), name="Tir")
    )
    assert (after.saved_rolls[0].inputs, after.states[0].only) == ({"weapon": "If"}, ("Tir", "Vue"))


def test_weapons_and_states_follow_a_renamed_characteristic(aldric):
    before = replace(
        aldric, items=(Item("Poing", skill="force"),), states=(State("custom", name="Las", only=("Force",)),)
    )
    after = following_renames(
        before, replace(before, characteristics=renamed_score(before.characteristics, "Force", "Vigueur"))
    )
    assert (after.items[0].skill, after.states[0].only) == ("Vigueur", ("Vigueur",))


def test_a_weapon_of_the_other_game_is_not_linked_to_a_hidden_namesake(aldric):
    sheet = replace(
        aldric,
        game="other_actions",
        action_skills={"Épée longue": 2},
        items=(Item("Lame", skill="Épée longue"),),
    )
    assert game_of(with_ids(sheet), with_ids(sheet).items[0]) == "other_actions"
