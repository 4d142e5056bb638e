"""Powers, things to use and rest, in a player's window."""

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import SavedRoll
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.gear import Counter, Item
from ls_sheet.wording.entries import entry_words

from .gestures import Key, click, menu_of, open_dialog, settle, texts


@pytest.fixture
def mage(aldric):
    def change(sheet):
        counters = (Counter("Mana", 5, 12),)
        sheet = replace(
            sheet, hit_points=20, counters=counters, saved_rolls=(), items=(Item("Corde"),), states=()
        )
        return with_criterion(with_criterion(sheet, "health", value=9), "fatigue", value=4)

    aldric.document.edit_without_undo(change)
    return aldric


def figures(window):
    sheet = window.document.value
    return sheet.difficulty.health.value, sheet.counters[0].value


def test_a_typed_power_shows_its_odds_on_a_click_and_is_used_on_a_double_click(mage, user):
    block = mage.sheet.skills_page.saved_rolls
    user.type(block.ready, "Soin : Pouvoir +50, coût mana -3, effet pv +2", enter=True)
    assert texts(block.list, "Soin") == ["Soin", "mana −3", "Pouvoir +50", ">99 %"]
    click(block.list, "Soin")
    panel = mage.roll_panels.panel
    assert panel.preview.bar.isVisible() and "effect pv +2" in panel.preview.formula.text()
    user.roll_real(panel.dice_bar, 17)
    assert figures(mage) == (7, 2)
    click(block.list, "Soin", double=True)
    assert "2 left, and 3 needed" in panel.dice_bar.problem.text() and figures(mage) == (7, 2)


@pytest.mark.parametrize("test", ["", "2D6", "Pouvoir", "fouille", "opposition", "attaque", "crochetage 15"])
def test_any_test_goes_with_any_effect_in_the_panel(mage, test):
    tests = {
        "": {},
        "2D6": {"dice": "2D6"},
        "Pouvoir": {"action": "test", "inputs": {"skill": "Pouvoir", "modifier": "30"}},
        "fouille": {"action": "search"},
        "opposition": {"action": "opposed", "inputs": {"skill": "Pouvoir", "against_score": "-30"}},
        "attaque": {"action": "attack", "inputs": {"weapon": "Dague"}},
        "crochetage 15": {"action": "lockpick", "inputs": {"target": "15"}},
    }
    effects = ["", "+Béni", "pv +1d4, fatigue -1d2", "pv -3", "coup 1d6, +Brûlé"]
    powers = tuple(
        SavedRoll(f"Sort {at}", **tests[test], cost="mana -1", effect=effect, aimed=at == 4)
        for at, effect in enumerate(effects)
    )
    dagger = (Item("Dague", skill="Pouvoir", damage="1D4"),)
    mage.document.edit("", lambda sheet: replace(sheet, saved_rolls=powers, items=dagger, game="both"))
    for power in powers:
        mage.roll_panels.open_row("power", {"power": power.name})
        assert mage.roll_panels.panel.result_view.roll.subject == power.name
    assert figures(mage)[1] == 0


def test_a_name_alone_opens_the_dialog_which_refuses_a_cost_in_a_missing_counter(mage, user):
    user.type(mage.sheet.skills_page.saved_rolls.ready, "Trait de feu", enter=True)
    dialog = open_dialog()
    user.pick(dialog.test, "Pouvoir")
    user.type(dialog.cost, "mna -2")
    user.type(dialog.effect, "coup 2d6")
    user.click(dialog.go)
    assert "Did you mean “Mana”?" in dialog.problem.text()
    user.type(dialog.cost, "mana -2")
    user.click(dialog.go)
    (power,) = mage.document.value.saved_rolls
    assert (power.inputs, power.cost, power.effect, power.aimed) == (
        {"skill": "Pouvoir"},
        "mana -2",
        "coup 2d6",
        True,
    )


def test_a_saved_roll_grows_into_a_power_and_keeps_its_dice(mage, user):
    block = mage.sheet.skills_page.saved_rolls
    user.type(block.ready, "Boule de feu : 3D6", enter=True)
    user.choose(menu_of(block.list, "Boule de feu"), "Test, cost, effect…")
    dialog = open_dialog()
    user.type(dialog.cost, "mana -4", enter=True)
    click(block.list, "Boule de feu", double=True)
    assert (mage.workspace.journal.rolls[0].own.dice, figures(mage)) == ("3D6", (9, 1))


def test_only_an_item_with_an_effect_has_a_button_which_spends_it(mage, user):
    mage.sheet.pages.setCurrentIndex(2)
    page = mage.sheet.gear_page
    user.type(page.ready, "2 potions (effet pv +4)", enter=True)
    assert "Use" in texts(page.items, "Potions") and "Use" not in texts(page.items, "Corde")
    click(page.items, "Potions", "use")
    assert (figures(mage), mage.document.value.items[1].quantity) == ((5, 5), 1)


