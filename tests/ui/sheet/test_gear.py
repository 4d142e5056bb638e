import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.storage.json.formats import CHARACTER

from .gestures import Key, choose_in_popup, click, names, open_dialog, press, texts, write


@pytest.fixture
def gear(aldric):
    aldric.sheet.pages.setCurrentIndex(2)
    return aldric.sheet.gear_page


def item(window, name):
    return next(each for each in window.document.value.items if each.name == name)


def test_gear_drives_the_table_and_a_quantity_shows_its_effect_first(aldric, gear):
    table = aldric.difficulty
    assert (table.values["load"].value(), table.gear["load"].text(), table.die.text()) == (
        12,
        "gear 12",
        "1D20 sf.19+",
    )
    click(gear.items, "Flèches")
    write("-20")
    assert gear.items.delegate.editor.hint.text() == "30 → 10\n1D20 sf.19+ → 1D20 sf.20+"
    press(Key.Key_Tab)
    write("0,25", enter=True)
    assert (item(aldric, "Flèches").weight, table.values["load"].value()) == (0.25, 11)


def test_she_sees_what_an_item_does_before_picking_it_up(aldric, gear, user):
    user.type(gear.ready, "Coffre 10 kg")
    assert gear.ready.hint.text().splitlines() == [
        "Coffre — ×1 · weight 10",
        "Portées 12 → 22",
        "1D20 sf.19+ → 1D20 sf.16+",
    ]
    press(Key.Key_Escape)
    assert "Coffre" not in names(gear.items)
    click(gear.items, "Tente", "place")
    assert QApplication.activePopupWidget().actions()[0].text().endswith("1D20 sf.19+ → 1D20 sf.16+")
    choose_in_popup("Carried")
    assert aldric.difficulty.die.text() == "1D20 sf.16+"


def test_a_pasted_line_that_is_not_understood_stays_in_the_row(launch, tmp_path, user):
    CHARACTER.write(tmp_path / "a.json", Character(name="A"))
    window = launch(tmp_path / "a.json")
    ready = window.sheet.skills_page.weapons.ready
    user.type(ready, "Dague 11 1d4+1")
    assert ready.hint.text() == "Dague — ×1 · damage 1d4+1 · Score: 11"
    ready.insert("\nHache 12 1D8 9")
    assert [item.name for item in window.document.value.items] == ["Dague"]
    assert ready.text() == "Hache 12 1D8 9" and "not understood" in ready.hint.text()


def test_more_arrows_go_onto_their_line(aldric, gear, user):
    user.type(gear.ready, "10 fleches")
    assert gear.ready.hint.text().splitlines()[:2] == ["Flèches — ×40 · weight 0.1", "Portées 12 → 13"]
    press(Key.Key_Return)
    assert (len(gear.items.entries), item(aldric, "Flèches").quantity) == (6, 40)


def test_it_says_what_to_drop_and_does_it(aldric, gear, user):
    assert gear.advice.text() == "To get back to 1D20 sf.20+: drop 1.5 of weight (Corde)."
    user.click(gear.lighten)
    assert (item(aldric, "Corde").place, aldric.difficulty.die.text()) == ("stored", "1D20 sf.20+")
    assert not gear.lighten.isVisible()


def test_the_old_text_becomes_items_in_one_step(aldric, gear, user):
    assert gear.text.text() == "3 torches, une gourde"
    user.click(gear.convert)
    assert [(each.name.lower(), each.quantity) for each in aldric.document.value.items[-2:]] == [
        ("torches", 3),
        ("gourde", 1),
    ]
    assert not gear.text.isVisible()
    aldric.workspace.undo_stack.undo()
    assert (len(aldric.document.value.items), gear.text.text()) == (6, "3 torches, une gourde")


def test_one_click_attacks_and_spends_an_arrow(aldric):
    weapons = aldric.sheet.skills_page.weapons.list
    assert texts(weapons, "Arc court") == ["Arc court", "×30", "13", "1D6", "45 %"]
    click(weapons, "Arc court", "roll")
    assert [roll.action for roll in aldric.workspace.journal.rolls] == ["attack"]
    assert texts(weapons, "Arc court")[1] == "×29"


