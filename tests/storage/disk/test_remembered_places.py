"""Recent files that follow a rename, and rescues that a later version left."""

from ls_sheet.storage.preferences import Preferences, with_rename
from ls_sheet.storage.rescue import Rescue, RescueNote, waiting_rescues


def after_rename(folder, recent, old, new):
    preferences = Preferences(recent=tuple((folder / each).as_uri() for each in recent))
    followed = with_rename(preferences, folder / old, folder / new).recent
    return [uri.removeprefix(f"{folder.as_uri()}/") for uri in followed]


def test_every_recent_file_of_a_renamed_folder_follows(tmp_path):
    recent = ["jeu/pj/a.json", "jeu/b.json", "jeu", "jeux/a.json"]
    followed = after_rename(tmp_path, recent, "jeu/pj/a.json", "partie/pj/a.json")
    assert followed == ["partie/pj/a.json", "partie/b.json", "partie", "jeux/a.json"]


def test_a_file_that_left_its_folder_goes_alone(tmp_path):
    (tmp_path / "jeu").mkdir()
    followed = after_rename(tmp_path, ["jeu/a.json", "jeu/b.json"], "jeu/a.json", "loin/a.json")
    assert followed == ["loin/a.json", "jeu/b.json"]


def test_a_rescue_of_an_unknown_kind_is_not_taken_for_a_journal(tmp_path):
    for holds in ("ls-sheet/journal", "ls-sheet/map"):
        Rescue(RescueNote((tmp_path / "a.json").as_uri(), holds)).keep(b"{\n}\n")
    assert [each.note.holds for each in waiting_rescues()] == ["ls-sheet/journal"]
