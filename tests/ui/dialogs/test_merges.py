"""Changes that arrive while the window is open."""

import json
import shutil

import pytest
from msgspec.structs import replace

from ls_sheet.rules.changes import with_value
from ls_sheet.rules.sheet.character import Skill
from ls_sheet.rules.sheet.edits import with_criterion_moved
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile
from ls_sheet.ui.dialogs.files.clashes import ClashDialog
from tests.ui.settling import settle

HEALTH = ("difficulty", "health", "value")
CLASH = "In “Maëlle d'Orvède”, one thing was changed in two places at once."


def arrives(window, sheet):
    CHARACTER.write(window.document.path, sheet)
    window.workspace.watched.poll()


def saved(window):
    assert window.workspace.flush()
    return CHARACTER.read(window.document.path).value


def clash_dialog(window, user):
    user.press(window.banners, "Choose…")
    (dialog,) = [each for each in window.findChildren(ClashDialog) if each.isVisible()]
    assert not dialog.isModal()
    return dialog


def set_moral(window, moral):
    window.document.edit("Moral", lambda sheet: replace(sheet, moral=moral))


def test_a_wound_and_an_unsaved_edit_are_both_kept_and_undo_takes_back_ones_own(window):
    before = window.document.value
    set_moral(window, 7)
    arrives(window, with_value(before, HEALTH, 33))
    assert (saved(window).moral, saved(window).difficulty.health.value, window.banners.texts()) == (7, 33, [])
    window.workspace.undo_stack.undo()
    assert (saved(window).moral, saved(window).difficulty.health.value) == (before.moral, 33)


@pytest.mark.parametrize(("answer", "side"), [("Keep", 1), ("Take", 2), ("Keep all as it is", 1)])
def test_a_clash_blocks_nothing_outlives_a_restart_and_is_settled(window, user, launch, answer, side):
    before = window.document.value
    set_moral(window, 7)
    arrives(window, replace(before, moral=11, athletics_level=4))
    assert (saved(window).athletics_level, window.banners.texts()) == (4, [CLASH])
    assert window.close()
    window = launch()
    dialog = clash_dialog(window, user)
    (shown,) = dialog.shown
    assert (shown.field, {shown.first, shown.second}) == ("Moral", {"7", "11"})
    user.press(dialog, answer)
    assert (saved(window).moral, window.banners.texts()) == (int(shown[side]), [])
    assert {7, 11} <= {sheet.moral for _, sheet in window.document.file.tracked.versions()}
    assert window.close() and launch().banners.texts() == []


def test_each_clash_is_settled_by_itself(window, user):
    before = window.document.value
    first, *rest = before.skills
    window.document.edit("Edit", lambda sheet: replace(sheet, moral=7, skills=sheet.skills[1:]))
    arrives(window, replace(before, moral=11, skills=(Skill(first.name, 19), *rest)))
    dialog = clash_dialog(window, user)
    assert [each.field for each in dialog.shown] == [first.name, "Moral"]
    user.press(dialog, "Delete")
    assert (len(saved(window).skills), [each.field for each in dialog.shown]) == (len(rest), ["Moral"])
    user.press(dialog, "Decide later")
    assert window.banners.texts() == [CLASH]


def test_closing_a_sheet_closes_its_questions(window, user):
    before = window.document.value
    set_moral(window, 7)
    arrives(window, replace(before, moral=11))
    dialog = clash_dialog(window, user)
    window.workspace.characters.close(window.document)
    assert (dialog.isVisible(), window.banners.texts()) == (False, [])


def test_an_old_copy_is_not_obeyed_and_can_be_restored_on_purpose(window, user, launch):
    path = window.document.path
    set_moral(window, 6)
    saved(window)
    old = path.read_bytes()
    set_moral(window, 7)
    saved(window)
    path.write_bytes(old)
    window.workspace.watched.poll()
    assert window.close()
    window = launch()
    assert saved(window).moral == 7 and "An older copy had replaced" in window.banners.texts()[0]
    user.press(window.banners, "Go back to that copy")
    assert (saved(window).moral, window.banners.texts()) == (6, [])


@pytest.mark.parametrize(("answer", "moral"), [("Keep it so", 60), ("Bring back the later changes", 7)])
def test_a_file_found_older_at_the_start_waits_for_an_answer(window, user, launch, answer, moral):
    path = window.document.path
    old = path.read_bytes()
    set_moral(window, 7)
    assert window.close()
    path.write_bytes(old)
    assert launch().close() and path.read_bytes() == old
    window = launch()
    assert window.document.value.moral == 60 and "lacks changes" in window.banners.texts()[0]
    user.press(window.banners, answer)
    assert (saved(window).moral, window.banners.texts()) == (moral, [])


def test_a_bad_value_that_arrives_is_named_until_it_is_mended(window):
    def write(weight):
        items = [{"name": "Cotte", "weight": 12}, {"name": "Corde", "weight": weight}]
        path.write_text(json.dumps(json.loads(path.read_bytes()) | {"items": items}))
        window.workspace.watched.poll()

    path = window.document.path
    set_moral(window, 7)
    saved(window)
    write("2 kg environ")
    (text,) = window.banners.texts()
    assert "items[1].weight" in text and "2 kg environ" in text
    set_moral(window, 8)
    assert [item.weight for item in saved(window).items] == [12, 0] and "2 kg environ" in path.read_text(
        "utf-8"
    )
    write(2)
    assert ([item.weight for item in saved(window).items], window.banners.texts()) == ([12, 2], [])


@pytest.mark.parametrize(("answer", "tabs"), [("Two characters", 3), ("The same: merge", 2)])
def test_two_open_files_with_one_id_bring_one_question(window, user, tmp_path, answer, tabs):
    set_moral(window, 7)
    saved(window)
    window.open_paths([copy := shutil.copy(window.document.path, tmp_path / "Bran.json")])
    settle()
    (text,) = window.banners.texts()
    assert "Bran.json" in text and text.endswith("The same character, or two?")
    user.press(window.banners, answer)
    settle()
    ids = [each.document.value.id for each in window.sheets()]
    assert (len(ids), len(set(ids)), window.banners.texts(), copy.exists()) == (tabs, tabs, [], True)


@pytest.mark.parametrize(("answer", "wounds"), [("Count it once", 3), ("Keep both", 6)])
def test_like_moves_both_count_until_one_click_cancels_the_double(window, user, tmp_path, answer, wounds):
    start = window.document.value.difficulty.health.value
    elsewhere = TrackedFile(shutil.copy(window.document.path, tmp_path / "elsewhere.json"), CHARACTER)
    elsewhere.save(with_criterion_moved(elsewhere.load().value, "health", 3))
    window.document.edit("Wound", lambda sheet: with_criterion_moved(sheet, "health", 3))
    shutil.copy(elsewhere.path, window.document.path)
    window.workspace.watched.poll()
    assert window.banners.texts() == ["“Maëlle d'Orvède”: +3 wounds was noted in two places, and both count."]
    user.press(window.banners, answer)
    assert (saved(window).difficulty.health.value, window.banners.texts()) == (start + wounds, [])


@pytest.mark.parametrize(("answer", "moral"), [("Keep it so", 2), ("Go back to what was here", 7)])
def test_a_file_with_no_lineage_is_taken_as_it_is_with_a_way_back(window, user, answer, moral):
    set_moral(window, 7)
    arrives(window, replace(saved(window), moral=2))
    assert window.document.value.moral == 2
    user.press(window.banners, answer)
    assert (saved(window).moral, window.banners.texts()) == (moral, [])
