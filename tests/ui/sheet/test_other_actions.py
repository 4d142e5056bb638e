import pytest

from .gestures import choose_in_popup, click, paste, texts, write


@pytest.fixture
def page(window):
    window.sheet.pages.setCurrentIndex(1)
    return window.sheet.actions_page


@pytest.mark.parametrize(("typed", "value"), [("−2", -2), ("+ 3", 3), ("2-1", 1), ("99999", 3)])
def test_a_bonus_is_written_with_its_sign(window, page, typed, value):
    click(page.bonuses, "Bvit", "score")
    write(typed, enter=True)
    assert window.document.value.bonuses.speed == value


def test_the_page_edits_the_body_and_its_armour(window, page, user):
    for name, text in (("Athletics level", "4"), ("Running in armour", "-2")):
        click(page.body.list, name, "score")
        write(text, enter=True)
    click(page.body.list, "Water breathing", "switch")
    user.type(page.body.ready, "Bras 2", enter=True)
    sheet = window.document.value
    assert (sheet.athletics_level, sheet.armour.run_modifier, sheet.water_breathing) == (4, -2, True)
    assert sheet.armour.classes["Bras"] == 2


def test_a_pasted_name_with_no_score_keeps_the_score_of_the_games_own_skill(window, page, user):
    user.type(page.skills.ready, "escalade 5", enter=True)
    paste("Escalade\nEsquive 3")
    skills = window.document.value.action_skills
    assert (skills["climbing"], skills["Esquive"]) == (5, 3)


def test_an_action_skill_remembers_its_bonus_and_a_click_shows_its_odds(window, page, user):
    user.type(page.skills.ready, "Esquive 3, escalade 5", enter=True)
    click(page.skills.list, "Esquive", "bonus")
    choose_in_popup("Bagi")
    assert texts(page.skills.list, "Esquive") == ["Esquive", "+3", "+ Bagi", "D20 +5"]
    assert window.document.value.action_skills["climbing"] == 5
    click(page.skills.list, "Climbing")
    assert window.roll_panels.panel.action.id == "climb" and window.roll_panels.panel.preview.bar.odds
    assert window.workspace.journal.rolls == []
    click(page.skills.list, "Esquive", double=True)
    assert sum(term.value for term in window.workspace.journal.rolls[0].throws[0].terms) == 5


def test_a_weapon_of_this_game_rolls_high_with_its_skill(window, page, user):
    user.type(page.skills.ready, "Pistolet 4", enter=True)
    user.type(page.weapons.ready, "Pistolet lourd 2D6", enter=True)
    assert texts(page.weapons.list, "Pistolet lourd") == ["Pistolet lourd", "D20 +4", "2D6"]
    click(page.weapons.list, "Pistolet lourd", "roll")
    assert [(roll.action, roll.subject) for roll in window.workspace.journal.rolls] == [
        ("attack", "Pistolet lourd")
    ]


def test_a_saved_roll_is_dice_or_any_action(window, page, user):
    saved = page.saved_rolls
    user.type(saved.ready, "Hache: 2d8 plus", enter=True)
    assert saved.ready.hint.text() and window.document.value.saved_rolls == ()
    user.type(saved.ready, "Hache: 2d8+BF", enter=True)
    user.type(saved.ready, "Embuscade: discr -2", enter=True)
    click(saved.list, "Hache", "dice")
    write("2d8 plus", enter=True)
    assert saved.list.delegate.editor.hint.text()
    click(saved.list, "Embuscade", double=True)
    roll = window.workspace.journal.rolls[0]
    assert (roll.subject, roll.throws[0].goal) == ("Discrétion", 14)
    assert window.document.value.saved_rolls[0].dice.upper() == "2D8+BF"


def test_an_actions_chip_names_its_game_as_soon_as_a_skill_has_its_name(window, user):
    sheet = window.sheet
    assert sheet.actions_line.chips["jump"].text() == "Jump"
    user.type(sheet.skills_page.ready, "Jump 9", enter=True)
    assert sheet.actions_line.chips["jump"].text() == "Jump (Autres actions)"
