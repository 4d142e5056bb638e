import shutil

from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from ls_sheet.rules.campaign.campaign import Campaign, with_note
from ls_sheet.rules.changes import value_at, with_value
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.wording.differences import differences
from tests.ui.settling import settle

MAELLE = "Maëlle d'Orvède"


def test_each_newer_copy_is_merged_with_what_the_mj_did_meanwhile(mj, tmp_path):
    def bring(**fields):
        hers.save(replace(hers.load().value, **fields))
        mj.window.open_paths([hers.path])
        saved = mj.saved("players/maelle.json")
        return saved.moral, saved.athletics_level, value_at(saved, health)

    health = ("difficulty", "health", "value")
    document = mj.workspace.characters.get("players/maelle.json")
    level = document.value.athletics_level
    hers = TrackedFile(shutil.copy(document.path, tmp_path / "new.json"), CHARACTER)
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

    assert bring(70, "The same: merge") == (["Moral", "60", "70"], 1)
    (question,) = mj.workspace.characters.get("players/maelle.json").file.clashes
    assert (question.path, question.kept, question.other) == (("moral",), 60, 70)
    assert bring(80, "Two characters") == (["Moral", "60", "80"], 1)
    assert (mj.saved("players/maelle.json").moral, mj.saved(f"players/{MAELLE}.json").moral) == (60, 80)


def test_a_known_id_with_another_name_is_asked_about(mj, user, tmp_path):
    def bring(answer):
        def choose(dialog):
            asked = " ".join(each.text() for each in dialog.findChildren(QLabel))
            user.press(dialog, answer)
            return asked

        return user.in_dialog(lambda: mj.window.open_paths([copy.path]), choose)

    mj.workspace.characters.get("players/maelle.json").edit("Moral", lambda sheet: replace(sheet, moral=1))
    maelle = mj.saved("players/maelle.json")
    copy = TrackedFile(shutil.copy(mj.folder / "players/maelle.json", tmp_path / "Bran.json"), CHARACTER)
    copy.save(bran := replace(copy.load().value, name="Bran"))
    assert MAELLE in bring("Two characters")
    copy.save(replace(bran, notes=f"{bran.notes}\nBarde"))
    assert "“Bran” is already" in bring("The same: merge")
    assert mj.saved("players/maelle.json") == maelle
    assert mj.saved("players/Bran.json").id != maelle.id and "Barde" in mj.saved("players/Bran.json").notes


def test_a_copy_that_a_sync_tool_leaves_brings_one_question(mj, user, qtbot):
    shutil.copy(mj.folder / "Garde 2.json", mj.folder / "Garde 2 (1).json")
    qtbot.waitUntil(lambda: bool(mj.window.banners.texts()))
    assert "(Garde 2 (1).json) come from one sheet" in mj.window.banners.texts()[0]
    user.press(mj.window.banners, "The same: merge")
    settle()
    assert (mj.column().count("Garde 2"), mj.window.banners.texts()) == (1, [])
    assert "Garde 2.json" in mj.files()


def test_an_emptied_shared_folder_is_said_and_filled_again(mj, user, qtbot):
    qtbot.waitUntil(lambda: mj.workspace.characters.is_open("players/maelle.json"))
    (mj.folder / "players/maelle.json").unlink()
    qtbot.waitUntil(lambda: bool(mj.window.banners.texts()))
    assert "disappeared from the shared folder" in mj.window.banners.texts()[0] and MAELLE in mj.column()
    user.press(mj.window.banners, "Put back in the folder")
    assert (mj.saved("players/maelle.json").name, mj.window.banners.texts()) == (MAELLE, [])


def test_an_unknown_sheet_is_simply_added(mj, data):
    mj.window.open_paths([data / "sheets" / "garde.json"])
    assert mj.table.selection == ["Garde du pont.json"]


def test_two_versions_of_the_campaign_file_can_be_compared():
    (found,) = differences(Campaign(), with_note(Campaign(), "a.json", "espion"))
    assert found == ("MJ's notes › a.json", "", "espion")
