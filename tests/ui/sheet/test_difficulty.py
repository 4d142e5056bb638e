from PySide6.QtCore import Qt

from .gestures import key_of, texts


def test_a_click_on_the_table_changes_the_die_and_every_chance(window, skills, user):
    table = window.difficulty
    user.click_cell(table.table, table.model.index(0, 2))
    assert (table.die.text(), texts(skills, "Flûte")[-1]) == ("1D20 sf.20+", "95 %")
    user.click_cell(table.table, table.model.index(2, 1))
    assert window.document.value.difficulty.health.value == 21
    assert (table.die.text(), texts(skills, "Flûte")[-1]) == ("1D20 sf.16+", "79 %")
    tip = skills.section.tip(window.document.value, window.workspace.rules, key_of(skills, "Musique"), "name")
    assert "Fumble: 18.8" in tip


def test_a_click_on_the_lit_cell_heals_nothing(aldric, user):
    table, before = aldric.difficulty, aldric.document.value
    user.click_cell(table.table, table.model.index(0, 1))
    user.click_cell(table.table, table.model.index(1, 3))
    assert aldric.document.value == before


def test_a_cell_counts_the_gear_and_cannot_go_under_it(aldric, user):
    table = aldric.difficulty
    user.click_cell(table.table, table.model.index(2, 3))
    assert (aldric.document.value.difficulty.load.value, table.values["load"].value()) == (9, 21)
    user.click_cell(table.table, table.model.index(0, 3))
    assert table.values["load"].value() == 21 and "gear alone" in aldric.banners.texts()[0]


def test_what_is_typed_for_one_sheet_never_goes_to_the_next(window, user):
    maelle = window.document
    user.type(window.difficulty.values["health"], "30")
    window.tabs.setCurrentIndex(0)
    assert maelle.value.difficulty.health.value == 30 != window.document.value.difficulty.health.value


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
        user.type(window.difficulty.values[key], "0", enter=True)
    assert worst() == []


def test_a_step_changes_the_ranges(window, user):
    user.click(window.difficulty.steps_button)
    user.type(window.difficulty.steps["fatigue"], "4", enter=True)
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
