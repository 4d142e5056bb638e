import shutil
from itertools import pairwise

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog
from python_calamine import CalamineWorkbook

from ls_sheet.app.rolling.roller import Request
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.sheet.edits import with_criterion_moved, with_entry_changed, with_skill_changed
from ls_sheet.ui.journal.browser import JournalBrowser
from ls_sheet.ui.journal.side_list import JournalList
from ls_sheet.ui.journal.table_model import TITLE
from tests.ui.settling import settle

CTRL = Qt.KeyboardModifier.ControlModifier


def clipboard():
    return QApplication.clipboard().text()


def listed(side):
    model = side.view.model()
    return [model.index(row, 0).data() for row in range(model.rowCount())]


def titles(browser):
    return [browser.model.index(row, TITLE).data() for row in range(browser.model.rowCount())]


def roll(window, document, action, *faces, secret_target=False, **given):
    window.workspace.roller.roll([Request(ACTIONS[action], (document,), given, secret_target)], faces)


@pytest.fixture
def mj(launch, data, tmp_path):
    """A campaign with a released journal, in which Maëlle played against the guard, and with Aldric."""
    (tmp_path / "players").mkdir()
    shutil.copy(data / "formats/journal/v1.jsonl", tmp_path / "journal.jsonl")
    for sheet in ("sheets/maelle.json", "gear/aldric.json"):
        shutil.copy(data / sheet, tmp_path / "players")
    window = launch(tmp_path)
    window.workspace.roster.finish_loading()
    return window


@pytest.fixture
def aldric(mj):
    return mj.workspace.characters.get("players/aldric.json")


@pytest.fixture
def browse(user):
    def open_from(window, command="Whole journal…"):
        user.choose(window.roll_menu, command)
        return window.findChild(JournalBrowser)

    return open_from


def test_the_mj_tells_hides_and_withdraws_from_the_side_list(mj, aldric, user, qtbot, delete_key):
    side = JournalList(mj.workspace)
    qtbot.addWidget(side)
    side.show()
    qtbot.waitUntil(lambda: side.view.model() is not None)
    user.type(side.narration, "<b>Night</b> falls.", enter=True)
    aldric.edit("", lambda sheet: with_criterion_moved(sheet, "health", 4))
    assert listed(side)[:2] == ["Aldric de Brisefer – Santé: +4 wounds", "<b>Night</b> falls."]
    side.view.grab()
    side.view.setCurrentIndex(side.view.model().index(0, 0))
    qtbot.keyClick(side.view, delete_key)
    assert aldric.value.difficulty.health.value == 7
    side.view.setCurrentIndex(side.view.model().index(1, 0))
    user.choose(side.commands.menu, "Hide from the players")
    mj.workspace.secrecy.set_masked(True)
    assert (listed(side)[1], side.selected()) == ("Secret entry", [])


def test_the_filters_pick_an_evening_and_a_skill_and_follow_a_rename(mj, aldric, browse, user):
    roll(mj, aldric, "attack", 17, 1, weapon="Lame de famille")
    aldric.edit("", lambda sheet: replace(sheet, name="Sire Aldric"))
    roll(mj, aldric, "test", 3, skill="Arc")
    browser = browse(mj)
    user.pick(browser.who, "Sire Aldric")
    assert titles(browser) == ["Arc", "Lame de famille"]
    user.pick(browser.skill, "Épée longue")
    assert titles(browser) == ["Lame de famille"]
    user.pick(browser.who, "Everyone")
    user.pick(browser.skill, "All skills")
    browser.evening.setCurrentIndex(2)
    assert (browser.evening.count(), browser.count.text()) == (3, "7 entries")


def test_the_recap_says_what_it_leaves_out_and_follows_a_reveal(
    mj, aldric, browse, user, monkeypatch, tmp_path
):
    mj.set_playing(True)
    roll(mj, aldric, "lockpick", 12, secret_target=True, target="11")
    browser = browse(mj)
    user.type(browser.entries.comment, "just over 11", enter=True)
    user.choose(browser.copy_button.menu(), "Copy as plain text")
    assert "1 comment is left out" in browser.banners.texts()[0] and "11" not in clipboard()
    browser.show_recap()
    preview, left_out = browser.recap.built.preview, browser.recap.built.left_out
    assert (preview.toPlainText(), left_out.isVisible()) == ("", False)
    user.click(browser.recap.built.in_full)
    assert preview.toPlainText().splitlines()[1:] == ["Aldric de Brisefer – Lockpicking: Success"]
    assert "secret target" in left_out.toPlainText() and "just over 11" in left_out.toPlainText()
    mj.workspace.secrecy.set_masked(True)
    assert (left_out.toPlainText(), left_out.isVisible()) == ("", False)
    mj.workspace.secrecy.set_masked(False)
    browser.tabs.setCurrentWidget(browser.entries)
    user.press(browser, "Reveal the target")
    browser.show_recap()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    user.choose(browser.export_button.menu(), "Export as BBCode (forums)…")
    assert "(12 against 11) — just over 11" in (tmp_path / "out.bbcode").read_text("utf-8")


