import errno
import json
import shutil

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from ls_sheet.app.documents.autosave import AUTOSAVE_MS
from ls_sheet.app.rolling.roller import Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import Skill, new_character
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.preferences import path_of_uri
from ls_sheet.ui.launch.crash import CrashReporter
from tests.ui.sheet.gestures import click, write


def on_disk(path):
    return json.loads(path.read_text(encoding="utf-8"))


def change_outside(path, **changes):
    """As an editor does it: a new file takes the old one's name."""
    path.with_suffix(".new").write_text(json.dumps(on_disk(path) | changes), encoding="utf-8")
    path.with_suffix(".new").replace(path)


@pytest.fixture
def save_to(monkeypatch):
    return lambda path: monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))


def test_an_edit_saves_itself_within_two_seconds(window, user, qtbot):
    assert AUTOSAVE_MS < 2000
    user.type(window.sheet.header.moral, "42", enter=True)
    qtbot.waitUntil(lambda: on_disk(window.document.path)["moral"] == 42)


def test_closing_saves_the_cell_being_typed_in(window, user, qtbot):
    skills, path = window.sheet.skills_page.skills, window.document.path
    click(skills, "Marchandage", "score")
    write("17")
    window.close()
    assert on_disk(path)["skills"][0]["score"] == 17


def test_opening_and_rolling_never_rewrite_a_file(window, user):
    path = window.document.path
    before = path.read_bytes(), path.stat().st_mtime_ns
    user.type(window.quick_line, "discr", enter=True)
    window.workspace.watched.poll()
    window.close()
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_unknown_keys_survive_an_edit(launch, user, tmp_path):
    path = tmp_path / "Zoé.JSON"
    path.write_text(
        '{"name": "Z", "x": [1], "bonuses": {"luck": 2}, "skills": [{"name": "A", "xp": {"n": 3}}]}'
    )
    window = launch(path)
    user.type(window.sheet.header.moral, "1")
    window.close()
    saved = on_disk(path)
    assert (saved["x"], saved["bonuses"]["luck"], saved["skills"][0]["xp"]) == ([1], 2, {"n": 3})


def test_a_character_with_no_file_is_recovered_after_a_crash(launch, user, save_to, tmp_path, home):
    window = launch()
    user.click(window.welcome.new)
    user.type(window.sheet.header.name, "Brouillon")
    window.document.file.flush()
    window = launch()
    assert window.windowTitle() == "Brouillon (No file yet) – ls-sheet"
    save_to(tmp_path / "brouillon")
    user.click(window.save_chip)
    assert on_disk(tmp_path / "brouillon.json")["name"] == "Brouillon"
    assert list((home / "drafts").iterdir()) == [] and not window.save_chip.isVisible()


def test_closing_an_edited_draft_asks_first_and_it_can_be_brought_back(launch, user):
    window = launch()
    user.click(window.welcome.examples["lights_and_shadows"])
    name = window.document.name
    user.type(window.sheet.header.moral, "5", enter=True)
    user.in_dialog(
        lambda: user.choose(window.file_menu, "Close the sheet"), lambda box: user.press(box, "Keep it open")
    )
    assert window.sheet is not None
    user.in_dialog(
        lambda: user.choose(window.file_menu, "Close the sheet"),
        lambda box: user.press(box, "Discard the draft"),
    )
    assert window.welcome.isVisible()
    window = launch()
    assert window.sheet is None
    user.choose(window.file_menu, name)
    assert window.document.value.moral == 5 and launch().document.value.moral == 5


def test_save_as_never_takes_the_file_of_another_tab(window, user, save_to):
    save_to(window.workspace.characters.documents[0].path)
    text = user.in_dialog(lambda: user.choose(window.file_menu, "Save As…"), lambda box: box.text())
    assert "open here" in text
    assert on_disk(window.workspace.characters.documents[0].path)["name"] == "Garde du pont"


