"""What all the lists do: selecting several entries, going from cell to cell, finding by name, and being read out."""

from unittest.mock import Mock

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet.character import Skill
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.ui.sheet.lists.entry_list import EntryList

from .gestures import (
    CTRL,
    LEFT,
    SHIFT,
    Key,
    arrive,
    choose_in_popup,
    click,
    names,
    point_of,
    press,
    settle,
    texts,
    write,
)


def selected(view):
    return [entry.name for entry in view.selection()]


def pick(view, first, *others):
    click(view, first)
    for name in others:
        click(view, name, modifier=CTRL)


def place(view):
    return view.current.name, view.field_of(view.currentIndex())


@pytest.fixture(params=[0, 60_000], ids=["slowly", "quickly"])
def typing_speed(request, qapp):
    usual = qapp.keyboardInputInterval()
    qapp.setKeyboardInputInterval(request.param)
    yield
    qapp.setKeyboardInputInterval(usual)


@pytest.fixture
def gear(aldric):
    aldric.sheet.pages.setCurrentIndex(2)
    return aldric.sheet.gear_page.items


def test_shift_selects_a_run_of_skills_even_across_columns(skills):
    listed = names(skills)
    click(skills, listed[1])
    press(Key.Key_Down, SHIFT)
    assert selected(skills) == listed[1:3]
    click(skills, listed[-2], "score", modifier=SHIFT)
    assert skills.box(len(listed) - 2).left() > skills.box(1).left()
    assert (selected(skills), skills.delegate.editor) == (listed[1:-1], None)
    press(Key.Key_A, CTRL)
    assert selected(skills) == listed
    click(skills, listed[3])
    assert selected(skills) == [listed[3]]


def test_several_skills_are_ticked_and_deleted_in_one_step_each(window, skills):
    before = window.document.identified
    pick(skills, "Camouflage", "Musique", "Flûte")
    write(" ")
    assert [skill.name for skill in window.document.value.skills if skill.ticked] == ["Camouflage", "Musique"]
    press(Key.Key_Delete)
    assert not {"Camouflage", "Musique", "Flûte"} & set(names(skills))
    press(Key.Key_Z, CTRL)
    press(Key.Key_Z, CTRL)
    assert window.document.value.skills == before.skills


def test_several_skills_move_together_by_key_and_by_mouse(skills):
    pick(skills, "Marchandage", "Discrétion")
    press(Key.Key_Down, CTRL)
    assert names(skills)[:3] == ["Camouflage", "Marchandage", "Discrétion"]
    QTest.mousePress(skills.viewport(), LEFT, pos=point_of(skills, "Marchandage"))
    QTest.mouseMove(skills.viewport(), point_of(skills, "Séduction"))
    QTest.mouseRelease(skills.viewport(), LEFT, pos=point_of(skills, "Séduction"))
    assert [(each.name, each.depth) for each in skills.entries[1:4]] == [
        ("Séduction", 0),
        ("Marchandage", 1),
        ("Discrétion", 1),
    ]
    assert selected(skills) == ["Marchandage", "Discrétion"]


def test_several_items_are_stored_at_once(aldric, gear):
    pick(gear, "Corde", "Flèches")
    click(gear, "Corde", "place")
    choose_in_popup("Stored")
    assert [each.name for each in aldric.document.value.items if each.place == "stored"] == [
        "Flèches",
        "Corde",
        "Tente",
    ]


def test_a_selection_outlives_a_reversal_and_loses_only_what_is_deleted(window, skills):
    pick(skills, "Marchandage", "Camouflage", "Séduction")
    arrive(window.document, lambda sheet: replace(sheet, skills=(*sheet.skills[:0:-1], Skill("Arrivée"))))
    assert (selected(skills), skills.current.name) == (["Séduction", "Camouflage"], "Séduction")


def test_escape_cancels_a_drag(window, skills):
    before = window.document.value
    skills.setFocus()
    QTest.mousePress(skills.viewport(), LEFT, pos=point_of(skills, "Séduction"))
    QTest.mouseMove(skills.viewport(), point_of(skills, "Musique"))
    assert not skills.landing.isNull()
    press(Key.Key_Escape)
    QTest.mouseMove(skills.viewport(), point_of(skills, "Flûte"))
    assert skills.landing.isNull()
    QTest.mouseRelease(skills.viewport(), LEFT, pos=point_of(skills, "Flûte"))
    assert window.document.value == before


