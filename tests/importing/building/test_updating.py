import pytest
from msgspec.structs import replace

from ls_sheet.importing.building.origins import Known, counterparts
from ls_sheet.importing.building.updating import updated
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER


def test_an_update_changes_what_the_table_gives_and_nothing_else(read, data):
    old = with_ids(replace(CHARACTER.read(data / "gear" / "aldric.json").value, notes="Doit 3 écus"))
    table = "Nom;Santé;Fatigue;Bvit;Épée/Épée longue;or;Armes;Notes\nAldric;0;9;2;11;0;arc court 1D10, dague 1D4;Borgne"
    (imported,) = read(table).result.characters
    new = updated(old, imported)
    sword, bow = new.skills[2], new.items[1]
    assert (sword.score, sword.specialisations[0].score, sword.id) == (12, 11, old.skills[2].id)
    assert bow == replace(old.items[1], damage="1D10")
    assert [item.name for item in new.items[len(old.items) :]] == ["Dague"]
    assert [(each.name, each.value) for each in new.counters] == [("Or", 0), ("XP", 12)]
    assert (new.bonuses.speed, new.notes) == (2, "Doit 3 écus\nBorgne")
    changed = ("skills", "items", "counters", "bonuses", "notes")
    assert replace(new, **{name: getattr(old, name) for name in changed}) == old
    assert updated(new, imported) == new


@pytest.mark.parametrize(
    ("cell", "quantity", "place"),
    [
        ("Ration — ×1", 1, "carried"),
        ("1 ration", 1, "stored"),
        ("ration (transportée)", 3, "carried"),
        ("ration", 3, "stored"),
    ],
)
def test_an_update_takes_an_item_back_to_a_default_only_when_that_is_written(read, cell, quantity, place):
    old = Character(name="Aude", items=(Item("Ration", 3, place="stored"),))
    (imported,) = read(f"Nom;Force;Inventaire\nAude;9;{cell}").result.characters
    assert updated(old, imported).items == (Item("Ration", quantity, place=place),)


def test_namesakes_are_paired_in_order_and_each_serves_once():
    known = [Known("Garde (2).json", "Garde"), Known("Garde.json", "garde"), Known("Loup.json", "Loup")]
    assert counterparts(["Garde"] * 3, known) == [known[1], known[0], None]


def test_a_renamed_character_answers_to_its_imported_name_unless_the_table_has_its_new_one(read):
    first, second = read("Nom;Force\nGarde;1\nGarde;2").sheets
    renamed, other = Known("Garde.json", "Roussel", first.id), Known("Loup.json", "Loup", "1" * 24)
    assert first.id != second.id
    assert counterparts(["Ours", "garde"], [renamed, other]) == [None, renamed]
    assert counterparts(["Garde", "Roussel"], [renamed, other]) == [None, renamed]
