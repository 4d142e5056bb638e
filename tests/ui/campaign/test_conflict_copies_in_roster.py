import shutil

from msgspec.structs import replace

from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.dialogs.files.clashes import ClashDialog

ENDING = ".sync-conflict-20260301-201500-ABCDEF7.json"


def test_a_conflict_copy_of_a_closed_sheet_is_merged_and_never_listed(mj, qtbot):
    listed = []
    mj.workspace.roster.changed.connect(listed.extend)
    guard, copy = mj.saved("Garde 2.json"), mj.folder / f"Garde 2{ENDING}"
    CHARACTER.write(copy, replace(guard, tags=("Chef",)))
    CHARACTER.write(mj.folder / "Garde 2-PC-de-Léa.json", replace(guard, id="another", name="Sosie"))
    shutil.copy(mj.folder / "Garde 2.json", mj.folder / "Garde 2 - Copie.json")
    qtbot.waitUntil(lambda: not copy.exists() and "Chef" in mj.workspace.roster.rows["Garde 2.json"].tags)
    assert set(mj.saved("Garde 2.json").tags) == {"Élite", "Chef"}
    assert set(listed) == {"Garde 2.json", "Garde 2-PC-de-Léa.json", "Garde 2 - Copie.json"}


def test_a_clash_in_the_mjs_notes_waits_under_the_mask(mj, user):
    def write(text):
        document.edit("Note", lambda campaign: with_note(campaign, "Garde 1.json", text))
        assert mj.workspace.flush()

    document, copy = mj.workspace.campaign_document, mj.folder / f"campaign{ENDING}"
    write("fidèle")
    copy.write_bytes(document.path.read_bytes().replace("fidèle".encode(), b"espion"))
    write("traître")
    mj.workspace.watched.poll()
    assert not copy.exists()
    user.press(mj.window.banners, "Choose…")
    dialog = mj.window.findChild(ClashDialog)
    assert set(dialog.shown[0][1:]) == {"espion", "traître"}
    mj.workspace.secrecy.set_masked(True)
    assert not dialog.isVisible() and not any("two places" in text for text in mj.window.banners.texts())
    mj.workspace.secrecy.set_masked(False)
    assert any("two places" in text for text in mj.window.banners.texts())
