from decimal import Decimal

import pytest
from msgspec.structs import replace

from ls_sheet.rules.character import Character, Criterion, Skill, State, walk_skills
from ls_sheet.rules.difficulty import value_for_cell
from ls_sheet.rules.edits import with_criterion, with_skill_changed, with_skill_moved
from ls_sheet.rules.figures import figures
from ls_sheet.rules.gear import Item
from ls_sheet.rules.house import default_rules
from ls_sheet.rules.ids import with_ids
from ls_sheet.rules.states import with_states
from ls_sheet.storage.formats import CHARACTER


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
