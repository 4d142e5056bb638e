import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.campaign.reused_npcs import add_npcs, entries_of, free_names
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.library.sheets import add_with_library, suggested_names
from ls_sheet.importing.building.typed import with_items, with_scores
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.library.entries import LibraryEntry, item_entry, npc_entry, skill_entry, with_own_text
from ls_sheet.rules.sheet.character import Character, Skill, State
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.figures import figures
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.library import ENTRY, copy_library, list_folder, templates


def quietly(done):
    pass


def names(library, kind):
    return [entry.name for entry in library.readable(library.listed(kind))]


def write_text(library, name, text):
    document = library.document(library.finder("table")(name))
    document.apply("", lambda entry: with_own_text(entry, text))
    assert document.file.flush()


@pytest.fixture
def computer(opened, tmp_path, monkeypatch):
    """Makes an MJ's computer, with a data folder of its own. Use `at` before acting on it."""

    def at(name):
        monkeypatch.setenv("LS_SHEET_HOME", str(tmp_path / name))
        workspace = opened(CampaignWorkspace, tmp_path / f"campagne de {name}")
        workspace.roster.finish_loading()
        return workspace

    return at


def test_an_npc_reaches_another_campaign_fresh_and_with_its_notes(open_campaign, opened, tmp_path):
    first = open_campaign()
    counters = (Counter("Mana", 1, 9, refills=True), Counter("Corruption", 2, 10))
    worn = {"hit_points": 22, "states": (State("fleeing"),), "counters": counters, "locked": True}
    first.characters.get("Garde 1.json").apply(
        "", lambda s: with_criterion(replace(s, **worn), "health", value=20)
    )
    first.campaign_document.apply("", lambda c: with_note(c, "Garde 1.json", "Trahit au gué"))
    first.library.keep(entries_of(first, ["Garde 1.json"], quietly))

    second = opened(CampaignWorkspace, tmp_path / "autre")
    entries = list(second.library.readable(second.library.listed("npc")))
    (link,) = add_npcs(second, entries, free_names(second, entries))
    npc = second.characters.get(link).value
    assert (npc.name, figures(npc).hit_points_left, npc.states, npc.locked) == ("Garde", 22, (), False)
    assert [each.value for each in npc.counters] == [9, 2] and npc.difficulty.armour.value == 17
    assert npc.id not in ("", "id1") and second.campaign.note(link) == "Trahit au gué"
    assert "Trahit" not in (second.folder / link).read_text(encoding="utf-8")
    assert free_names(second, entries * 2) == ["Garde 1", "Garde 2"]
    second.undo_stack.undo()
    assert not second.roster.rows and not second.campaign.notes


def test_keeping_replacing_renaming_and_deleting_are_each_undone(player):
    library, undo = player.library, player.undo_stack.undo
    library.keep([item_entry(Item("Épée: longue", damage="1D8")), item_entry(Item("Corde"))])
    library.keep([item_entry(Item("Épée: longue", damage="2D8"))], replacing=True)
    library.rename(library.finder("item")("epee: LONGUE"), "Flamberge")
    assert library.read(library.finder("item")("Flamberge")).item.damage == "2D8"
    library.delete(library.listed("item"))
    seen = [names(library, "item")]
    for _ in range(3):
        undo()
        seen.append(names(library, "item"))
    assert seen == [[], ["Corde", "Flamberge"], ["Corde", "Épée: longue"], ["Corde", "Épée: longue"]]
    assert player.flush() and library.finder("item")("Épée: longue").read().item.damage == "1D8"
    undo()
    assert names(library, "item") == []
    player.undo_stack.redo()
    assert names(library, "item") == ["Corde", "Épée: longue"] and not player.watched.with_problems()


def test_two_computers_edit_one_table_and_both_add_a_namesake(computer, tmp_path):
    one = computer("a")
    one.library.keep([LibraryEntry("Noms", table="Aldric\nBerthe\nCorvin")])
    ours, theirs = one.library.folder, tmp_path / "b" / "library"
    shutil.copytree(ours, theirs)
    write_text(one.library, "Noms", "Alix\nBerthe\nCorvin")
    one.library.keep([item_entry(Item("Épée", damage="1D8"))])
    two = computer("b")
    write_text(two.library, "Noms", "Aldric\nBerthe\nCorvin\nDiane")
    two.library.keep([item_entry(Item("Épée", damage="2D6"))])
    for file in ("tables/Noms", "items/Épée"):
        shutil.copy(theirs / f"{file}.json", ours / f"{file}.sync-conflict-20270102-112000-ABCDEFG.json")

    library = computer("a").library
    (table,) = library.listed("table")
    assert table.read().table == "Alix\nBerthe\nCorvin\nDiane"
    assert sorted(each.item.damage for each in library.readable(library.listed("item"))) == ["1D8", "2D6"]


