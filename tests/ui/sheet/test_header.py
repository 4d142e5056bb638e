from msgspec.structs import replace

from ls_sheet.rules.journal.events import Move

from .gestures import CTRL, Key, click, menu_of, open_dialog, press, settle, texts, write


def counters(window):
    return {each.name: each.value for each in window.document.value.counters}


def box(window, name):
    return next(each for each in window.sheet.header.tallies.counters.values() if each.caption.text() == name)


def test_renaming_shows_in_the_title_and_undoes_in_one_step(window, user):
    name = window.sheet.header.name
    user.type(name, "<b>Zoé</b> & [*] Cie")
    assert window.windowHandle().title().startswith("<b>Zoé</b> & [*] Cie")
    assert window.tabs.tabText(1) == "<b>Zoé</b> && [*] Cie"
    press(Key.Key_Z, CTRL)
    assert name.text() == window.document.value.name == "Maëlle d'Orvède"
    press(Key.Key_Y, CTRL)
    assert window.document.value.name == "<b>Zoé</b> & [*] Cie"


def test_an_emptied_name_comes_back(window, user):
    user.type(window.sheet.header.name, "", enter=True)
    assert window.sheet.header.name.text() == "Maëlle d'Orvède"


def test_a_moral_past_its_range_is_refused(window, user):
    moral = window.sheet.header.moral
    user.type(moral, "150", enter=True)
    assert "from 0 to 100" in moral.hint.text()
    window.quick_line.setFocus()
    assert (window.document.value.moral, moral.text()) == (60, "60")
    assert "from 0 to 100" in moral.hint.text()


def test_a_click_anywhere_on_a_tally_starts_its_move(window, user):
    moral = window.sheet.header.tallies.moral
    for part in (moral, moral.caption):
        window.quick_line.setFocus()
        user.click(part)
        write("-10", enter=True)
    assert window.document.value.moral == 40


def test_a_move_takes_an_optional_reason_to_the_journal(aldric, user):
    user.type(box(aldric, "Or").field, "-12")
    press(Key.Key_Tab)
    write("auberge")
    assert counters(aldric)["Or"] == 31
    press(Key.Key_Return)
    write("+3", enter=True)
    settle()
    moves = [each for each in aldric.workspace.journal.entries if isinstance(each, Move)]
    assert [(each.before, each.after, each.comment) for each in moves] == [(19, 22, ""), (31, 19, "auberge")]


def test_a_debt_that_is_edited_in_place_is_no_move(aldric, user):
    gold = box(aldric, "Or").field
    user.type(gold, "-34", enter=True)
    press(Key.Key_End)
    write("+5", enter=True)
    assert counters(aldric)["Or"] == 2


def test_hit_points_are_set_once_then_move_the_wounds(window, user):
    field = window.sheet.header.tallies.hit_points.field
    user.type(field, "20", enter=True)
    wounds = window.document.value.difficulty.health.value
    write("-6", enter=True)
    sheet = window.document.value
    assert (sheet.hit_points, sheet.difficulty.health.value, field.value()) == (20, wounds + 6, 14 - wounds)


def test_a_counter_is_added_given_a_maximum_and_deleted(aldric, user):
    user.choose(aldric.sheet.header.more.menu(), "Add a counter…")
    dialog = open_dialog()
    user.type(dialog.name, "Mana")
    user.type(dialog.start, "8")
    user.type(dialog.most, "9,5")
    user.click(dialog.go)
    assert dialog.isVisible() and "Mana" not in counters(aldric)
    user.type(dialog.most, "10", enter=True)
    user.type(box(aldric, "Mana").field, "+3", enter=True)
    assert counters(aldric)["Mana"] == 8
    user.click(box(aldric, "Mana").caption)
    user.press(open_dialog(), "Delete")
    assert list(counters(aldric)) == ["Or", "XP"]


def test_experience_raises_a_ticked_skill_in_one_undo_step(aldric, user):
    skills = aldric.sheet.skills_page.skills
    click(skills, "Pistage", "tick")
    before = aldric.document.value
    user.choose(menu_of(skills, "Pistage"), "Raise with experience…")
    dialog = open_dialog()
    assert [dialog.score.itemText(row) for row in range(2)] == ["Discrétion (ticked)", "Pistage (ticked)"]
    user.type(dialog.cost, "13", enter=True)
    assert "experience left is 12" in dialog.problem.text()
    user.type(dialog.cost, "5")
    assert dialog.note.text() == "Pistage 14 → 15\nXP 12 → 7"
    user.click(dialog.go)
    assert (texts(skills, "Pistage")[1], counters(aldric)["XP"]) == ("15", 7)
    aldric.workspace.undo_stack.undo()
    assert aldric.document.value == before


def test_a_state_of_ones_own_counts_in_the_rows_and_ends_with_its_turns(aldric, user):
    header, skills = aldric.sheet.header, aldric.sheet.skills_page.skills
    user.press(header, "Remove Obscurité −4")
    assert not header.states.next_button.isVisible()
    user.choose(header.states.add_button.menu(), "A state of your own…")
    dialog = open_dialog()
    user.type(dialog.name, "Inspiré")
    user.type(dialog.modifier, "3-1")
    user.type(dialog.turns, "1")
    user.pick(dialog.only.adder, "Musique")
    user.click(dialog.go)
    assert [texts(skills, name)[-1] for name in ("Luth", "Escalade")] == ["65 %", "65 %"]
    user.click(header.states.next_button)
    assert (aldric.document.value.states, texts(skills, "Luth")[-1]) == ((), "55 %")


def test_a_sheet_shows_its_game_alone_and_changing_deletes_nothing(aldric, user):
    sheet, before = aldric.sheet, aldric.document.value
    assert aldric.difficulty.isVisible() and not sheet.header.moral.isVisible()
    assert "search" not in sheet.actions_line.chips
    user.choose(sheet.header.more.menu(), "Autres actions")
    settle()
    assert sheet.actions_page.isVisible() and sheet.header.moral.isVisible()
    assert not aldric.difficulty.isVisible() and not sheet.skills_page.isVisible()
    assert sheet.actions_page.weapons.list.entries == [] and "opposed" not in sheet.actions_line.chips
    user.choose(sheet.header.more.menu(), "Lights and Shadows")
    assert len(aldric.document.value.skills) == len(before.skills) and sheet.skills_page.isVisible()


def test_identity_lines_and_notes(window, user):
    window.sheet.pages.setCurrentIndex(3)
    page = window.sheet.notes_page
    click(page.identity.list, "People", "text")
    write("Elfe", enter=True)
    user.type(page.identity.ready, "Dieu : Mitra", enter=True)
    page.notes.insertPlainText("Dette\u00a0: 12 écus\nVoir <Léon>")
    assert not page.tags.isVisible() and not page.kind.isVisible()
    sheet = window.document.value
    assert sheet.identity == {"people": "Elfe", "Dieu": "Mitra"}
    assert sheet.notes == "Dette\u00a0: 12 écus\nVoir <Léon>"
    settle()
    assert window.sheet.header.identity.text() == "Elfe · Mitra"


def test_a_secret_state_shows_neither_in_a_chip_nor_in_a_chance_under_the_mask(aldric):
    aldric.document.edit("", lambda sheet: replace(sheet, states=(replace(sheet.states[0], secret=True),)))
    aldric.workspace.secrecy.set_masked(True)
    assert aldric.sheet.header.states.chips == []
    assert texts(aldric.sheet.skills_page.skills, "Discrétion")[-1] == "60 %"
