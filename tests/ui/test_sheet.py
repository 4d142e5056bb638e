import pytest
from PySide6.QtCore import QMimeData, QModelIndex, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.abilities import abilities
from ls_sheet.ui.widgets.pictures import SIDE, portrait_image

NAME, SCORE, SUCCESS, FUMBLE = range(4)


def cell(view, key, column=NAME):
    position = next(place for place, each in view.abilities.abilities.items() if each.key == key)
    return view.abilities.index_at(position).siblingAtColumn(column)


def row_text(view, key):
    return [cell(view, key, column).data().replace("\u00a0", " ") for column in range(4)]


def keys(window):
    return [each.key for each in abilities(window.document.value) if not each.is_characteristic]


def editor(view):
    return view.indexWidget(view.currentIndex())


def commit(user, view, text):
    user.type(editor(view), text, enter=True)
    QApplication.processEvents()


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    actions, button, keys = (
        Qt.DropAction.CopyAction,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    window.dropEvent(QDropEvent(QPointF(5, 5), actions, data, button, keys))


@pytest.fixture
def skills(window):
    return window.sheet.abilities.skills


def test_rows_show_the_cascade_and_the_chances(skills):
    assert row_text(skills, "Musique/Flûte") == ["Flûte", "+9 = 21", "91 %", "0.9 %"]
    assert row_text(skills, "Bijoux/Colliers/Rivière de diamants")[1:] == ["+5/2 = 13", "65 %", "–"]


def test_a_click_on_the_table_changes_the_die_and_every_chance(window, user):
    table, view = window.difficulty, window.sheet.abilities.characteristics
    user.click_cell(table.table, table.model.index(0, 2))
    assert table.die.text() == "1D20 sf.20+"
    assert row_text(view, "Pouvoir")[2:] == ["60 %", "4.3 %"]
    user.click_cell(table.table, table.model.index(2, 1))
    assert window.document.value.difficulty.health.value == 21
    assert table.die.text() == "1D20 sf.16+"
    assert row_text(view, "Pouvoir")[2:] == ["60 %", "18.8 %"]


def test_the_worst_criteria_are_marked_in_words_too(window, user):
    model = window.difficulty.model

    def worst():
        cells = [(row, column) for row in range(5) for column in range(1, 5)]
        return [each for each in cells if model.item(*each).accessibleDescription() == "worst criterion"]

    assert worst() == [(1, 2)]
    user.press(window.difficulty, "Raise Portées")
    assert worst() == [(1, 2), (1, 3)]
    assert [model.headerData(column, Qt.Orientation.Horizontal) for column in (1, 2)] == ["Santé", "FATIGUE"]
    for key in ("fatigue", "load"):
        user.type(window.difficulty.values[key], "0")
    assert worst() == []


def test_a_step_changes_the_ranges(window, user):
    user.click(window.difficulty.steps_button)
    user.type(window.difficulty.steps["fatigue"], "4")
    assert [window.difficulty.model.item(row, 2).text() for row in range(5)] == [
        "0–4",
        "5–8",
        "9–12",
        "13–16",
        "17+",
    ]
    assert window.difficulty.die.text() == "1D20 sf.11+"


def test_the_table_answers_the_keyboard(window, qtbot):
    table = window.difficulty.table
    table.setCurrentIndex(window.difficulty.model.index(3, 1))
    qtbot.keyClick(table, Qt.Key.Key_Space)
    assert window.difficulty.die.text() == "1D20 sf.11+"


def test_renaming_shows_in_the_title_and_undoes_in_one_step(window, user, qtbot):
    name = window.sheet.header.name
    user.type(name, "<b>Zoé</b> & [*] Cie")
    assert window.windowHandle().title().startswith("<b>Zoé</b> & [*] Cie")
    assert window.tabs.tabText(1) == "<b>Zoé</b> && [*] Cie"
    qtbot.keyClick(name, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert name.text() == window.document.value.name == "Maëlle d'Orvède"
    qtbot.keyClick(name, Qt.Key.Key_Y, Qt.KeyboardModifier.ControlModifier)
    assert window.document.value.name == "<b>Zoé</b> & [*] Cie"


def test_an_emptied_name_comes_back(window, user):
    user.type(window.sheet.header.name, "", enter=True)
    assert window.sheet.header.name.text() == "Maëlle d'Orvède"


@pytest.mark.parametrize(("typed", "value"), [("−2", -2), ("+ 3", 3), ("\u00a04", 4), ("2-1", 1)])
def test_numbers_are_read_as_people_type_them(window, user, typed, value):
    user.type(window.sheet.header.bonuses["speed"], typed, enter=True)
    assert window.document.value.bonuses.speed == value


def test_a_moral_past_its_range_is_refused(window, user):
    user.type(window.sheet.header.moral, "150", enter=True)
    assert "from 0 to 100" in window.sheet.header.moral.hint.text()
    assert window.document.value.moral == 60


def test_add_name_and_score_a_skill_and_its_specialisation(window, skills, user, qtbot):
    menu = window.sheet.abilities.add_button.menu()
    user.choose(menu, "Skill")
    commit(user, skills, "Équitation")
    qtbot.keyClick(skills, Qt.Key.Key_1)
    user.type(editor(skills), "2", replace=False, enter=True)
    QApplication.processEvents()
    user.choose(menu, "Specialisation of the selected skill")
    commit(user, skills, "Galop")
    user.click_cell(skills, cell(skills, "Équitation/Galop", SCORE))
    commit(user, skills, "3")
    assert row_text(skills, "Équitation/Galop")[:3] == ["Galop", "+3 = 15", "75 %"]
    assert window.workspace.journal.rolls == []


def test_tab_goes_from_a_name_to_its_score_and_on_down_the_scores(window, skills, user, qtbot):
    user.click_cell(skills, cell(skills, "Discrétion"))
    qtbot.keyClick(skills, Qt.Key.Key_F2)
    for text in ("Furtivité", "17", "3"):
        user.type(editor(skills), text)
        qtbot.keyClick(editor(skills), Qt.Key.Key_Tab)
    listed = [(skill.name, skill.score) for skill in window.document.value.skills[1:4]]
    assert listed == [("Furtivité", 17), ("Camouflage", 3), ("Séduction", 11)]


def test_down_keeps_the_typed_score_and_leaves_the_cell(window, skills, user, qtbot):
    user.click_cell(skills, cell(skills, "Marchandage", SCORE))
    user.type(editor(skills), "12")
    qtbot.keyClick(editor(skills), Qt.Key.Key_Down)
    assert window.document.value.skills[0].score == 12
    assert skills.currentIndex().siblingAtColumn(NAME).data() == "Discrétion"


def test_escape_takes_back_a_skill_that_was_never_named(window, skills, user, qtbot):
    before = keys(window)
    user.choose(window.sheet.abilities.add_button.menu(), "Skill")
    qtbot.keyClick(editor(skills), Qt.Key.Key_Escape)
    assert keys(window) == before


def test_the_panel_keeps_a_skill_through_its_renaming(window, skills, user, qtbot):
    panel = window.roll_panels.open("test", {"skill": "Camouflage"})
    skills.setCurrentIndex(cell(skills, "Camouflage"))
    qtbot.keyClick(skills, Qt.Key.Key_F2)
    commit(user, skills, "Ruse")
    assert panel.form.given()["skill"] == "Ruse"


def test_an_open_cell_is_dropped_when_its_row_goes(window, user):
    window.sheet.pages.setCurrentIndex(1)
    saved = window.sheet.actions_page.saved_rolls
    user.click(saved.add_button)
    commit(user, saved.view, "Arc")
    user.click(saved.add_button)
    user.type(editor(saved.view), "Dague")
    saved.delete_button.click()
    window.quick_line.setFocus()
    assert [each.name for each in window.document.value.saved_rolls] == ["Arc"]


def test_undo_while_a_cell_is_open_is_not_typed_over(window, skills, user):
    user.click_cell(skills, cell(skills, "Marchandage", SCORE))
    user.type(editor(skills), "3")
    window.workspace.undo_stack.undo()
    window.quick_line.setFocus()
    assert window.document.value.skills[0].score == 14


def test_a_name_that_is_taken_is_refused_and_the_old_one_kept(window, skills, user, qtbot):
    user.click_cell(skills, cell(skills, "Camouflage"))
    qtbot.keyClick(skills, Qt.Key.Key_F2)
    commit(user, skills, "marchandage")
    assert "“marchandage” is already on the sheet." in window.banners.texts()
    assert "Camouflage" in keys(window)


def test_escape_takes_back_what_was_typed_in_a_cell(window, skills, user, qtbot):
    before = keys(window)
    user.click_cell(skills, cell(skills, "Camouflage"))
    qtbot.keyClick(skills, Qt.Key.Key_F2)
    user.type(editor(skills), "Ruse")
    assert "Ruse" in keys(window)
    qtbot.keyClick(editor(skills), Qt.Key.Key_Escape)
    assert keys(window) == before


def test_skills_move_nest_and_go_with_the_keyboard(window, skills, user, qtbot):
    before = keys(window)
    user.click_cell(skills, cell(skills, "Discrétion"))
    skills.setFocus()
    control = Qt.KeyboardModifier.ControlModifier
    qtbot.keyClick(skills, Qt.Key.Key_Down, control)
    assert keys(window)[:3] == ["Marchandage", "Camouflage", "Discrétion"]
    qtbot.keyClick(skills, Qt.Key.Key_Right, control)
    assert row_text(skills, "Camouflage/Discrétion")[1] == "+16 = 25"
    qtbot.keyClick(skills, Qt.Key.Key_Left, control)
    qtbot.keyClick(skills, Qt.Key.Key_Up, control)
    assert keys(window) == before
    qtbot.keyClick(skills, Qt.Key.Key_Delete)
    assert "Discrétion" not in keys(window)
    window.workspace.undo_stack.undo()
    assert keys(window) == before


def test_a_skill_is_dragged_under_another_but_never_too_deep(window, skills, qtbot):
    def drag(key, onto):
        model = skills.abilities
        model.dropMimeData(
            model.mimeData([cell(skills, key)]), Qt.DropAction.MoveAction, -1, -1, cell(skills, onto)
        )
        QApplication.processEvents()

    drag("Séduction", "Musique")
    assert "Musique/Séduction" in keys(window)
    drag("Bijoux", "Musique")
    assert "Bijoux/Colliers" in keys(window)
    assert "too deep" in window.banners.texts()[0]


def test_moving_a_characteristic_is_saved(window, user, qtbot, launch):
    view = window.sheet.abilities.characteristics
    user.click_cell(view, cell(view, "Force"))
    view.setFocus()
    qtbot.keyClick(view, Qt.Key.Key_Down, Qt.KeyboardModifier.ControlModifier)
    window.close()
    assert list(launch().document.value.characteristics)[:2] == ["Pouvoir", "Force"]


def test_known_materials_are_offered(window, user):
    menu = window.sheet.abilities.add_button.menu()
    user.choose(menu, "Métal › Or")
    commit(user, window.sheet.abilities.skills, "2")
    user.choose(menu, "Pierre › Marbre")
    found = {each.key: (each.craft, each.score) for each in abilities(window.document.value)}
    assert (found["Métal/Or"], found["Pierre/Marbre"]) == (("material", 10), ("material", 0))


def test_the_filter_ignores_accents_and_keeps_parents(window, skills, user):
    user.type(window.sheet.abilities.filter, "FLUTE", enter=True)
    shown = [row for row in range(skills.model().rowCount()) if not skills.isRowHidden(row, QModelIndex())]
    assert [skills.model().index(row, 0).data() for row in shown] == ["Musique"]
    assert skills.currentIndex().data() == "Flûte"


def test_the_other_actions_page_edits_the_character(window, user):
    window.sheet.pages.setCurrentIndex(1)
    page = window.sheet.actions_page
    user.type(page.athletics, "4")
    user.type(page.run_modifier, "-2")
    user.click(page.water_breathing)
    for named, name, value in ((page.action_skills, "Esquive", "3"), (page.armour_classes, "Bras", "2")):
        user.click(named.add_button)
        commit(user, named.view, name)
        user.click_cell(named.view, named.view.currentIndex().siblingAtColumn(SCORE))
        commit(user, named.view, value)
    sheet = window.document.value
    assert (sheet.athletics_level, sheet.armour.run_modifier, sheet.water_breathing) == (4, -2, True)
    assert (sheet.action_skills["Esquive"], sheet.armour.classes) == (3, {"Bras": 2})
    user.click_cell(page.action_skills.view, page.action_skills.model.index(4, NAME), double=True)
    assert window.roll_panels.panel.result_view.roll.throws[0].terms[0].name == "Esquive"


def test_a_saved_roll_needs_valid_dice(window, user):
    window.sheet.pages.setCurrentIndex(1)
    saved = window.sheet.actions_page.saved_rolls
    user.click(saved.add_button)
    commit(user, saved.view, "Hache")
    user.click_cell(saved.view, saved.model.index(0, SCORE))
    commit(user, saved.view, "2d8 plus")
    assert "should be" in window.banners.texts()[0]
    assert [(each.name, each.dice) for each in window.document.value.saved_rolls] == [("Hache", "1D6")]


def test_notes_keep_lines_and_no_break_spaces(window, user):
    window.sheet.pages.setCurrentIndex(2)
    page = window.sheet.notes_page
    page.notes.insertPlainText("Dette\u00a0: 12 écus\nVoir <Léon>")
    user.type(page.tags, "voleuse, port ,")
    sheet = window.document.value
    assert (sheet.notes, sheet.tags) == ("Dette\u00a0: 12 écus\nVoir <Léon>", ("voleuse", "port"))


def test_a_dropped_picture_is_scaled_into_the_portrait(window, tmp_path, qtbot):
    picture = QImage(3000, 1500, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "moi.png"))
    with qtbot.waitSignal(window.document.changed):
        drop(window, tmp_path / "moi.png")
    assert portrait_image(window.document.value.portrait).size().toTuple() == (SIDE, SIDE // 2)
    (tmp_path / "faux.jpg").write_text("no picture")
    with qtbot.waitSignal(window.document.refused):
        drop(window, tmp_path / "faux.jpg")
    assert "not a picture" in window.banners.texts()[0]


def test_a_dropped_sheet_opens_once_in_its_own_tab(window, copy_of):
    path = copy_of("ondine")
    drop(window, path, path)
    assert [window.tabs.tabText(index) for index in range(window.tabs.count())][1:] == [
        "Maëlle d'Orvède",
        "Ondine",
    ]
    assert window.windowTitle().startswith("Ondine")


def test_models_keep_qts_contract_through_edits(window, user, qtmodeltester):
    sheet = window.sheet
    lists = [each.model() for each in sheet.abilities.lists] + [
        each.model for each in sheet.actions_page.lists
    ]
    window.roll_panels.open("test", roll=True)
    user.type(window.quick_line, "d")
    for model in (
        *lists,
        window.difficulty.model,
        window.journal_list.view.model(),
        window.quick_line.completions,
    ):
        qtmodeltester.check(model)
        user.choose(sheet.abilities.add_button.menu(), "Skill")
        user.press(window.difficulty, "Raise Fatigue")
        window.roll_panels.roll_current()
        window.workspace.undo_stack.undo()
    assert len(window.workspace.journal.rolls) == 9
