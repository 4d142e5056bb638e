import json
import random
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QPoint, Qt
from PySide6.QtWidgets import (
    QLabel,
    QProgressBar,
)

from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.campaign.rows import row_of
from ls_sheet.storage.json.formats import CHARACTER

MAELLE = "Maëlle d'Orvède"
EVERYONE = ["Garde 1", "Garde 2", "Garde 10", MAELLE]


def sort_by(mj, key):
    header = mj.table.horizontalHeader()
    point = QPoint(header.sectionViewportPosition(mj.place(key)) + 12, 5)
    mj.qtbot.mouseClick(header.viewport(), Qt.MouseButton.LeftButton, pos=point)


def test_rows_show_the_die_in_force_and_the_worst_criteria(mj, qtmodeltester):
    assert mj.column() == EVERYONE
    assert [text[-3:] for text in mj.column("die")] == ["16+", "20+", "20+", "19+"]
    keys = [column.key for column in mj.table.rows.columns]
    worst = [key for key in keys if mj.cell("Garde 1", key).data(Qt.ItemDataRole.AccessibleDescriptionRole)]
    assert worst == ["health", "armour"]
    for model in (mj.table.model(), mj.window.encounter.table.model(), mj.window.results.list.model()):
        qtmodeltester.check(model)


def test_opening_and_looking_write_nothing(mj):
    before = {path: path.read_bytes() for path in mj.folder.rglob("*") if path.is_file()}
    mj.select(*EVERYONE)
    mj.restart()
    assert {path: path.read_bytes() for path in mj.folder.rglob("*") if path.is_file()} == before


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("MAELLE", [MAELLE]),
        ("elite", EVERYONE[:2]),
        ("ronfle garde", ["Garde 2"]),
        ("flûte", [MAELLE]),
        ("zzz", []),
    ],
)
def test_search_covers_names_tags_notes_and_skills(mj, user, text, found):
    user.type(mj.roster.search, text)
    assert mj.column() == found


def test_a_command_never_hits_a_row_that_the_filter_hides(mj, user):
    mj.select(*EVERYONE)
    user.pick(mj.roster.tags, "Élite")
    mj.wound(1)
    user.pick(mj.roster.tags, "Any tag")
    assert mj.column("health") == ["22", "1", "0", "4"]


def test_sorting_keeps_the_selection_and_follows_edits(mj):
    mj.select("Garde 2")
    sort_by(mj, "health")
    sort_by(mj, "health")
    assert (mj.column(), mj.selected()) == (["Garde 1", MAELLE, "Garde 2", "Garde 10"], ["Garde 2"])
    mj.wound(30)
    assert (mj.column()[0], mj.selected()) == ("Garde 2", ["Garde 2"])
    sort_by(mj, "die")
    assert mj.restart().column() == ["Garde 10", MAELLE, "Garde 1", "Garde 2"]


def test_rows_that_come_go_and_move_always_end_in_order(mj, qtmodeltester):
    roster, chance = mj.workspace.roster, random.Random(1)
    sort_by(mj, "moral")
    qtmodeltester.check(mj.table.model())
    for _ in range(40):
        links = [f"{chance.randrange(15)}.json" for _ in range(4)]
        roster.put(row_of(link, Character(name=link, moral=chance.randrange(9))) for link in links[1:])
        roster.drop(links[:1])
        assert mj.column() == [
            row.name for row in sorted(roster.rows.values(), key=lambda row: (row.moral, row.order))
        ]


def test_editing_in_place_rewrites_that_file_alone_even_with_a_copied_id(mj):
    before = {path: path.stat().st_mtime_ns for path in mj.folder.rglob("*.json")}
    for key, text in {
        "health": "+4",
        "fatigue": "11",
        "speed": "−2",
        "moral": "75",
        "tags": "pont, nuit",
    }.items():
        mj.edit("Garde 1", key, text)
    mj.edit("Garde 1", "name", "Sergent <b>Brun")
    sheet = mj.saved("Garde 1.json")
    assert (sheet.difficulty.health.value, sheet.difficulty.fatigue.value, sheet.bonuses.speed) == (
        25,
        11,
        -2,
    )
    assert (sheet.name, sheet.moral, sheet.tags) == ("Sergent <b>Brun", 75, ("pont", "nuit"))
    assert mj.window.sheet.view.header.moral.value() == 75
    assert "<b>" not in mj.cell(sheet.name).data(Qt.ItemDataRole.ToolTipRole)
    assert [path.name for path, time in before.items() if path.stat().st_mtime_ns != time] == ["Garde 1.json"]


