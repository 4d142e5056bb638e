import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ls_sheet.rules.sheet.abilities import abilities

from .gestures import (
    CTRL,
    LEFT,
    Key,
    click,
    key_of,
    menu_of,
    names,
    paste,
    point_of,
    press,
    texts,
    write,
)

PAPER = [
    *(
        f"{name} {5 + place}"
        for place, name in enumerate(["Discrétion", "Escalade", "Arc", "Arcanes", "Bouclier", "Esquive"])
    ),
    *(
        f"{name} 9"
        for name in [
            "Marchandage",
            "Camouflage",
            "Séduction",
            "Équitation",
            "Natation",
            "Orientation",
            "Pistage",
        ]
    ),
    *(
        f"{name} 11"
        for name in ["Survie", "Mécanique", "Intimidation", "Lutte", "Chant", "Dague", "Hache", "Cuisine"]
    ),
    *("Premiers soins 10", "Épée longue 16", "Musique 7", "Musique/Luth 4"),
]


def keys(window):
    return [each.key for each in abilities(window.document.value) if not each.is_characteristic]


def copied(window):
    return [f"{each.key} {each.scores[-1]}" for each in abilities(window.document.value) if each.position]


@pytest.fixture
def new_sheet(launch, user):
    window = launch()
    window.new_sheet()
    user.click(window.sheet.game_choice.buttons["lights_and_shadows"])
    return window


def test_rows_show_the_cascade_and_the_chances(skills):
    assert texts(skills, "Flûte") == ["Flûte", "+9", "21", "91 %"]
    assert texts(skills, "Rivière de diamants")[1:] == ["+5 ÷2", "13", "65 %"]


def test_25_skills_take_80_gestures_at_most_by_keyboard(new_sheet, user):
    gestures = [lambda: user.click(new_sheet.sheet.skills_page.ready)]
    for line in PAPER:
        gestures += [lambda line=line: write(line), lambda: press(Key.Key_Return)]
    for gesture in gestures:
        gesture()
    assert len(PAPER) == 25 and copied(new_sheet) == PAPER
    assert len(gestures) <= 80


def test_25_skills_take_under_10_gestures_by_pasting_and_one_undo(new_sheet, user):
    gestures = [lambda: user.click(new_sheet.sheet.skills_page.ready), lambda: paste("\n".join(PAPER))]
    for gesture in gestures:
        gesture()
    assert copied(new_sheet) == PAPER and len(gestures) < 10
    press(Key.Key_Z, CTRL)
    assert copied(new_sheet) == []


def test_a_new_sheet_starts_in_its_first_characteristic_and_tab_goes_on(new_sheet):
    for score in ("14", "9+4"):
        write(score)
        press(Key.Key_Tab)
    assert list(new_sheet.document.value.characteristics.values())[:3] == [14, 13, 10]


def test_names_are_suggested_whatever_the_accents(new_sheet, user):
    user.click(new_sheet.sheet.skills_page.ready)
    write("discre")
    press(Key.Key_Tab)
    write("12", enter=True)
    write("acie")
    press(Key.Key_Down)
    press(Key.Key_Return)
    write("3", enter=True)
    assert copied(new_sheet) == ["Discrétion 12", "Métal 0", "Métal/Acier 3"]
    assert new_sheet.document.value.skills[1].craft == "material"


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Tab])
def test_a_name_alone_waits_for_its_score(new_sheet, user, key):
    user.type(new_sheet.sheet.skills_page.ready, "Cuisine")
    press(key)
    write("9", enter=True)
    assert copied(new_sheet) == ["Cuisine 9"]


def test_a_line_that_is_not_understood_stays_with_the_reason(window, user):
    ready, before = window.sheet.skills_page.ready, window.document.value
    user.type(ready, "Arc 13,5", enter=True)
    assert window.document.value == before
    assert ready.text() == "Arc 13,5" and ready.hint.text()


def test_a_specialisation_is_added_from_its_parents_menu(window, skills, user):
    user.choose(menu_of(skills, "Marchandage"), "Add a specialisation")
    write("Bijoux 3", enter=True)
    assert "Marchandage/Bijoux" in keys(window)


def test_in_its_editor_a_sign_moves_a_score_but_is_a_specialisations_own(window, skills):
    click(skills, "Marchandage", "score")
    write("+2")
    assert skills.delegate.editor.hint.text() == "14 → 16"
    assert texts(skills, "Marchandage")[1] == "14"
    press(Key.Key_Return)
    click(skills, "Flûte", "score")
    write("+2", enter=True)
    assert (texts(skills, "Marchandage")[1], texts(skills, "Flûte")[1:3]) == ("16", ["+2", "14"])
    assert window.workspace.journal.rolls == []


def test_a_refused_score_stays_to_be_mended_and_is_dropped_on_leaving(window, skills):
    click(skills, "Marchandage", "score")
    write("13,5", enter=True)
    assert "decimals" in skills.delegate.editor.hint.text()
    window.quick_line.setFocus()
    assert (skills.delegate.editor, window.document.value.skills[0].score) == (None, 14)
    assert "decimals" in skills.hint.text()


