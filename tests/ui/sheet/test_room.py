"""What is in view on each size of screen, with whatever font the machine has."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QMenu

from ls_sheet.rules.sheet.character import SavedRoll, Skill
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.ui.sheet.lists.arrangement import PAD, indent
from ls_sheet.ui.sheet.lists.entry_list import EntryList

from .gestures import settle


def resized(window, width, height):
    window.resize(width, height)
    settle()
    settle()
    assert window.size().toTuple() == (width, height)
    return window.sheet


def name_box(view, entry):
    return view.visualRect(view.rows.index_of(entry.key)).adjusted(PAD + indent(entry), 0, -PAD, 0)


def in_view(sheet, view):
    """The entries that are wholly on screen, each with its whole name."""
    port, found = sheet.area.viewport(), []
    for row, entry in enumerate(view.entries):
        box, name = view.box(row), name_box(view, entry)
        face = view.arrangement.typeface(next(each for each in view.arrangement.fields if each.key == "name"))
        assert face.height(entry.name, name.width()) <= name.height(), entry.name
        assert view.viewport().rect().contains(box)
        if port.rect().contains(QRect(view.mapTo(port, box.topLeft()), box.size())):
            found.append(entry.name)
    return found


@pytest.fixture(params=["fr", "en"])
def window(request, launch, aldric_file):
    return launch(aldric_file, language=request.param)


def test_a_laptop_shows_everything_and_half_of_it_20_skills(window):
    sheet = resized(window, 1366, 705)
    page = sheet.skills_page
    assert [len(in_view(sheet, each)) for each in (page.characteristics, page.skills)] == [11, 29]
    assert not sheet.area.verticalScrollBar().isVisible()
    assert window.journal_list.isVisible() and window.roll_panels.isVisible()
    resized(window, 683, 705)
    assert len(in_view(sheet, page.characteristics)) == 11 and len(in_view(sheet, page.skills)) >= 20
    for position in range(4):
        sheet.pages.setCurrentIndex(position)
        settle()
        assert sheet.area.widget().width() <= sheet.area.viewport().width()


def test_a_laptop_at_150_percent_keeps_the_roll_panel_usable(window, user):
    sheet = resized(window, 910, 470)
    assert len(in_view(sheet, sheet.skills_page.skills)) >= 6
    assert window.roll_panels.height() > 350
    window.columns.tabs.setCurrentIndex(0)
    assert window.difficulty.isVisible()
    window.roll_panels.open("test")
    assert window.roll_panels.isVisible()


def test_a_large_screen_spreads_the_whole_sheet(window):
    sheet = resized(window, 1920, 1020)
    assert all(page.isVisible() for page in (sheet.skills_page, sheet.gear_page, sheet.notes_page))
    assert not sheet.pages.isVisible()
    bottom = sheet.notes_page.mapTo(sheet, QPoint(0, sheet.notes_page.height())).y()
    assert bottom > 0.9 * sheet.height()


def test_an_extreme_sheet_neither_breaks_a_page_nor_widens_the_window(aldric):
    long = "Wm " * 66
    aldric.document.apply(
        "",
        lambda sheet: replace(
            sheet,
            name=long,
            game="both",
            identity={long: long},
            characteristics={"W" * 200: -9999, "Force": 1},
            skills=(Skill("Force", 9999, "object", (Skill(long, -9999),)), Skill("Force")),
            action_skills={long: 9999, "Force": 1},
            counters=(Counter(long, -999_999_999, 999_999_999), Counter("Vide", 0, 0)),
            items=(Item(long, 9999, 9998.1234, skill=long, damage="pas des dés", ammunition="rien"),) * 2,
            saved_rolls=(SavedRoll(long, "1D6+" * 49 + "1"), SavedRoll("Future", action="inconnue")),
        ),
    )
    sheet = resized(aldric, 683, 705)
    for position in range(4):
        sheet.pages.setCurrentIndex(position)
        resized(aldric, 683, 705).grab()
        assert sheet.area.widget().width() <= sheet.area.viewport().width()
    for view in sheet.findChildren(EntryList):
        for entry in view.entries:
            assert name_box(view, entry).width() > 0, view.section.title
            view.select(entry.key)
            view.fill_menu(QMenu(view))
            view.section.tip(aldric.document.value, aldric.workspace.rules, entry.key, "name")


def test_a_message_slides_no_row_under_the_mouse(aldric):
    skills = resized(aldric, 1366, 705).skills_page.skills
    before = skills.mapTo(aldric, QPoint())
    aldric.banners.notify("Saved.")
    settle()
    assert skills.mapTo(aldric, QPoint()) == before


def test_no_name_of_a_short_list_wraps_beside_spare_room(launch):
    window = launch()
    window.open_example()
    for width in range(1100, 1920, 40):
        page = resized(window, width, 705).skills_page
        for view in (page.weapons.list, page.saved_rolls.list):
            for entry in view.entries:
                assert view.arrangement.plain.width(entry.name) <= name_box(view, entry).width()


def test_a_large_screen_uses_the_room_that_results_will_take(launch, qtbot):
    window = launch()
    window.open_example()
    resized(window, 1920, 1050)
    steps = window.journal_list.first_steps
    qtbot.waitUntil(lambda: steps.examples is not None and steps.examples.isVisible())
    window.roll_panels.panel.roll()
    settle()
    assert not steps.isVisible() and window.journal_list.view.isVisible()


@pytest.mark.parametrize("game", ["both", "lights_and_shadows"])
def test_large_text_on_half_a_screen_cuts_no_tab(window, game):
    window.document.edit("", lambda sheet: replace(sheet, game=game))
    window.session.restyle(zoom=130)
    settle()
    tabs = resized(window, 683, 705).pages
    assert tabs.sizeHint().width() <= tabs.width()
    resized(window, 1366, 705)
    assert tabs.tabText(2) in ("Equipment", "Équipement")


def test_a_short_sheet_keeps_its_whole_header(window):
    sheet = resized(window, 683, 705)
    whole = sheet.header.height()
    sheet.setFixedHeight(sheet.height() - sheet.area.height() + 20)
    settle()
    assert sheet.header.height() == whole


def test_the_gears_share_never_loses_a_digit_unmarked(window):
    window.document.edit("", lambda sheet: replace(sheet, items=(Item(name="Enclume", weight=1234),)))
    window.session.restyle(zoom=130)
    settle()
    resized(window, 683, 1000)
    note = window.difficulty.gear["load"]
    assert note.isVisible() and 0 < note.fontMetrics().horizontalAdvance(note.text()) <= note.width()