def test_a_new_weapon_asks_for_its_skill_and_keeps_it_through_a_rename(aldric, user):
    page = aldric.sheet.skills_page
    user.type(page.weapons.ready, "Fronde 1D4", enter=True)
    dialog = open_dialog()
    user.pick(dialog.skill, "Arcanes")
    user.pick(dialog.ammunition, "Flèches")
    user.type(dialog.damage, "1D4 plus")
    user.click(dialog.go)
    assert dialog.problem.isVisible()
    user.type(dialog.damage, "1D4+1", enter=True)
    aldric.activateWindow()
    QApplication.processEvents()
    click(page.skills, "Arcanes")
    press(Key.Key_F2)
    write("Magie", enter=True)
    assert (item(aldric, "Fronde").skill, texts(page.weapons.list, "Fronde")[1:4]) == (
        "Magie",
        ["×30", "7", "1D4+1"],
    )


def test_a_weapon_whose_skill_is_gone_asks_instead_of_rolling(aldric):
    page = aldric.sheet.skills_page
    click(page.skills, "Arc")
    press(Key.Key_Delete)
    click(page.weapons.list, "Arc court", "roll")
    open_dialog().reject()
    assert aldric.workspace.journal.rolls == []


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize(
    ("game", "page"), [("lights_and_shadows", "skills_page"), ("other_actions", "actions_page")]
)
def test_the_example_weapon_is_ready_to_attack_on_a_blank_sheet(launch, tmp_path, user, language, game, page):
    CHARACTER.write(tmp_path / "a.json", Character(name="A", game=game))
    window = launch(tmp_path / "a.json", language=language)
    ready = getattr(window.sheet, page).weapons.ready
    user.type(ready, re.split("such as |ex[.] ", ready.placeholderText())[1], enter=True)
    assert window.document.value.items[0].skill and not QApplication.activeModalWidget()


def test_a_weapon_tells_apart_two_skills_of_one_name(launch, tmp_path, user):
    CHARACTER.write(tmp_path / "a.json", Character(name="A", game="both", skills=(Skill(name="Escalade"),)))
    user.type(
        launch(tmp_path / "a.json", language="fr").sheet.skills_page.weapons.ready, "Piolet 1D4", enter=True
    )
    dialog = open_dialog()
    offered = [dialog.skill.itemText(index) for index in range(dialog.skill.count())]
    dialog.reject()
    assert offered[0] == "Aucune"
    assert [each for each in offered if "Escalade" in each] == ["Escalade", "Escalade (Autres actions)"]


def test_a_weapon_typed_with_its_score_has_one_row_where_its_skill_is_changed_and_ticked(aldric, user):
    page = aldric.sheet.skills_page
    user.type(page.weapons.ready, "Hache 14 1D8", enter=True)
    assert "Hache" not in names(page.skills) and "Arc" in names(page.skills)
    click(page.weapons.list, "Hache", "score")
    write("+1", enter=True)
    click(page.weapons.list, "Hache", "tick")
    skill = aldric.document.value.skills[-1]
    assert (skill.name, skill.score, skill.ticked) == ("Hache", 15, True)
    click(page.weapons.list, "Hache")
    press(Key.Key_Delete)
    assert texts(page.skills, "Hache")[1] == "15"


@pytest.mark.parametrize(
    ("text", "amounts", "items"),
    [
        ("35 po", [40, 0, 1], []),
        ("35 pièces d’or, corde, 2 po", [42, 0, 1], ["Corde"]),
        ("200 crédits", [5, 200, 1], []),
        ("12 pièces d'argent", [5, 0, 1], ["Pièces d'argent"]),
        ("35 po 0,01 kg", [5, 0, 1], ["Po"]),
        ("9 flèches", [5, 0, 1], ["Flèches"]),
    ],
)
def test_a_bare_amount_goes_to_the_counter_that_it_names(aldric, gear, user, text, amounts, items):
    counters = (Counter("Or", 5), Counter("Crédits"), Counter("Flèches", 1, 3))
    aldric.document.edit("", lambda sheet: replace(sheet, counters=counters, items=()))
    user.type(gear.ready, text, enter=True)
    sheet = aldric.document.value
    assert ([each.value for each in sheet.counters], [each.name for each in sheet.items]) == (amounts, items)


def test_coins_say_where_they_go_first(aldric, gear, user):
    aldric.document.edit("", lambda sheet: replace(sheet, counters=(Counter("Or", 5),)))
    user.type(gear.ready, "35 po")
    assert gear.ready.hint.text() == "Or: 5 → 40"


def test_the_advice_names_the_die_that_its_weight_would_give(aldric, gear):
    aldric.document.edit("", lambda sheet: replace(sheet, items=(Item("Enclume", weight=23),)))
    assert gear.advice.text() == "To get back to 1D20 sf.19+: drop 3 of weight (Enclume)."