def test_a_row_that_is_renamed_out_of_the_search_stays_under_its_editor(mj, user):
    user.type(mj.roster.search, "garde 2")
    mj.edit("Garde 2", "name", "Anselme")
    assert mj.column() == ["Anselme"]


def test_a_digit_edits_escape_takes_back_and_a_letter_searches(mj, qtbot):
    mj.select("Garde 1", key="health")
    qtbot.keyClick(mj.table, "3")
    assert mj.table.indexWidget(mj.table.currentIndex()).text() == "3"
    qtbot.keyClick(mj.table.indexWidget(mj.table.currentIndex()), Qt.Key.Key_Escape)
    assert mj.cell("Garde 1", "health").data() == "21"
    qtbot.keyClick(mj.table, "v")
    assert (mj.roster.search.text(), mj.column()) == ("v", [MAELLE])


def test_bulk_edits_and_deletion_are_one_undo_step_each(mj, qtbot, delete_key):
    mj.new_npcs("Rat", count=12)
    mj.wound(3)
    mj.answer(lambda: mj.on_selection("Add a tag…"), "égout")
    qtbot.waitUntil(lambda: CHARACTER.read(mj.folder / "Rat 1.json").value.tags == ("égout",))
    qtbot.keyClick(mj.table, delete_key)
    assert (mj.column(), mj.selected(), mj.window.document) == (EVERYONE, [], None)
    mj.undo()
    assert mj.column("tags")[4:] == ["égout"] * 12
    mj.undo()
    assert (mj.column("tags")[4:], mj.column("health")[4:]) == ([""] * 12, ["3"] * 12)
    mj.undo()
    assert mj.saved("Rat 12.json").difficulty.health.value == 0
    mj.undo()
    assert mj.column() == EVERYONE
    for _ in range(2):
        mj.redo()
    assert mj.saved("Rat 7.json").difficulty.health.value == 3


@pytest.mark.parametrize("neighbour", ["Garde 1", "Garde 10"])
def test_the_neighbour_of_a_deleted_row_shows_its_sheet_when_clicked(mj, neighbour):
    mj.select("Garde 2")
    mj.command("Delete the selection")
    mj.select(neighbour)
    assert mj.window.document.name == neighbour


def test_no_progress_bar_is_left_after_undoing_a_deletion(mj):
    mj.select("Garde 2")
    mj.command("Delete the selection")
    mj.undo()
    assert mj.roster.bar.progress.isHidden() and "selected" in mj.roster.bar.count.text()


def test_a_deleted_file_is_recovered_after_a_restart_with_its_note(mj, user):
    mj.select("Garde 10")
    user.type(mj.window.sheet.page.text, "espion")
    mj.command("Delete the selection")
    mj.restart()
    mj.new_npcs("Garde 10")
    assert mj.window.sheet.page.text.text() == ""
    user.in_dialog(lambda: mj.command("Deleted characters…"), lambda dialog: user.click(dialog.go))
    assert (mj.table.selection, mj.window.sheet.page.text.text()) == (["Garde 10.json"], "espion")


def test_a_number_is_never_given_twice(mj):
    mj.select("Garde 10")
    mj.command("Delete the selection")
    mj.new_npcs("garde", count=2)
    assert mj.selected() == ["garde 11", "garde 12"]
    mj.undo()
    mj.restart().new_npcs(template="Garde")
    assert mj.selected() == ["Garde 13"]