def test_a_removed_stick_leaves_a_banner_the_edits_and_save_as(
    launch, user, copy_of, tmp_path, save_to, home
):
    stick = tmp_path / "clé USB"
    stick.mkdir()
    window = launch(copy_of("maelle").rename(stick / "maelle.json"))
    shutil.rmtree(stick)
    user.type(window.sheet.header.moral, "7", enter=True)
    window.workspace.flush()
    window.workspace.watched.poll()
    assert "drive removed" in window.banners.texts()[0]
    save_to(tmp_path / "ailleurs.json")
    user.press(window.banners, "Save As…")
    assert on_disk(tmp_path / "ailleurs.json")["moral"] == 7
    assert window.banners.texts() == [] and list((home / "rescued").iterdir()) == []


def test_a_full_disk_is_tried_again_until_it_clears(window, user, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as broken:
        broken.setattr("os.fsync", full)
        user.type(window.sheet.header.moral, "7", enter=True)
        user.type(window.quick_line, "moral", enter=True)
        assert "would lose them" in user.in_dialog(window.close, lambda box: box.text())
        assert window.isVisible()
        assert ["The disk is full." in text for text in window.banners.texts()] == [True, True]
    window.workspace.watched.poll()
    assert on_disk(window.document.path)["moral"] == 7 and window.banners.texts() == []
    assert len(window.workspace.journal.file.reader().older(9)) == 2


def test_a_change_from_outside_is_loaded_when_nothing_is_unsaved(window, qtbot):
    change_outside(window.document.path, moral=11)
    qtbot.waitUntil(lambda: window.sheet.header.moral.value() == 11)
    assert window.banners.texts() == [] and not window.document.file.dirty


def test_an_earlier_version_is_restored_as_an_undoable_edit(window, user):
    user.type(window.sheet.header.moral, "7", enter=True)

    def restore(dialog):
        assert [dialog.view.rows.item(0, column).text() for column in range(3)] == ["Moral", "7", "60"]
        user.click(dialog.restore_button)

    user.in_dialog(lambda: user.choose(window.file_menu, "Earlier versions…"), restore)
    assert window.document.value.moral == 60
    window.workspace.undo_stack.undo()
    assert window.document.value.moral == 7


def test_a_damaged_file_offers_its_last_good_version_and_is_kept(window, user, launch):
    path = window.document.path
    user.type(window.sheet.header.moral, "7", enter=True)
    window.close()
    path.write_bytes(b'{"name": "Ma')

    def restore(box):
        assert "cut short" in box.text()
        user.press(box, "Restore this version")

    user.in_dialog(launch, restore)
    assert on_disk(path)["moral"] == 7
    assert [each.read_bytes() for each in path.parent.glob("*.damaged")] == [b'{"name": "Ma']


def test_a_file_that_is_damaged_while_open_is_not_overwritten_unasked(window, user):
    path = window.document.path
    path.write_bytes(b"")
    user.type(window.sheet.header.moral, "7", enter=True)
    window.workspace.flush()
    assert path.read_bytes() == b""
    user.press(window.banners, "Write this version back")
    assert on_disk(path)["moral"] == 7


def test_damaged_house_rules_fall_back_on_their_last_good_version(window, launch, home):
    window.workspace.set_rules(replace(window.workspace.rules, terror_bonus=9))
    window.close()
    (home / "rules.json").write_text("{", encoding="utf-8")
    window = launch()
    assert window.workspace.rules.terror_bonus == 9
    assert "last good version" in window.banners.texts()[0]


def test_rolls_from_a_second_window_join_the_journal(window, user, home):
    other = Workspace(home)
    other.roller.roll([Request(ACTIONS["search"], ())])
    other.close()
    user.type(window.quick_line, "2d6", enter=True)
    window.workspace.watched.poll()
    assert [roll.action for roll in window.workspace.journal.rolls] == ["dice", "search"]


def test_a_near_miss_key_gets_a_warning(launch, tmp_path):
    (tmp_path / "a.json").write_text('{"name": "A", "moral": 4, "bonuses": {"sped": 2}}')
    assert "Did you mean “speed”?" in launch(tmp_path / "a.json").banners.texts()[0]


def test_sheets_journal_and_layout_come_back(window, user, launch):
    user.type(window.quick_line, "2d6", enter=True)
    window.tabs.setCurrentIndex(0)
    window.close()
    again = launch()
    assert [view.document.value.name for view in again.sheets()] == ["Garde du pont", "Maëlle d'Orvède"]
    assert again.tabs.currentIndex() == 0
    assert [roll.subject for roll in again.workspace.journal.rolls] == ["2D6"]
    again.close_tab(1)
    user.choose(again.file_menu, "maelle.json")
    assert again.document.value.name == "Maëlle d'Orvède"


@pytest.mark.parametrize("name", ["a b.json", "e\u0301 #1 100%.json"])
def test_a_remembered_path_is_the_same_path(tmp_path, name):
    assert path_of_uri((tmp_path / name).as_uri()) == tmp_path / name


def test_an_unexpected_exception_saves_the_work_and_offers_details(window, user, qtbot):
    user.type(window.sheet.header.moral, "7", enter=True)
    reporter = CrashReporter(window.session)
    reporter(ZeroDivisionError, ZeroDivisionError("boom"), None)
    assert on_disk(window.document.path)["moral"] == 7
    assert reporter.box.text() == "Something went wrong in the program. Your work has been saved."
    qtbot.mouseClick(user.button(reporter.box, "Copy the details"), Qt.MouseButton.LeftButton)
    assert "ZeroDivisionError: boom" in QApplication.clipboard().text()


def test_edits_undo_redo_save_and_reload_end_at_the_expected_character(qapp, tmp_path_factory):
    class Editing(RuleBasedStateMachine):
        """The model is a plain list of versions and a place in it."""

        def __init__(self):
            super().__init__()
            self.path = tmp_path_factory.mktemp("editing") / "a.json"
            self.versions, self.place = [new_character("A")], 0
            CHARACTER.write(self.path, self.versions[0])
            self.open()

        def open(self):
            self.workspace = Workspace(self.path.parent / "home")
            self.document = self.workspace.characters.open(self.path)

        def teardown(self):
            self.workspace.close()

        def expect(self, character):
            if character != self.versions[self.place]:
                self.versions[self.place + 1 :] = [character]
                self.place += 1

        @rule(moral=st.integers(-5, 105))
        def set_moral(self, moral):
            accepted = self.document.edit("", lambda sheet: replace(sheet, moral=moral))
            assert accepted == (0 <= moral <= 100)
            if accepted:
                self.expect(replace(self.versions[self.place], moral=moral))

        @rule(name=st.sampled_from(["Épée", "épée", "Arc", "Lire/Écrire"]), score=st.integers(-3, 30))
        def add_skill(self, name, score):
            skill, now = Skill(name, score), self.versions[self.place]
            self.document.edit("", lambda sheet: edits.with_skill_added(sheet, (0,), skill))
            if all(each.name.lower() != name.lower() for each in now.skills):
                self.expect(with_ids(replace(now, skills=(skill, *now.skills))))

        @rule()
        def undo(self):
            self.document.undo_stack.undo()
            self.place = max(0, self.place - 1)

        @rule()
        def redo(self):
            self.document.undo_stack.redo()
            self.place = min(len(self.versions) - 1, self.place + 1)

        @rule()
        def save(self):
            assert self.document.file.flush()
            assert CHARACTER.read(self.path).value == self.versions[self.place]

        @rule()
        def reopen(self):
            self.document.file.flush()
            self.workspace.close()
            self.open()
            self.versions, self.place = [self.versions[self.place]], 0

        @precondition(lambda self: not self.document.file.dirty)
        @rule(notes=st.text("aé\n", max_size=3))
        def change_outside(self, notes):
            changed = replace(self.versions[self.place], notes=notes)
            CHARACTER.write(self.path, changed)
            self.document.file.poll()
            # It is no step of ours, so undo and redo keep it.
            self.versions = [replace(version, notes=notes) for version in self.versions]

        @invariant()
        def is_as_expected(self):
            assert self.document.value == self.versions[self.place]

    run_state_machine_as_test(Editing, settings=settings(max_examples=25, stateful_step_count=25))