def test_a_copy_with_its_notes_merges_back_and_a_clash_is_asked(computer, tmp_path):
    one = computer("a")
    one.library.keep(
        [LibraryEntry("Noms", table="Aldric\nBerthe\nCorvin"), LibraryEntry("Temps", table="Pluie")]
    )
    copy_library(one.library.everything(), tmp_path / "clé", with_notes=True, progress=quietly)
    write_text(one.library, "Noms", "Alix\nBerthe\nCorvin")
    write_text(one.library, "Temps", "Neige")
    two = computer("b")
    assert two.library.take_in(tmp_path / "clé", quietly) == (2, [])
    write_text(two.library, "Noms", "Aldric\nBerthe\nCorvin\nDiane")
    write_text(two.library, "Temps", "Grêle")

    one = computer("a")
    one.library.take_in(two_folder := tmp_path / "b" / "library", quietly)
    assert one.library.finder("table")("Noms").read().table == "Alix\nBerthe\nCorvin\nDiane"
    assert [each.name for each in one.watched.with_merges_to_review() if each.file.clashes] == ["Temps"]
    assert one.library.take_in(two_folder, quietly) == (0, []) and len(one.library.everything()) == 2


def test_a_copy_for_a_friend_has_no_notes_and_never_erases_ours(computer, tmp_path):
    library = computer("a").library
    sheet = Character(name="Morgane", notes="SECRET fiche", pages=(NotePage("SECRET titre", "SECRET page"),))
    sheet = replace(sheet, unknown={"notes_kept": ["SECRET en liste"]})
    library.keep([npc_entry(sheet, "Morgane", "SECRET ancien")])
    library.keep([npc_entry(sheet, "Morgane", "SECRET du MJ")], replacing=True)
    library.document(library.listed("npc")[0]).file.flush()
    copy_library(library.everything(), tmp_path / "ami", with_notes=False, progress=quietly)
    (file,) = (each for each in (tmp_path / "ami").rglob("*") if each.is_file())
    assert b"Morgane" in file.read_bytes() and b"SECRET" not in file.read_bytes()
    assert library.take_in(tmp_path / "ami", quietly) == (0, [])
    assert library.read(library.listed("npc")[0]).notes == "SECRET du MJ"
    friend = computer("b").library
    assert [friend.take_in(tmp_path / "ami", quietly)[0] for _ in range(2)] == [1, 0]


def test_damaged_files_and_wrong_folders_say_so_and_hide_nothing_else(player, tmp_path):
    library = player.library
    library.keep([item_entry(Item("Corde"))])
    (library.folder / "items" / "Cor cassé.json").write_bytes(b"{")
    (library.folder / "items" / "Cor vide.json").write_bytes(b'{"name": "Cor vide"}')
    ENTRY.write(library.folder / "items" / "Cors.json", LibraryEntry("Cors", table="a"))
    assert suggested_names(library, "item", "cor") == ["Corde"]
    assert len(library.take_in(library.folder, quietly)[1]) == 3
    with pytest.raises(UserError, match="holds no library"):
        library.take_in(tmp_path, quietly)
    with pytest.raises(UserError):
        copy_library(library.everything(), tmp_path / "ami", with_notes=False, progress=quietly)
    assert not (tmp_path / "ami").exists()


def test_a_campaigns_templates_still_work_beside_the_bundled_npcs(tmp_path, sheet):
    (tmp_path / "templates").mkdir()
    CHARACTER.write(tmp_path / "templates" / "Vétéran.json", replace(sheet("garde"), name="Vétéran"))
    own, *bundled = templates(tmp_path)
    assert (own.origin, own.read().name, own.read().npc.difficulty.health.value) == ("campaign", "Vétéran", 0)
    assert sorted(each.read().npc.tags[-1] for each in bundled) == ["fantasy"] * 4 + ["science-fiction"] * 4
    assert len(templates(tmp_path, "other_actions")) == 5


def test_a_bare_name_takes_the_librarys_details_and_typed_details_win(player):
    library, sheet = player.library, Character(name="Bran", skills=(Skill("Épée", 12),))
    sword = Item(
        "Épée longue", 4, 1.5, skill="Lames", skill_id="theirs", damage="1D8+2", description="Lourde"
    )
    library.keep([item_entry(sword), item_entry(Item("Potion", weight=0.2, effect="pv +1d6"))])
    library.keep([skill_entry("Musique/Flûte", "Charme les rats")])

    def add(text, kind="item", adder=with_items):
        return add_with_library(library, kind, adder, sheet, text).sheet

    assert add("epee longue").items == (replace(sword, quantity=1, skill="Épée", skill_id=""),)
    assert [(each.quantity, each.effect) for each in add("3 Potion\nCorde\nPotion").items] == [
        (4, "pv +1d6"),
        (1, ""),
    ]
    assert add("Épée longue 2D6").items[0].damage == "2D6"
    assert (
        add("Musique/Flûte 3", "skill", with_scores).skills[1].specialisations[0].description
        == "Charme les rats"
    )
    assert suggested_names(library, "skill", "flu") == ["Musique/Flûte"]
    assert suggested_names(library, "item", "po", weapons=True) == []


def test_loot_that_is_only_named_comes_from_the_library(open_campaign):
    workspace = open_campaign()
    workspace.library.keep([item_entry(Item("Potion", weight=0.2, effect="pv +1d6"))])
    giving = Giving(workspace, "", [])
    giving.add("3 potion, Corde")
    assert [(lot.what.name, lot.left, lot.what.effect) for lot in giving.lots] == [
        ("Potion", 3, "pv +1d6"),
        ("Corde", 1, ""),
    ]


def test_the_documented_entries_read_whole(data):
    files = sorted((data / "formats" / "library-entry").glob("v1*.json"))
    loaded = [ENTRY.read(each) for each in files]
    assert [each.value.kind for each in loaded] == ["item", "table", "npc"]
    assert not any(each.warnings for each in loaded) and list_folder(data / "nowhere") == []
