"""The campaign's game, its columns and notes, and the party view."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt

from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.campaign.folder import CAMPAIGN, PLAYERS
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.widgets.theme import DARK, current_theme, restyle_windows

MAELLE = "Maëlle d'Orvède"


def keys(table):
    return [column.key for column in table.rows.columns]


def change(mj, link, **fields):
    assert mj.workspace.characters.get(link).edit("Set up", lambda sheet: replace(sheet, **fields))


def tick(mj, table, *wanted, untick=()):
    def fill(dialog):
        for key in (*wanted, *untick):
            dialog.items[key].setCheckState(
                Qt.CheckState.Checked if key in wanted else Qt.CheckState.Unchecked
            )
        mj.user.click(dialog.go)

    mj.user.in_dialog(table.choose_columns, fill)


def type_in_cell(mj, name, key, text):
    mj.select(name, key=key)
    mj.qtbot.keyClick(mj.table, Qt.Key.Key_Return)
    field = mj.table.indexWidget(mj.table.currentIndex())
    mj.user.type(field, text)
    return field


def test_the_game_is_asked_once_and_sets_columns_templates_and_new_npcs(mj, user):
    assert {"speed", "die"} <= set(keys(mj.table))
    user.press(mj.roster.question, "Autres actions")
    assert ("speed" in keys(mj.table), "die" in keys(mj.table)) == (True, False)
    assert not mj.restart().roster.question.isVisible()
    offered = user.in_dialog(
        mj.roster.new_button.click,
        lambda dialog: [each.file for each in dialog.picker.choices.shown[1:]],
    )
    assert "soldat.json" in offered and "loup.json" not in offered
    mj.new_npcs("Sentinelle")
    assert (mj.saved("Sentinelle.json").game, mj.saved("Sentinelle.json").characteristics) == (
        "other_actions",
        {},
    )
    user.choose(mj.roster.game_button.menu(), "Lights and Shadows")
    assert ("speed" in keys(mj.table), "die" in keys(mj.table)) == (False, True)
    mj.new_npcs(template="Brigand")
    brigand = mj.saved("Brigand 1.json")
    assert (brigand.game, mj.cell("Brigand 1", "hit_points_left").data()) == ("lights_and_shadows", "15/15")


def test_a_skill_and_a_counter_are_columns_that_sort_edit_and_are_remembered(mj):
    change(mj, "Garde 2.json", counters=(Counter("Or", 7),))
    change(mj, "Garde 10.json", counters=(Counter("OR", 30),))
    flute = "skill:Musique/Flûte"
    tick(mj, mj.table, flute, "characteristic:Ouïe", untick=["moral"])
    offered = mj.user.in_dialog(mj.table.choose_columns, lambda dialog: list(dialog.items))
    (gold,) = (key for key in offered if key.startswith("counter:"))
    tick(mj, mj.table, gold)
    mj.table.sort_by(gold, True)
    mj.restart()
    assert "moral" not in keys(mj.table)
    assert (mj.column()[:2], mj.column(gold)) == (["Garde 10", "Garde 2"], ["30", "7", "–", "–"])
    total = int(mj.cell(MAELLE, flute).data())
    for name, key, text in (("Garde 2", gold, "+9+6"), ("Garde 1", gold, "5"), (MAELLE, flute, "+2")):
        mj.edit(name, key, text)
    mj.edit("Garde 10", flute, "8")
    mj.edit("Garde 10", "characteristic:Ouïe", "13")
    assert (mj.column(gold), mj.cell(MAELLE, flute).data()) == (["30", "22", "5", "–"], str(total + 2))
    guard = mj.saved("Garde 10.json")
    music = guard.skills[-1]
    assert (music.name, music.score, music.specialisations[0].score) == ("Musique", 0, 8)
    assert guard.characteristics["Ouïe"] == 13


def test_a_laptop_screen_shows_twenty_rows_even_while_the_game_is_asked(mj, qtbot):
    mj.window.resize(1366, 700)
    assert mj.roster.question.isVisible()
    qtbot.waitUntil(lambda: mj.table.viewport().height() >= 20 * mj.table.rowHeight(0))
    assert mj.window.height() == 700


def test_the_rows_follow_a_new_theme_and_zoom_without_being_built_again(mj, qapp):
    mj.select("Garde 2")
    height, theme = mj.table.rowHeight(0), current_theme()
    restyle_windows(qapp, DARK, 150)
    try:
        corner = mj.table.visualRect(mj.cell("Garde 2")).topLeft()
        assert mj.table.viewport().grab().toImage().pixelColor(corner).name() == DARK.selection
        assert mj.table.rowHeight(0) > height
    finally:
        restyle_windows(qapp, theme, 100)


def test_dragging_a_heading_orders_the_columns(mj, qtbot):
    mj.table.horizontalHeader().moveSection(mj.place("moral"), 1)
    qtbot.waitUntil(lambda: keys(mj.table)[:3] == ["name", "moral", "kind"])
    assert not any(mj.table.horizontalHeader().visualIndex(place) - place for place in range(5))
    assert keys(mj.restart().table)[1] == "moral"


def test_a_column_of_a_later_version_is_kept_and_not_shown(mj):
    mj.workspace.campaign_document.edit("", lambda each: replace(each, roster_columns=("aura", "moral")))
    tick(mj, mj.table, "speed")
    assert (keys(mj.table), mj.workspace.campaign.roster_columns[0]) == (["name", "moral", "speed"], "aura")


def test_hit_points_and_criteria_are_the_figures_in_force(mj):
    change(mj, "Garde 2.json", items=(Item("Enclume", weight=24.5),))
    assert (mj.cell("Garde 2", "load").data(), mj.cell("Garde 2", "die").data()[-3:]) == ("25", "16+")
    mj.edit("Garde 2", "load", "+3")
    assert (mj.cell("Garde 2", "load").data(), mj.saved("Garde 2.json").difficulty.load.value) == ("28", 3)
    mj.edit("Garde 2", "hit_points_left", "18")
    mj.edit("Garde 2", "hit_points_left", "-5")
    assert (mj.cell("Garde 2", "hit_points_left").data(), mj.cell("Garde 2", "health").data()) == (
        "13/18",
        "5",
    )


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("fatigue", "-30", "That makes"),
        ("moral", "101", "0 to 100"),
        ("speed", "2,5", "decimals"),
        ("name", " ", "blank"),
    ],
)
def test_a_cell_refuses_with_the_reason_and_keeps_its_value(mj, qtbot, key, text, reason):
    before = mj.saved("Garde 1.json")
    field = type_in_cell(mj, "Garde 1", key, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert reason in field.hint.text()
    mj.roster.search.setFocus()
    assert any(reason in each for each in mj.window.banners.texts())
    assert mj.saved("Garde 1.json") == before


def test_a_locked_sheet_keeps_its_scores_and_still_takes_wounds(mj, qtbot):
    change(mj, "Garde 2.json", locked=True)
    mj.edit("Garde 2", "health", "+2")
    field = type_in_cell(mj, "Garde 2", "speed", "9")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert ("locked" in field.hint.text(), mj.cell("Garde 2", "health").data()) == (True, "2")


def test_a_change_that_arrives_disturbs_neither_the_typing_nor_the_row(mj, qtbot):
    mj.table.sort_by("health", False)
    order, field = mj.column(), type_in_cell(mj, "Garde 2", "health", "+1")
    theirs = mj.saved("Garde 2.json")
    wounded = replace(theirs.difficulty, health=replace(theirs.difficulty.health, value=40))
    CHARACTER.write(mj.folder / "Garde 2.json", replace(theirs, difficulty=wounded))
    qtbot.waitUntil(lambda: mj.cell("Garde 2", "health").data() == "40")
    assert mj.column() == order
    qtbot.keyClicks(field, "8")
    qtbot.keyClick(field, Qt.Key.Key_Down)
    assert (mj.column()[-1], mj.column("health")[-1], mj.selected()) == ("Garde 2", "58", [order[1]])


def test_wounding_by_a_negative_number_is_refused_and_deals_nothing(mj):
    mj.select("Garde 2")
    mj.wound(10)
    mj.wound(-4)
    assert "without a minus" in mj.roster.bar.amount.hint.text()
    mj.roster.search.setFocus()
    mj.user.press(mj.roster, "Heal")
    assert mj.cell("Garde 2", "health").data() == "10"
    mj.wound("+3")
    assert mj.cell("Garde 2", "health").data() == "13"


def test_players_and_npcs_are_filtered_apart_and_the_choice_is_remembered(mj, user):
    user.press(mj.roster, "Players")
    assert mj.restart().column() == [MAELLE]
    user.press(mj.roster, "NPCs")
    user.type(mj.roster.search, "1")
    assert mj.column() == ["Garde 1", "Garde 10"]


def test_the_mask_hides_the_campaigns_notes_and_secret_states(mj, user):
    mj.command("Scenario")
    notes = mj.window.scenario.editor.text
    user.type(notes, "Le duc ment")
    change(mj, "Garde 2.json", states=(State("custom", name="Charmé", secret=True), State("dazed")))
    assert "Charmé" in mj.cell("Garde 2", "states").data()
    mj.workspace.secrecy.toggle_mask()
    cell = mj.cell("Garde 2", "states")
    assert "Charmé" not in cell.data() + cell.data(Qt.ItemDataRole.ToolTipRole)
    assert (notes.text(), notes.isVisible()) == ("", False)
    mj.workspace.secrecy.toggle_mask()
    assert notes.text() == "Le duc ment"
    assert mj.workspace.flush()
    assert CAMPAIGN.read(mj.folder / "campaign.json").value.secret_notes == "Le duc ment"


@pytest.fixture
def party(mj, sheet):
    """Bran, Célia and Maëlle. Bran has the most gold, and calls his experience by another name."""
    bran = replace(sheet("maelle"), name="Bran", counters=(Counter("Or", 9), Counter("Expérience", 2)))
    celia = replace(sheet("maelle"), name="Célia", characteristics={"Vue": 19}, items=(Item("Potion"),))
    mj.workspace.files.add("Set up", [bran, celia], PLAYERS)
    mj.window.set_playing(True)
    return mj.window.party


def test_the_party_view_shows_the_players_alone_on_its_own_columns(mj, party):
    rows = party.table.rows
    sight = [rows.index(line, rows.place_of("characteristic:Vue")) for line in range(rows.rowCount())]
    assert [row.name for row in rows.shown] == ["Bran", "Célia", MAELLE]
    assert [bool(cell.data(Qt.ItemDataRole.AccessibleDescriptionRole)) for cell in sight] == [
        False,
        True,
        False,
    ]
    tick(mj, party.table, "counter:Or")
    assert ("counter:Or" in keys(party.table), "counter:Or" in keys(mj.table)) == (True, False)
    assert mj.restart().workspace.campaign.party_columns[-2:] == ("counter:Or", "states")