def test_tab_goes_from_a_name_to_its_score_and_on_down_the_scores(window, skills):
    click(skills, "Discrétion")
    press(Key.Key_F2)
    for text in ("Furtivité", "17", "3"):
        write(text)
        press(Key.Key_Tab)
    listed = [(skill.name, skill.score) for skill in window.document.value.skills[1:4]]
    assert listed == [("Furtivité", 17), ("Camouflage", 3), ("Séduction", 11)]


def test_down_keeps_the_typed_score_and_escape_gives_it_up(window, skills):
    click(skills, "Marchandage", "score")
    write("12")
    press(Key.Key_Down)
    assert (window.document.value.skills[0].score, skills.current.name) == (12, "Discrétion")
    write("3")
    press(Key.Key_Escape)
    assert (window.document.value.skills[1].score, skills.delegate.editor) == (16, None)


def test_the_panel_keeps_a_skill_through_its_renaming(window, skills):
    click(skills, "Camouflage")
    press(Key.Key_F2)
    write("Ruse", enter=True)
    assert window.roll_panels.panel.form.given()["skill"] == "Ruse"


def test_a_name_that_is_taken_is_refused_where_it_is_typed(window, skills):
    click(skills, "Camouflage")
    press(Key.Key_F2)
    write("marchandage", enter=True)
    assert skills.delegate.editor.hint.text() == "“marchandage” is already on the sheet."
    assert "Camouflage" in keys(window)


def test_skills_move_nest_and_go_with_the_keyboard(window, skills, delete_key):
    before = keys(window)
    click(skills, "Discrétion")
    press(Key.Key_Down, CTRL)
    assert keys(window)[:3] == ["Marchandage", "Camouflage", "Discrétion"]
    press(Key.Key_Right, CTRL)
    assert texts(skills, "Discrétion")[1:3] == ["+16", "25"]
    press(Key.Key_Left, CTRL)
    press(Key.Key_Up, CTRL)
    assert keys(window) == before
    press(delete_key)
    assert "Discrétion" not in keys(window)
    press(Key.Key_Z, CTRL)
    assert keys(window) == before


def test_a_skill_is_dragged_under_another_but_never_too_deep(window, skills):
    def drag(name, onto):
        QTest.mousePress(skills.viewport(), LEFT, pos=point_of(skills, name))
        QTest.mouseMove(skills.viewport(), point_of(skills, onto))
        QTest.mouseRelease(skills.viewport(), LEFT, pos=point_of(skills, onto))

    drag("Séduction", "Musique")
    assert "Musique/Séduction" in keys(window)
    drag("Bijoux", "Musique")
    assert "Bijoux/Colliers" in keys(window)
    assert "too deep" in window.banners.texts()[0]


def test_characteristics_are_added_renamed_moved_and_saved(window, user, launch):
    page = window.sheet.skills_page
    user.choose(page.menu_button.menu(), "Add a characteristic")
    write("Charisme")
    press(Key.Key_Tab)
    write("15", enter=True)
    click(page.characteristics, "Force")
    press(Key.Key_Down, CTRL)
    window.close()
    scores = launch().document.value.characteristics
    assert (list(scores)[:2], scores["Charisme"]) == (["Pouvoir", "Force"], 15)


def test_sorting_keeps_specialisations_under_their_skill(window, skills, user):
    menu = window.sheet.skills_page.menu_button.menu()
    user.choose(menu, "Sort from A to Z")
    assert names(skills)[:5] == ["Bijoux", "Colliers", "Rivière de diamants", "Bois", "Camouflage"]
    user.choose(menu, "Sort by score")
    assert names(skills)[:2] == ["Discrétion", "Marchandage"]


def test_on_a_locked_sheet_a_face_never_becomes_a_score(window, skills, user):
    user.click(window.sheet.header.lock)
    locked = window.document.value
    click(skills, "Marchandage", "score")
    press(Key.Key_Delete)
    press(Key.Key_Down, CTRL)
    assert window.document.value == locked and "locked" in skills.hint.text()
    write("12", enter=True)
    assert (window.workspace.journal.rolls[0].throws[0].total, window.document.value) == (12, locked)
    assert not window.sheet.skills_page.ready.isVisible()
    click(skills, "Marchandage", "tick")
    user.type(window.sheet.header.moral, "-10", enter=True)
    assert (window.document.value.skills[0].ticked, window.document.value.moral) == (True, 50)


def test_screen_readers_get_each_row_as_it_changes(window, skills, user, qtmodeltester):
    qtmodeltester.check(skills.model())
    user.type(window.sheet.skills_page.ready, "Arc 3", enter=True)
    user.type(window.sheet.skills_page.ready, "Arc 9", enter=True)
    assert (
        skills.rows.index_of(key_of(skills, "Arc")).data(Qt.ItemDataRole.AccessibleTextRole)
        == "Arc, 9, 45\u00a0%"
    )
