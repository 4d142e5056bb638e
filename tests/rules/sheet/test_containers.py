import json

import pytest
from msgspec.structs import replace

from ls_sheet.messages import UserError
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.carrying import relief, usual_place, with_relief
from ls_sheet.rules.sheet.character import Character
from ls_sheet.rules.sheet.containers import holders, nested, with_holder, without_item
from ls_sheet.rules.sheet.edits import with_item_changed
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.rules.sheet.weapons import weapons, with_one_shot_spent
from ls_sheet.storage.json.lineage import Stamp
from ls_sheet.storage.merge.merge import merge, with_other
from ls_sheet.storage.versions.intent import Intent
from ls_sheet.storage.versions.joining import join
from ls_sheet.storage.versions.recording import recorded
from ls_sheet.storage.versions.revisions import first_version

SHEET = with_ids(
    Character(
        name="A",
        items=(
            Item("Heaume", weight=2, place="worn", encumbrance=3, protection=1, inside="sac"),
            Item("Mule"),
            Item("Sac", weight=1, place="stored", inside="Mule"),
            Item("Arc", damage="1D6", ammunition="Flèches", place="stored", inside="Sac"),
            Item("Flèches", 30, 0.1, "stored", inside="Sac"),
            Item("Coffre", weight=10, place="stored"),
        ),
    )
)


def put(sheet, item, container):
    return replace(sheet, items=with_holder(sheet.items, item, container))


def tree(sheet):
    return ["." * depth + sheet.items[at].name for at, depth in nested(sheet.items)]


def test_contents_are_carried_and_never_worn_unless_a_container_around_them_is_stored():
    found = figures(SHEET)
    assert (found.weight, found.protection, found.difficulty.armour.value) == (6, 0, 0)
    assert weapons(SHEET)[0].is_at_hand
    assert with_one_shot_spent(SHEET, weapons(SHEET)[0]).items[4].quantity == 29
    for left in (with_item_changed(SHEET, 1, place="stored"), put(SHEET, 1, 5)):
        assert figures(left).weight == 0 and not weapons(left)[0].is_at_hand


def test_contents_follow_a_rename_and_outlive_their_container():
    renamed = with_ids(with_item_changed(SHEET, 2, name="Coffre"))
    assert tree(renamed) == ["Mule", ".Coffre", "..Heaume", "..Arc", "..Flèches", "Coffre"]
    assert renamed.items[0].inside == "Coffre"
    assert tree(replace(SHEET, items=without_item(SHEET.items, 2)))[:3] == ["Mule", ".Heaume", ".Arc"]


def test_the_advice_drops_a_whole_container():
    heavy = with_item_changed(put(SHEET, 5, 1), 5, weight=8)
    assert figures(with_relief(heavy, relief(heavy, default_rules()))).weight == 0


@pytest.mark.parametrize("container", [1, 2, 3])
def test_a_container_cannot_go_inside_itself(container):
    with pytest.raises(UserError):
        put(SHEET, 1, container).check()


def test_a_file_with_a_loop_is_refused_and_left_alone_and_a_missing_container_is_told(cli, tmp_path):
    path, items = (
        tmp_path / "a.json",
        [{"name": "Sac", "inside": "Coffre"}, {"name": "Coffre", "inside": "Sac"}],
    )
    path.write_text(text := json.dumps({"name": "A", "items": items}))
    run = cli("export", path, tmp_path / "a.md")
    assert (run.status, path.read_text()) == (2, text) and "Sac → Coffre → Sac" in run.err
    path.write_text(json.dumps({"name": "A", "items": items[:1]}))
    run = cli("export", path, tmp_path / "a.md")
    assert run.status == 0 and "“Sac” is inside “Coffre”, which is not on the sheet" in run.err


def merged_both_ways(mine, theirs):
    start = first_version(SHEET, "first")
    one, other = (
        recorded(start, sheet, Stamp(start.lineage.latest.number + 1, writer, writer), Intent())
        for sheet, writer in ((mine, "Léa"), (theirs, "MJ"))
    )
    joined = join(one, other)
    assert join(other, one) == joined
    plain = merge(SHEET, mine, theirs)
    return [(joined.revision.value, joined.clashes), (plain.value, plain.clashes)]


def test_two_moves_that_would_make_a_loop_clash_and_lose_nothing():
    for value, clashes in merged_both_ways(put(SHEET, 1, 5), put(SHEET, 5, 2)):
        value.check()
        assert len(tree(value)) == 6 and len(holders(value.items)) == 5 and len(clashes) == 1


def test_an_item_put_in_two_containers_is_one_question_whose_other_answer_holds():
    for value, clashes in merged_both_ways(put(SHEET, 0, 1), put(SHEET, 0, 5)):
        (clash,) = clashes
        settled = with_ids(with_other(value, clash))
        assert {with_ids(value).items[0].inside, settled.items[0].inside} == {"Mule", "Coffre"}


def test_an_item_put_in_a_container_that_is_renamed_meanwhile_stays_in_it():
    for value, clashes in merged_both_ways(put(SHEET, 0, 5), with_item_changed(SHEET, 5, name="Malle")):
        assert (tree(value)[-2:], list(clashes)) == (["Malle", ".Heaume"], [])


@pytest.mark.parametrize(
    "name", ["Mule", "Âne gris", "Cheval de trait", "Jument (Brume)", "Chariots", "Pack mule", "Warhorse"]
)
def test_a_beast_or_a_cart_starts_off_the_character(name):
    assert usual_place(Item(name)) == "stored"


@pytest.mark.parametrize(
    "item",
    [
        *map(
            Item, ("Fer à cheval", "Cheval de bois", "Monture d’argent", "Horse blanket", "Carte", "Anneau")
        ),
        Item("Mules", weight=0.3),
    ],
)
def test_what_is_only_named_like_one_is_carried(item):
    assert usual_place(item) == "carried"
