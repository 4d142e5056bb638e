"""A change that arrives from another computer never disturbs what the user is doing."""

from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ls_sheet.records import MAX_NAME, MAX_TEXT
from ls_sheet.rules.sheet import edits
from ls_sheet.rules.sheet.character import Skill
from ls_sheet.rules.sheet.gear import Counter

from .gestures import LEFT, Key, arrive, click, names, paste, point_of, press, settle, write


def skill_on_top(sheet):
    return replace(sheet, skills=(Skill("Arrivée", 4), *sheet.skills))


def scores(window):
    return {skill.name: skill.score for skill in window.document.value.skills}


def test_she_types_1_a_change_arrives_she_types_8_and_18_is_saved(window, skills):
    click(skills, "Camouflage")
    write("1")
    assert scores(window)["Camouflage"] == 9
    arrive(window.document, skill_on_top)
    write("8", enter=True)
    found = scores(window)
    assert (found["Camouflage"], found["Discrétion"], found["Arrivée"]) == (18, 16, 4)


def test_the_editor_follows_a_skill_that_is_renamed_meanwhile(window, skills):
    click(skills, "Camouflage", "tick")  # The first edit gives the file its ids.
    click(skills, "Camouflage", "score")
    write("+")
    arrive(window.document, lambda sheet: edits.with_skill_changed(sheet, (2,), name="Ruse", score=10))
    write("6", enter=True)
    assert scores(window)["Ruse"] == 16


def test_typing_in_a_row_that_is_deleted_elsewhere_hits_no_other(window, skills):
    click(skills, "Camouflage")
    write("1")
    arrive(window.document, lambda sheet: edits.without_skill(sheet, (2,)))
    before = window.document.value
    write("8", enter=True)
    press(Key.Key_Delete)
    assert window.document.value == before
    assert "“1” was not kept" in skills.hint.text()


def test_a_move_applies_to_the_value_at_enter(aldric, user):
    wounds = aldric.difficulty.values["health"]
    user.type(wounds, "+")
    arrive(aldric.document, lambda sheet: edits.with_criterion(sheet, "health", value=10))
    write("6")
    assert wounds.hint.text() == "10 → 16"
    press(Key.Key_Return)
    assert aldric.document.value.difficulty.health.value == 16


def test_a_counter_keeps_its_field_when_another_comes_before_it(aldric, user):
    user.type(next(iter(aldric.sheet.header.tallies.counters.values())).field, "1")
    arrive(aldric.document, lambda sheet: replace(sheet, counters=(Counter("Mana", 5), *sheet.counters)))
    write("8", enter=True)
    assert [(each.name, each.value) for each in aldric.document.value.counters][:2] == [
        ("Mana", 5),
        ("Or", 18),
    ]


def test_the_selection_stays_on_its_skill(window, skills):
    click(skills, "Camouflage")
    arrive(window.document, skill_on_top)
    assert skills.current.name == "Camouflage"


def test_the_text_cursor_stays_on_its_word(window):
    window.document.edit("", lambda sheet: replace(sheet, notes="un\ndeux 🎲\ntrois\nquatre"))
    window.sheet.pages.setCurrentIndex(3)
    notes = window.sheet.notes_page.notes
    notes.setFocus()
    notes.moveCursor(QTextCursor.MoveOperation.Start)
    assert notes.find("troi")
    arrive(window.document, lambda sheet: replace(sheet, notes=f"zéro\n{sheet.notes}\ncinq"))
    assert notes.textCursor().selectedText() == "troi"
    write("mai")
    assert window.document.value.notes == "zéro\nun\ndeux 🎲\nmais\nquatre\ncinq"


def test_a_name_that_is_being_retyped_stays_empty(window, user):
    user.type(window.sheet.header.name, "")
    arrive(window.document, skill_on_top)
    write("Zoé")
    assert window.document.value.name == "Zoé"


def test_a_drag_lands_on_the_right_skill_after_the_rows_have_moved(window, skills):
    QTest.mousePress(skills.viewport(), LEFT, pos=point_of(skills, "Séduction"))
    QTest.mouseMove(skills.viewport(), point_of(skills, "Musique"))
    arrive(window.document, skill_on_top)
    QTest.mouseRelease(skills.viewport(), LEFT, pos=point_of(skills, "Musique"))
    listed = names(skills)
    assert listed[listed.index("Flûte") + 1] == "Séduction" and listed[0] == "Arrivée"


def test_a_sheet_may_go_in_the_middle_of_a_drag(window, skills):
    QTest.mousePress(skills.viewport(), LEFT, pos=point_of(skills, "Séduction"))
    # A drag that ran its own event loop would not return from this move.
    QTest.mouseMove(skills.viewport(), point_of(skills, "Musique"))
    assert not skills.landing.isNull()
    window.discard(window.document)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QTest.mouseRelease(window, LEFT)
    settle()
    assert len(window.sheets()) == 1


def test_text_past_a_limit_is_refused_whole_with_the_reason(window):
    name, before = window.sheet.header.name, window.document.value
    name.setFocus()
    paste("x" * MAX_NAME)
    assert name.text() == before.name and f"{MAX_NAME} characters" in name.hint.text()
    window.sheet.pages.setCurrentIndex(3)
    notes = window.sheet.notes_page.notes
    notes.setFocus()
    write("gardé")
    paste("une ligne assez longue\n" * (MAX_TEXT // 20))
    assert notes.text() == window.document.value.notes == "gardé"
    assert f"{MAX_TEXT} characters" in notes.hint.text()