def test_npcs_come_from_a_name_a_copy_or_a_template_of_ones_own(mj):
    for _ in range(2):
        mj.new_npcs("../CON: x")
    assert mj.column().count("../CON: x") == 2
    mj.select("Garde 1")
    (mj.folder / "templates").mkdir()
    CHARACTER.write(
        mj.folder / "templates" / "Vétéran.json", replace(mj.saved("Garde 1.json"), name="Vétéran")
    )
    mj.new_npcs(template="A copy of")
    mj.new_npcs(template="Vétéran")
    for link in ("Garde 11.json", "Vétéran 1.json"):
        assert (mj.saved(link).bonuses.speed, mj.saved(link).difficulty.health.value) == (4, 0)


def test_a_players_change_shows_live_and_undo_leaves_it_alone(mj, qtbot):
    mj.select(MAELLE)
    mj.select("Garde 2")
    mj.wound(5)
    CHARACTER.write(mj.folder / "players/maelle.json", replace(mj.saved("players/maelle.json"), moral=33))
    qtbot.waitUntil(lambda: mj.cell(MAELLE, "moral").data() == "33")
    mj.undo()
    assert (mj.saved("players/maelle.json").moral, mj.cell("Garde 2", "health").data()) == (33, "0")
    assert mj.workspace.findChild(QFileSystemWatcher).files() == []


def test_notes_and_unsaved_edits_follow_a_file_that_is_moved(mj, user, qtbot):
    mj.select("Garde 2")
    user.type(mj.window.sheet.page.text, "espion")
    mj.wound(2)
    with qtbot.waitSignal(mj.workspace.roster.swept):
        user.in_dialog(
            lambda: mj.command("Move to the players' folder"),
            lambda box: user.press(box, "Give them to the players"),
        )
    assert mj.table.selection == ["players/Garde 2.json"]
    (mj.folder / "players/Garde 2.json").rename(mj.folder / "Traître.json")
    qtbot.waitUntil(lambda: mj.table.selection == ["Traître.json"])
    mj.undo()
    assert (mj.saved("Traître.json").difficulty.health.value, mj.window.sheet.page.text.text()) == (
        0,
        "espion",
    )
    mj.undo()
    mj.redo()
    assert mj.window.sheet.page.text.text() == "espion"
    assert not any("Garde 2" in name for name in mj.files())


def test_a_file_removed_from_outside_passes_its_selection_to_nobody(mj, qtbot):
    mj.select("Garde 2")
    (mj.folder / "Garde 2.json").unlink()
    qtbot.waitUntil(lambda: "Garde 2" not in mj.column())
    assert (mj.selected(), mj.window.document) == ([], None)


def test_a_damaged_file_is_a_row_with_its_reason_until_it_is_mended(mj, qtbot):
    (mj.folder / "cut.json").write_text('{"name": "Ab', encoding="utf-8")
    (mj.folder / "twice.json").write_text('{"name": "Bis", "moral": 1, "moral": 2}', encoding="utf-8")
    qtbot.waitUntil(lambda: len(mj.column()) == 6)
    assert "cut short" in mj.cell("cut.json", "kind").data()
    assert "given twice" in mj.cell("twice.json", "kind").data()
    mj.select("Garde 2", "cut.json")
    mj.wound(1)
    assert mj.cell("Garde 2", "health").data() == "1"
    assert any(
        "cut short" in each.text() for each in mj.window.sheet.findChildren(QLabel) if each.isVisible()
    )
    (mj.folder / "cut.json").write_text('{"name": "Abbé"}', encoding="utf-8")
    qtbot.waitUntil(lambda: mj.window.document is not None)
    assert mj.window.document.value.name == "Abbé"


def test_a_lost_folder_is_a_banner_and_nothing_is_made_in_its_place(mj, qtbot):
    watcher = mj.workspace.roster.findChild(QFileSystemWatcher)
    # Windows keeps a deleted folder for as long as it is watched.
    watcher.removePaths(watcher.directories())
    shutil.rmtree(mj.folder)
    qtbot.waitUntil(lambda: any("not there" in text for text in mj.window.banners.texts()))
    assert (mj.column(), mj.folder.exists()) == (EVERYONE, False)


def test_the_players_folder_cannot_be_opened_as_a_campaign(mj, user):
    mj.new_npcs("Rat", count=2)
    said = user.in_dialog(lambda: mj.window.open_paths([mj.folder / "players"]), lambda box: box.text())
    assert "shared with the players" in said
    assert mj.window.session.window is mj.window