def test_arrows_go_along_a_skill_and_on_to_the_next_column(skills):
    click(skills, "Marchandage")
    press(Key.Key_Right)
    press(Key.Key_Down)
    assert place(skills) == ("Discrétion", "score")
    for _ in range(2):
        press(Key.Key_Right)
    beside = skills.box(skills.currentIndex().row())
    assert beside.left() > 0 and beside.top() == skills.box(1).top()


def test_arrows_reach_any_cell_of_an_item_and_typing_edits_that_one(aldric, gear):
    click(gear, "Flèches")
    for key in (Key.Key_Right, Key.Key_Right, Key.Key_Down, Key.Key_Down):
        press(key)
    write("3,5", enter=True)
    rope = aldric.document.value.items[4]
    assert (place(gear), rope.weight, rope.quantity) == (("Corde", "weight"), 3.5, 1)


def test_a_space_in_a_weapons_name_never_attacks(aldric, typing_speed):
    daggers = tuple(
        Item(name, 3, skill="Arc", damage="1D4", ammunition=name) for name in ("Dague courbe", "Dague de jet")
    )
    aldric.document.edit("", lambda sheet: replace(sheet, items=(*sheet.items, *daggers)))
    before, weapons = aldric.document.value, aldric.sheet.skills_page.weapons.list
    click(weapons, "Arc court")
    write("Dague de")
    assert (aldric.workspace.journal.rolls, aldric.document.value) == ([], before)
    if QApplication.keyboardInputInterval():
        assert weapons.current.name == "Dague de jet"


@pytest.mark.parametrize("typing_speed", [60_000], indirect=True)
def test_a_name_is_found_without_its_accents_and_ticks_nothing(aldric, typing_speed):
    before, skills = aldric.document.value, aldric.sheet.skills_page.skills
    click(skills, "Arc")
    write("vol a la")
    assert (skills.current.name, aldric.document.value) == ("Vol à la tire", before)


def test_every_list_is_a_sound_table_whose_columns_have_names(aldric, qtmodeltester):
    aldric.document.edit("", lambda sheet: replace(sheet, game="both"))
    for page in range(4):
        aldric.sheet.pages.setCurrentIndex(page)
        settle()
    views = aldric.sheet.findChildren(EntryList)
    assert len(views) >= 9
    for view in views:
        qtmodeltester.check(view.model())
        table = QAccessible.queryAccessibleInterface(view)
        # With the corner, the first row of a table's children holds its column headers.
        headers = [table.child(1 + column) for column in range(view.model().columnCount())]
        assert {each.role() for each in headers} == {QAccessible.Role.ColumnHeader}
        titles = [each.text(QAccessible.Text.Name) for each in headers]
        assert all(titles) and titles == [field.title for field in view.section.fields]
    aldric.document.edit("", lambda sheet: replace(sheet, skills=sheet.skills[:2:-1], items=sheet.items[1:]))


def test_a_page_that_changes_character_stores_the_typing_in_the_first(window, skills):
    first, page = window.document, window.sheet.skills_page
    other = next(each for each in window.workspace.characters.documents if each is not first)
    before = other.value
    click(skills, "Marchandage", "score")
    write("3")
    page.set_document(other)
    assert (first.value.skills[0].score, other.value, selected(skills)) == (3, before, [])
    other.edit("", lambda sheet: replace(sheet, skills=(Skill("Seule"),), locked=True))
    assert names(skills) == ["Seule"] and page.ready.isHidden()
    assert not skills.model().index(0, 1).flags() & Qt.ItemFlag.ItemIsEditable


def test_the_chances_of_skills_and_weapons_follow_the_fainting_threshold(aldric):
    page = aldric.sheet.skills_page
    aldric.document.edit("", lambda sheet: replace(sheet, states=()))
    assert [texts(page.skills, "Arc")[-1], texts(page.weapons.list, "Arc court")[-1]] == ["65 %"] * 2
    aldric.document.edit("", lambda sheet: replace(sheet, faint_threshold=19))  # He has 17 hit points left.
    assert [texts(page.skills, "Arc")[-1], texts(page.weapons.list, "Arc court")[-1]] == ["55 %"] * 2


@pytest.mark.parametrize(("text", "is_setting"), [("20", True), ("= 20", True), ("-10", False)])
def test_a_typed_quantity_is_a_setting_and_a_signed_one_a_move(aldric, gear, monkeypatch, text, is_setting):
    apply = Mock(wraps=aldric.document.apply)
    monkeypatch.setattr(aldric.document, "apply", apply)
    click(gear, "Flèches", "quantity")
    write(text, enter=True)
    assert (aldric.document.value.items[2].quantity, apply.call_args.kwargs["setting"]) == (20, is_setting)