def test_a_copy_of_released_rolls_shows_no_npc_score(mj, browse, user):
    browser = browse(mj)
    browser.entries.table.selectAll()
    user.choose(browser.copy_button.menu(), "Copy as plain text")
    assert "Discrétion" in clipboard() and "Ouïe" not in clipboard() and "Bvit" not in clipboard()


def test_progress_has_a_line_for_the_evening(mj, aldric, browse):
    aldric.edit("", lambda sheet: with_entry_changed(sheet, "counters", 1, value=15))
    aldric.edit("", lambda sheet: with_skill_changed(sheet, (1,), ticked=True))
    model = browse(mj, "Progress by evening…").progress.content().model
    assert model.rowCount() == 1
    assert [model.index(0, column).data() for column in range(1, 6)] == [
        "Aldric de Brisefer",
        "3",
        "",
        "",
        "Arc",
    ]


def test_the_journal_is_exported_as_a_workbook(mj, aldric, browse, user, monkeypatch, tmp_path):
    aldric.edit("", lambda sheet: with_entry_changed(sheet, "counters", 0, value=19), reason="007")
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out.xlsx"), ""))
    user.choose(browse(mj).export_button.menu(), "Export as workbook (.xlsx)…")
    heading, *rows = (
        CalamineWorkbook.from_path(tmp_path / "out.xlsx")
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    first, last = (dict(zip(heading, row, strict=True)) for row in (rows[0], rows[-1]))
    assert (first["Faces"], first["Total"], first["Date"].year, len(rows)) == ("1 19 8", -26, 2026, 7)
    assert (last["Subject"], last["Total"], last["Change"], last["Comment"]) == ("Or", 19, -12, "007")


def test_copies_use_the_format_last_chosen_even_after_a_restart(window, launch, user, qtbot):
    roll(window, window.document, "run", 5)
    user.choose(window.journal_list.copy_button.menu(), "Copy as BBCode (forums)")
    user.choose(window.journal_list.copy_button.menu(), "One line a roll")
    window.close()
    window = launch()
    roll(window, window.document, "run", 6)
    window.document.edit("", lambda sheet: with_criterion_moved(sheet, "fatigue", 1))
    qtbot.keyClick(window, Qt.Key.Key_C, CTRL | Qt.KeyboardModifier.ShiftModifier)
    assert clipboard() == "[b]Maëlle d'Orvède – Run: Total 12[/b] (6 → 12) [i](typed in)[/i]"
    view = window.journal_list.view
    qtbot.waitUntil(lambda: view.model() is not None)
    view.setCurrentIndex(view.model().index(0, 0))
    qtbot.keyClick(view, Qt.Key.Key_C, CTRL)
    assert clipboard() == "[b]Maëlle d'Orvède – Fatigue: +1[/b] (14 → 15)"


def test_a_long_copy_in_plain_text_can_be_had_in_one_piece(window, user):
    post = "\n\n".join(letter * 1500 for letter in "abc")
    window.workspace.posting.copy_post(post)
    assert clipboard() == "(1/3)\n" + "a" * 1500
    user.press(window.banners, "Copy it all at once")
    assert (clipboard(), window.banners.texts()) == (post, ["Copied. Paste it into your message."])


def test_a_long_copy_comes_in_parts_with_one_key_for_the_next(window, user, qtbot):
    window.workspace.journal.add([Narration(text=letter * 1500) for letter in "abc"])
    view = window.journal_list.view
    qtbot.waitUntil(lambda: view.model() is not None)
    view.selectAll()
    user.choose(window.journal_list.copy_button.menu(), "Copy as Markdown (Discord)")
    assert window.banners.texts() == ["Part 1 of 3 is copied. Paste it, then copy the next."]
    parts = [clipboard()]
    for _ in range(3):
        qtbot.keyClick(window, Qt.Key.Key_F6)
        parts.append(clipboard())
    assert [part[:7] for part in parts] == ["(1/3)\na", "(2/3)\nb", "(3/3)\nc", "(3/3)\nc"]
    assert window.banners.texts() == ["Part 3 of 3, the last, is copied."]


def test_a_players_rows_name_her_only_when_several_sheets_are_open(launch, copy_of):
    window = launch(copy_of("maelle"))
    roll(window, window.document, "test", 7, skill="Vue")
    model, (entry,) = window.findChild(JournalList).view.model(), window.workspace.journal.entries
    assert model.name_on(entry) == ""
    window.workspace.characters.open(copy_of("garde"))
    assert model.name_on(entry) == window.workspace.characters.documents[0].name


def test_a_row_is_drawn_anew_whenever_it_reads_otherwise(mj):
    mj.set_playing(True)
    view, workspace = mj.journal_list.view, mj.workspace
    with workspace.secrecy.switched(True):
        workspace.chronicle.narrate("Le traître est Aldric")
    key, pictures = workspace.journal.entries[0].id, []
    for change in (
        lambda: None,
        lambda: workspace.journal.set_withdrawn([key], True),
        lambda: workspace.secrecy.set_masked(True),
        view.selectAll,
        lambda: mj.session.restyle(theme="dark"),
    ):
        change()
        settle()
        pictures.append(view.viewport().grab(view.visualRect(view.model().index(0, 0))).toImage())
    assert all(before != after for before, after in pairwise(pictures))