def test_a_large_roster_shows_progress_and_then_returns_to_its_place(mj, monkeypatch):
    mj.select("Garde 2")
    assert mj.window.close()
    for name in ("_FIRST_READ", "_LATER_READ"):
        monkeypatch.setattr(f"ls_sheet.app.campaign.roster.{name}", 1)
    shown = []
    monkeypatch.setattr(
        QProgressBar, "setValue", lambda bar, done: shown.append((done, bar.maximum(), bar.isVisible()))
    )
    mj.start()
    assert (3, 4, True) in shown
    assert (mj.roster.bar.progress.isVisible(), mj.column(), mj.selected()) == (False, EVERYONE, ["Garde 2"])


def test_a_change_on_both_sides_is_merged_before_a_deletion(mj):
    mj.select("Garde 2")
    theirs = replace(mj.saved("Garde 2.json"), moral=1)
    mj.wound(5)
    CHARACTER.write(mj.folder / "Garde 2.json", theirs)
    mj.command("Delete the selection")
    assert not (mj.folder / "Garde 2.json").exists()
    mj.undo()
    saved = mj.saved("Garde 2.json")
    assert (saved.difficulty.health.value, saved.moral) == (5, 1)


def test_a_newer_campaign_file_is_left_untouched(empty):
    newer = json.dumps({"format": "ls-sheet/campaign", "version": 99})
    (empty.folder / "campaign.json").write_text(newer, encoding="utf-8")
    mj = empty.start(empty.folder)
    mj.new_npcs("Garde", count=2)
    assert any("newer" in text for text in mj.window.banners.texts())
    assert (mj.folder / "campaign.json").read_text(encoding="utf-8") == newer


def test_the_quick_line_finds_a_character_and_a_new_language_keeps_the_place(mj, user, qtbot):
    user.type(mj.window.quick_line, "garde 10", enter=True)
    assert mj.selected() == ["Garde 10"]
    mj.wound(2)
    session = mj.window.session
    mj.command("Français")
    qtbot.waitUntil(lambda: session.window is not mj.window)
    assert session.window.roster.table.selection == ["Garde 10.json"]
    session.window.edit_menu.actions()[0].trigger()
    assert mj.saved("Garde 10.json").difficulty.health.value == 0


def test_a_dragged_column_keeps_its_width_until_a_double_click_on_its_edge(mj, qtbot):
    def edge():
        return QPoint(mj.table.columnWidth(0) - 1, 5)

    left, header, usual = Qt.MouseButton.LeftButton, mj.table.horizontalHeader(), mj.table.columnWidth(0)
    end = edge() + QPoint(60, 0)
    qtbot.mousePress(header.viewport(), left, pos=edge())
    qtbot.mouseMove(header.viewport(), end)
    qtbot.mouseRelease(header.viewport(), left, pos=end)
    assert mj.table.columnWidth(0) == usual + 60
    sort_by(mj, "die")
    mj.restart()
    assert mj.table.columnWidth(0) == usual + 60
    qtbot.mouseDClick(mj.table.horizontalHeader().viewport(), left, pos=edge())
    assert mj.table.columnWidth(0) <= usual


def test_a_rest_for_too_many_is_refused_rather_than_given_to_some(mj, monkeypatch):
    monkeypatch.setattr("ls_sheet.ui.campaign.dialogs.MAX_SHEETS", 3)
    refusals = []
    mj.workspace.refused.connect(refusals.append)
    mj.table.selectAll()
    mj.user.press(mj.roster, "Rest…")
    assert refusals == ["A rest takes at most 3 characters at a time."]


def test_the_selection_is_not_painted_where_qt_would_leave_it_behind(mj):
    table = mj.table
    table.set_widths(dict.fromkeys((each.key for each in table.rows.columns), 2))
    mj.select("Garde 1")
    picture, x = table.viewport().grab().toImage(), table.horizontalHeader().length() + 2
    selected, other = (table.rowViewportPosition(row) + 1 for row in (0, 1))
    assert picture.pixel(1, selected) != picture.pixel(1, other)
    assert x < picture.width() and picture.pixel(x, selected) == picture.pixel(x, other)
