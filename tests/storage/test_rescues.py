"""Changes that a file refused find that file again, and no other."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk.folders import drafts_folder
from ls_sheet.storage.journal.lines import FORMAT
from ls_sheet.storage.json.formats import CHARACTER, RULES
from ls_sheet.storage.preferences import Preferences, save_preferences
from ls_sheet.storage.released_rescues import adopt_released_rescues
from ls_sheet.storage.rescue import Rescue, RescueNote, waiting_rescues
from ls_sheet.storage.versions.tracked import TrackedFile

RESCUED = Character(id="g", name="Garde", moral=7)
NAMESAKE = Character(name="Garde")


def rescued_by_the_first_release(name="1"):
    drafts_folder().mkdir(exist_ok=True)
    CHARACTER.write(path := drafts_folder() / f"{name}-rescued.json", RESCUED)
    return path


@pytest.mark.parametrize(
    ("files", "found"),
    [
        ({"a.json": NAMESAKE, "players/b.json": replace(RESCUED, name="Renamed")}, "players/b.json"),
        ({"a.json": NAMESAKE, "templates/b.json": NAMESAKE, "trash/c.json": NAMESAKE}, "a.json"),
        ({"a.json": NAMESAKE, "b.json": NAMESAKE}, None),
        ({"a.json": replace(NAMESAKE, id="other"), "b.json": Character(name="Autre")}, None),
    ],
)
def test_the_first_releases_rescue_goes_to_the_one_file_that_fits_or_stays_a_draft(tmp_path, files, found):
    for name, sheet in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        CHARACTER.write(tmp_path / name, sheet)
    save_preferences(Preferences(campaign=tmp_path.as_uri()))
    rescued_by_the_first_release()
    adopt_released_rescues()
    kept = {each.copy: each.path for each in waiting_rescues()} | dict.fromkeys(drafts_folder().iterdir())
    ((copy, original),) = kept.items()
    assert (CHARACTER.read(copy).value, original) == (RESCUED, found and tmp_path / found)
    assert "rescued" not in copy.name


def test_a_file_on_a_missing_drive_is_known_by_its_history(tmp_path):
    CHARACTER.write(path := tmp_path / "Garde.json", NAMESAKE)
    TrackedFile(path, CHARACTER).load()
    path.unlink()
    save_preferences(Preferences(recent=(path.as_uri(),)))
    rescued_by_the_first_release()
    adopt_released_rescues()
    assert [(each.path, each.note.name) for each in waiting_rescues()] == [(path, "Garde")]


def test_a_rescue_that_cannot_be_read_or_renamed_stays_and_stops_no_other():
    damaged, blocked, _ = map(rescued_by_the_first_release, "123")
    damaged.write_text("{")
    (drafts_folder() / "2.json").mkdir()
    adopt_released_rescues()
    assert damaged.exists() and blocked.exists() and (drafts_folder() / "3.json").exists()


@pytest.mark.parametrize(
    ("holds", "is_made_again"), [(CHARACTER.name, False), (RULES.name, True), (FORMAT, True)]
)
def test_only_a_characters_file_must_still_be_there(tmp_path, holds, is_made_again):
    path = tmp_path / "folder" / "file.json"
    rescue = Rescue(RescueNote(path.as_uri(), holds))
    assert not rescue.has_its_place()
    path.parent.mkdir()
    assert rescue.has_its_place() is is_made_again
    path.touch()
    assert rescue.has_its_place()
