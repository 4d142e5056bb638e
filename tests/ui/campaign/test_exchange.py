from msgspec.structs import replace

from ls_sheet.rules.campaign.campaign import Campaign, with_note
from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.differences import differences

MAELLE = "Maëlle d'Orvède"


def test_each_newer_copy_is_merged_with_what_the_mj_did_meanwhile(mj, sheet, tmp_path):
    def bring(**fields):
        CHARACTER.write(tmp_path / "new.json", replace(with_ids(sheet("maelle")), **fields))
        mj.window.open_paths([tmp_path / "new.json"])
        saved = mj.saved("players/maelle.json")
        return saved.moral, saved.athletics_level, value_at(saved, health)

    health = ("difficulty", "health", "value")
    document = mj.workspace.characters.get("players/maelle.json")
    level = document.value.athletics_level
    document.edit("Wound", lambda character: with_value(character, health, 77))
    assert bring(moral=70) == (70, level, 77)
    assert mj.window.banners.texts() == [f"The changes in this copy were merged into “{MAELLE}”."]
    assert bring(moral=70, athletics_level=9) == (70, 9, 77)
    assert bring(moral=70, athletics_level=9) == (70, 9, 77)
    assert "nothing new" in mj.window.banners.texts()[0]
    mj.undo()
    assert (document.value.moral, document.value.athletics_level) == (70, level)


def test_a_namesake_shows_its_differences_and_merges_or_joins(mj, user, sheet, tmp_path):
    def bring(moral, answer):
        def choose(dialog):
            found = [dialog.view.rows.item(0, place).text() for place in range(3)]
            user.press(dialog, answer)
            return found, dialog.view.rows.rowCount()

        CHARACTER.write(tmp_path / "new.json", replace(sheet("maelle"), id="other", moral=moral))
        return user.in_dialog(lambda: mj.window.open_paths([tmp_path / "new.json"]), choose)

    assert bring(70, "Merge") == (["Moral", "60", "70"], 1)
    assert mj.saved("players/maelle.json").moral == 70
    mj.undo()
    assert bring(80, "Keep both") == (["Moral", "60", "80"], 1)
    assert (mj.saved("players/maelle.json").moral, mj.saved(f"players/{MAELLE}.json").moral) == (60, 80)


def test_an_unknown_sheet_is_simply_added(mj, data):
    mj.window.open_paths([data / "sheets" / "garde.json"])
    assert mj.table.selection == ["Garde du pont.json"]


def test_two_versions_of_the_campaign_file_can_be_compared():
    (found,) = differences(Campaign(), with_note(Campaign(), "a.json", "espion"))
    assert found == ("MJ's notes › a.json", "", "espion")
