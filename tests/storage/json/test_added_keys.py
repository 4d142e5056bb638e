"""Lenient keys: a bad value costs only itself. A user's file may hold a later release's key in any shape."""

import json

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.actions.usual_rolls import own_roll
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.preferences import PREFERENCES


def read(**members):
    return CHARACTER.parse(json.dumps({"name": "A", "moral": 40, **members}).encode())


def written(character):
    return json.loads(CHARACTER.dump(character))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("items", "corde, torche"),
        ("Items", ["corde"] * 40),
        ("counters", {"Or": 3}),
        ("game", "D&D"),
        ("hit_points", "12/15"),
        ("hit_points", 0),
        ("identity", "secrète"),
        ("locked", "la cave"),
        ("notes", ["une ligne", "une autre"]),
        ("equipment", {"corde": 1}),
        ("tags", "elfe"),
        ("saved_rolls", [{"dice": "1D6"}]),
        pytest.param("portrait", "A" * 1_000_001, id="portrait"),
        # This would never finish if reading it were quadratic.
        pytest.param("notes", "a" + "\u0301\u0323" * 300_000, id="accents"),
        ("action_bonuses", {"Tir": 2}),
        ("skills", [{"name": "Arc", "score": 3, "id": {"a": 1}, "ticked": 3}]),
        ("states", [{"kind": "winded", "value": 0, "only": "Vue", "name": [], "secret": "chut"}]),
        ("saved_rolls", [{"name": "Arc", "dice": "1D6", "inputs": 3, "action": {}}]),
    ],
)
def test_another_shape_opens_with_a_warning_and_is_written_back(key, value):
    loaded = read(**{key: value})
    assert "kept as it is" in str(loaded.warnings[0])
    assert written(loaded.value)[key] == value


ARMOUR = {"name": "Cotte", "weight": 12, "place": "worn", "encumbrance": 20}


@pytest.mark.parametrize(
    ("key", "bad"), [("weight", "2 kg environ"), ("quantity", -1), ("place", "sac"), ("damage", [6])]
)
def test_a_bad_value_of_an_item_costs_only_itself_and_is_named_until_it_is_mended(key, bad):
    clean = read(items=[ARMOUR, {"name": "Corde", "protection": 1}]).value
    loaded = read(items=[ARMOUR, {"name": "Corde", key: bad, "protection": 1}])
    for _ in range(2):
        armour, rope = loaded.value.items
        assert (armour, replace(rope, unknown={})) == clean.items
        (warning,) = map(str, loaded.warnings)
        assert f"items[1].{key}" in warning
        assert written(loaded.value)["items"][1][key] == bad
        loaded = CHARACTER.parse(CHARACTER.dump(loaded.value))


def test_a_value_typed_in_the_window_takes_the_place_of_a_bad_one():
    sheet = read(items=[{"name": "Corde", "weight": "2 kg environ"}]).value
    again = CHARACTER.parse(CHARACTER.dump(replace(sheet, items=(replace(sheet.items[0], weight=2.0),))))
    assert (again.value.items[0].weight, again.warnings) == (2, ())
    assert again.value.items[0].unknown == {"weight_kept": "2 kg environ"}


@pytest.mark.parametrize(
    ("key", "given", "used", "kept"),
    [
        (
            "counters",
            ["or", {"name": "XP"}, {"value": 3}],
            [{"name": "XP", "value": 0, "id": ""}],
            ["or", {"value": 3}],
        ),
        ("identity", {"people": "Elfe", "age": [3]}, {"people": "Elfe"}, {"age": [3]}),
        ("identity", {"Âge": 3, "age": 4}, {"age": "3"}, {"age": 4}),
        ("action_bonuses", {"Tir": 2, "Nage": "speed"}, {"Nage": "speed"}, {"Tir": 2}),
    ],
)
def test_a_bad_entry_costs_only_itself(key, given, used, kept):
    loaded = read(**{key: given})
    assert len(loaded.warnings) == len(kept)
    assert (written(loaded.value)[key], written(loaded.value)[f"{key}_kept"]) == (used, kept)


def test_an_edit_that_makes_a_bad_value_is_refused_whatever_the_file_already_keeps():
    sheet = read(items=[{"name": "Corde", "weight": "lourde"}]).value
    with pytest.raises(UserError, match="quantity") as refusal:
        validated(replace(sheet, items=(replace(sheet.items[0], quantity=-1),)))
    assert len(refusal.value.problems) == 1


def test_a_kept_value_moves_aside_for_the_real_one():
    old = read(items="corde", items_kept="torche", skills=[{"name": "Arc", "id": {"a": 1}}]).value
    saved = CHARACTER.dump(with_ids(replace(old, items=(Item("Épée"),))))
    again = CHARACTER.parse(saved)
    assert again.value.unknown == {"items_kept": "torche", "items_kept_kept": "corde"}
    assert again.value.skills[0].unknown == {"id_kept": {"a": 1}}
    assert (again.value.items[0].name, again.warnings) == ("Épée", ())


def test_two_spellings_of_an_added_key_both_survive():
    loaded = read(game="other_actions", Game="both")
    assert (written(loaded.value)["game"], written(loaded.value)["Game_kept"]) == ("other_actions", "both")


@pytest.mark.parametrize(("given", "weight"), [("0,1", 0.1), (" 2.50 ", 2.5), (3, 3), (0.1, 0.1)])
def test_weights_have_decimals(given, weight):
    assert written(read(items=[{"name": "A", "weight": given}]).value)["items"][0]["weight"] == weight


def test_saved_rolls_are_dice_or_an_action():
    rolls = [
        {"name": "Arc", "dice": "1D6", "action": "tirer"},
        {"name": "Élan", "action": "jump", "inputs": {"run_up": True, "modifier": -2}},
    ]
    assert list(map(own_roll, read(saved_rolls=rolls).value.saved_rolls)) == [
        ("dice", {"expr": "1D6", "name": "Arc"}),
        ("jump", {"run_up": "true", "modifier": "-2"}),
    ]


def test_the_word_that_release_2_stored_beside_an_action_is_not_dice():
    stored = {"name": "Guet", "dice": "[action]", "action": "test", "inputs": {"skill": "Vue"}}
    character = read(saved_rolls=[stored]).value
    assert own_roll(character.saved_rolls[0]) == ("test", {"skill": "Vue"})
    assert not written(character)["saved_rolls"][0]["dice"]
    (retyped,) = read(saved_rolls=[stored | {"dice": "2D6"}]).value.saved_rolls
    assert own_roll(retyped) == ("dice", {"expr": "2D6", "name": "Guet"})


def test_a_bad_preference_costs_only_itself():
    preferences = PREFERENCES.parse(b'{"zoom": 5, "theme": "dark", "recent": ["file:///a.json", []]}').value
    assert (preferences.zoom, preferences.theme, preferences.recent) == (100, "dark", ("file:///a.json",))
