"""What is typed in a column of the roster is what that column then shows, and no other column moves."""

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.columns import column_of
from ls_sheet.messages import UserError
from ls_sheet.rules.sheet.character import BONUSES, CRITERIA
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.campaign.rows import row_of
from tests.rules.playing import YSOLDE

SHEET = replace(YSOLDE, hit_points=30, counters=(Counter("Or", 4),), items=(Item("Corde", weight=2),))
SCORES = (
    *("hit_points", "athletics_level", *BONUSES, "characteristic:vue", "characteristic:Force"),
    *("skill:Mécanique", "skill:Armes/epee", "skill:Musique/Flûte"),
    *("action_skill:climbing", "action_skill:detection", "action_skill:Tir"),
)
TALLIES = ("moral", "hit_points_left", *CRITERIA, "counter:or", "counter:Mana")
TYPED = {**dict.fromkeys((*SCORES, *TALLIES), 17), "name": "Autre", "kind": "npc", "tags": "elfe, barde"}
FOLLOWERS = {
    "hit_points": ("hit_points_left", 17),
    "health": ("hit_points_left", 13),
    "hit_points_left": ("health", 13),
}


def shown(sheet):
    return {key: column_of(key).value(row_of("link", sheet)) for key in TYPED}


@pytest.mark.parametrize("key", TYPED)
def test_a_column_shows_what_was_typed_in_it(key):
    wanted = shown(SHEET) | dict([(key, TYPED[key]), FOLLOWERS.get(key, (key, TYPED[key]))])
    assert shown(column_of(key).written(SHEET, TYPED[key])) == wanted != shown(SHEET)


def test_a_locked_sheet_refuses_scores_and_takes_tallies():
    locked = replace(SHEET, locked=True)
    for key in SCORES:
        with pytest.raises(UserError, match="Ysolde is locked"):
            column_of(key).written(locked, 17)
    assert {shown(column_of(key).written(locked, 17))[key] for key in TALLIES} == {17}


@pytest.mark.parametrize("key", ["later", "later:Name", "skill:", "skill: / "])
def test_a_key_of_a_later_version_is_no_column(key):
    assert column_of(key) is None
