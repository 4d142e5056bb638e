import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.merge.merge import merge
from tests.ui.notebook.pointing import click_word, titles
from tests.ui.sheet.gestures import Key, paste, press, write

PAGES = (
    NotePage("Soirée 10", "🎲🎲 Retour vers le gué."),
    NotePage("Soirée 2", "Rien"),
    NotePage("Le gué", "Trois pierres.\nLe passeur doit 2d6+1 écus.\nUn test de Discrétion -2 pour passer."),
)


@pytest.fixture
def editor(window):
    window.document.edit("", lambda sheet: replace(sheet, notes="Un\r\ndeux", pages=PAGES))
    window.sheet.pages.setCurrentIndex(3)
    return window.sheet.notes_page.editor


def open_page(editor, user, title):
    if editor.list_button.isVisible():
        user.click(editor.list_button)
    user.click_cell(editor.list, editor.list.model().index(titles(editor.list).index(title)))


def test_a_new_page_is_titled_written_and_saved_as_typed(window, editor, user):
    user.click(editor.new_button)
    write("Aldric <b>", enter=True)
    write("  *ment*\u00a0!", enter=True)
    assert window.workspace.flush()
    saved = CHARACTER.read(window.document.path).value
    assert (saved.notes, saved.pages[-1].name, saved.pages[-1].text) == (
        "Un\r\ndeux",
        "Aldric <b>",
        "  *ment*\u00a0!\n",
    )


def test_pages_are_listed_by_title_after_the_notes(editor, user):
    editor.start_search()
    assert titles(editor.list) == ["Notes", "Le gué", "Soirée 2", "Soirée 10"]


def test_a_title_that_is_taken_is_refused(window, editor, user):
    open_page(editor, user, "Soirée 2")
    user.type(editor.title, "le GUÉ", enter=True)
    assert "already called" in editor.title.hint.text() and window.document.value.pages[1].name == "Soirée 2"


def test_links_follow_a_new_title_in_one_undo_step(window, editor, user):
    notes = "LE GUE, le gué noir, le guépard, le gué du roi"
    window.document.edit(
        "", lambda sheet: replace(sheet, notes=notes, pages=(*PAGES, NotePage("Le gué du roi")))
    )
    before = window.document.identified
    open_page(editor, user, "Le gué")
    user.type(editor.title, "Le gué noir", enter=True)
    assert window.document.value.notes == "Le gué noir, le gué noir, le guépard, le gué du roi"
    assert window.document.value.pages[0].text == "🎲🎲 Retour vers Le gué noir."
    window.workspace.undo_stack.undo()
    assert (window.document.value.notes, window.document.value.pages) == (notes, before.pages)


def test_a_title_in_the_text_opens_its_page_and_back_returns(editor, user):
    open_page(editor, user, "Soirée 10")
    beside = QPoint(editor.text.viewport().width() - 5, editor.text.cursorRect().center().y())
    QTest.mouseClick(editor.text.viewport(), Qt.MouseButton.LeftButton, pos=beside)
    click_word(editor.text, "Retour")
    assert editor.title.text() == "Soirée 10"
    click_word(editor.text, "gué")
    assert (editor.title.text(), editor.text.text()) == ("Le gué", PAGES[2].text)
    press(Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    assert editor.title.text() == "Soirée 10"


def test_dice_and_tests_roll_and_a_name_opens_its_sheet(window, editor, user):
    open_page(editor, user, "Le gué")
    click_word(editor.text, "2d6")
    click_word(editor.text, "Discrétion")
    test, dice = window.workspace.journal.rolls
    assert (len(dice.throws[0].faces), dice.throws[0].constant) == (2, 1)
    assert (test.subject, test.throws[0].terms[-1].value) == ("Discrétion", -2)
    other = window.sheets()[0].document
    user.type(editor.text, other.name)
    press(Key.Key_Return, Qt.KeyboardModifier.AltModifier)
    assert window.document is other


def test_a_deleted_page_comes_back_with_undo(window, editor, user):
    open_page(editor, user, "Le gué")
    user.click(editor.delete_button)
    assert (editor.title.text(), len(window.document.value.pages)) == ("Notes", 2)
    window.workspace.undo_stack.undo()
    assert window.document.value.pages[2].text == PAGES[2].text


def test_text_past_the_notebooks_room_is_refused_whole(window, editor, user, monkeypatch):
    monkeypatch.setattr("ls_sheet.rules.sheet.notebook.MAX_NOTEBOOK", 2000)
    open_page(editor, user, "Soirée 2")
    paste("x" * 1500)
    assert editor.text.text() == window.document.value.pages[1].text == "Rien"
    assert "is full" in editor.text.hint.text()


def test_two_peoples_edits_merge_by_page_then_by_line(window, editor, user):
    base = window.document.value

    def edited(old, new, title):
        pages = tuple(replace(page, text=page.text.replace(old, new)) for page in base.pages)
        return replace(base, pages=(*pages, NotePage(title, "neuf", title)))

    merged = merge(base, edited("Trois", "Quatre", "Bran"), edited("écus", "sous", "Corvin"))
    assert not merged.clashes and {"Bran", "Corvin"} < {page.name for page in merged.value.pages}
    assert merged.value.pages[2].text == PAGES[2].text.replace("Trois", "Quatre").replace("écus", "sous")


def test_one_search_finds_skills_items_descriptions_and_pages(window, editor):
    rope = Item("Corde", description="Volée au PASSEUR")
    window.document.edit("", lambda sheet: replace(sheet, items=(rope,)))
    window.start_finding()
    write("passeur")
    assert titles(window.sheet.search.results) == ["Corde", "Le gué"]
    press(Key.Key_Down)
    press(Key.Key_Return)
    assert (editor.title.text(), editor.text.selected_text(), editor.text.hasFocus()) == (
        "Le gué",
        "passeur",
        True,
    )
    window.start_finding()
    write("volee", enter=True)
    assert window.focusWidget().current.name == "Corde" and window.sheet.gear_page.isVisible()
    window.start_finding()
    write("FLUTE", enter=True)
    assert window.sheet.skills_page.skills.current.name == "Flûte" and window.sheet.skills_page.isVisible()


def test_escape_leaves_the_search_where_it_began(window, editor):
    window.start_finding()
    write("zzz", enter=True)
    assert not editor.isVisible()
    press(Key.Key_Escape)
    assert editor.isVisible()