def test_a_rest_says_what_it_restores_before_it_does(mage, user):
    user.click(mage.sheet.header.tallies.counters[mage.document.identified.counters[0].id].caption)
    dialog = open_dialog()
    user.click(dialog.refills)
    user.click(dialog.go)
    user.choose(mage.menuBar(), "Take a rest…")
    dialog = open_dialog()
    assert dialog.lines[0].text() == "Fatigue: 4 → 0  ·  Mana: 5 → 12" and figures(mage) == (9, 5)
    user.qtbot.keyClick(dialog.focusWidget(), Key.Key_Return)
    assert figures(mage) == (9, 12)


def test_dice_on_the_quick_line_ask_for_real_faces(mage, user):
    mage.workspace.roller.set_real_dice(True)

    def answer(dialog):
        dialog.setTextValue("5")
        dialog.accept()

    user.in_dialog(lambda: user.type(mage.quick_line, "pv +1d6+2", enter=True), answer)
    assert figures(mage) == (2, 5)


def test_gear_is_journaled_once_the_character_has_rolled_and_not_while_the_sheet_is_filled_in(mage, user):
    mage.sheet.pages.setCurrentIndex(2)
    user.type(mage.sheet.gear_page.ready, "Briquet", enter=True)
    settle()
    assert mage.workspace.journal.entries == []
    user.type(mage.quick_line, "Vue", enter=True)
    user.type(mage.sheet.gear_page.ready, "Clé rouillée", enter=True)
    assert mage.workspace.journal.entries[0].name == "Clé rouillée"


@pytest.mark.parametrize(
    ("typed", "after"),
    [("3 mana, 1 fatigue", (9, 5, 2)), ("2 pv,1 mana", (11, 4, 4)), ("mana -3", (9, 4, 2))],
)
def test_a_cost_with_no_sign_is_always_a_loss(mage, user, typed, after):
    block = mage.sheet.skills_page.saved_rolls
    user.type(block.ready, "Lueur", enter=True)
    user.type(open_dialog().cost, typed, enter=True)
    click(block.list, "Lueur", double=True)
    sheet = mage.document.value
    assert (sheet.difficulty.health.value, sheet.difficulty.fatigue.value, sheet.counters[0].value) == after


def test_a_power_in_loose_words_is_told_the_way(mage, user):
    ready = mage.sheet.skills_page.saved_rolls.ready
    user.type(ready, "Boule de feu : Pouvoir, 3 mana, 3D6", enter=True)
    assert "name alone" in ready.hint.text() and not mage.document.value.saved_rolls


def test_gold_pieces_go_to_the_gold_of_a_new_sheet(mage, user):
    mage.document.edit("", lambda sheet: replace(sheet, counters=(Counter("Or", 2),)))
    user.type(mage.quick_line, "+30 po 5 pa", enter=True)
    assert [(each.name, each.value) for each in mage.document.value.counters] == [("Or", 32), ("pa", 5)]


def test_a_parry_on_the_quick_line_is_made_with_a_weapon_and_forgotten_after_a_rest(mage, user):
    staff = Item("Bâton", skill="Pouvoir", damage="1D6")
    mage.document.edit("", lambda sheet: replace(sheet, items=(staff,), defence="Force"))
    user.type(mage.quick_line, "parade", enter=True)
    assert [(each.action, each.subject) for each in mage.workspace.journal.rolls] == [("defend", "Bâton")]
    assert [each.kind for each in mage.document.value.states] == ["defended"]
    user.type(mage.quick_line, "repos", enter=True)
    assert not mage.document.value.states


def test_a_face_that_is_mistyped_is_asked_for_again(mage, user, monkeypatch):
    answers, asked = iter(("4", "9", "x", "1")), []

    def answer(parent, title, text):
        asked.append(text.split("\n"))
        return next(answers), True

    monkeypatch.setattr("ls_sheet.ui.rolls.face_prompt.QInputDialog.getText", answer)
    mage.workspace.roller.set_real_dice(True)
    user.type(mage.quick_line, "pv +2d6", enter=True)
    assert figures(mage) == (4, 5)
    assert [len(lines) for lines in asked] == [1, 1, 2, 2] and "“x”" in asked[-1][0]


@pytest.mark.parametrize(("wounds", "said"), [(9, "This rest heals no wounds"), (0, "Nothing to restore")])
def test_the_wounded_are_not_told_that_there_is_nothing_to_restore(mage, user, wounds, said):
    mage.document.edit("", lambda sheet: with_criterion(sheet, "fatigue", value=0))
    mage.document.edit("", lambda sheet: with_criterion(sheet, "health", value=wounds))
    user.type(mage.quick_line, "repos")
    assert mage.quick_line.completions.stringList()[0].endswith(said)
    user.choose(mage.menuBar(), "Take a rest…")
    assert open_dialog().lines[0].text() == said


def test_the_verb_alone_finds_the_potion_and_the_journal_names_it_once(mage, user):
    potion = Item("Élixir", 2, effect="pv +4")
    mage.document.edit("", lambda sheet: replace(sheet, items=(*sheet.items, potion)))
    user.type(mage.quick_line, "boire", enter=True)
    words = entry_words(next(iter(mage.workspace.journal.recent())))
    assert (words.title, words.verdict, words.figures) == ("Élixir", "−4 wounds", "")
    assert mage.document.value.items[1].quantity == 1
