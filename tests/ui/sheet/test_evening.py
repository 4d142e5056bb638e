"""What a player would otherwise keep on paper: ticks on any score, and blows taken in armour."""

import pytest
from PySide6.QtCore import QPoint, QRect

from ls_sheet.rules.journal.events import SkillTicked
from ls_sheet.rules.sheet.character import State, Ticks
from ls_sheet.rules.sheet.edits import with_criterion
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.wording.entries import entry_words

from .gestures import Key, click, menu_of, open_dialog, press, settle, write


@pytest.fixture
def example(launch, user):
    def start(game):
        window = launch()
        window.resize(1366, 705)
        user.click(window.welcome.examples[game])
        settle()
        return window

    return start


def newest(window):
    settle()
    window.workspace.flush()
    return window.workspace.journal.entries[0]


def test_an_action_skill_is_ticked_journaled_and_raised(example, user):
    window = example("other_actions")
    skills = window.sheet.actions_page.skills.list
    click(skills, "Hacking", "tick")
    assert window.document.value.ticks == Ticks(action_skills=("hacking",))
    assert isinstance(newest(window), SkillTicked) and entry_words(newest(window)).title == "Hacking"
    user.choose(menu_of(skills, "Hacking"), "Raise with experience…")
    dialog = open_dialog()
    assert dialog.score.currentText() == "Hacking (ticked)"
    user.type(dialog.cost, "4", enter=True)
    sheet = window.document.value
    assert (sheet.action_skills["hacking"], sheet.counters[1].value, sheet.ticks) == (6, 1, Ticks())


def test_a_characteristics_tick_follows_it_and_can_be_withdrawn(example):
    window = example("lights_and_shadows")
    tiles = window.sheet.skills_page.characteristics
    click(tiles, "Vue")
    press(Key.Key_Space)
    tick = newest(window)
    window.workspace.chronicle.set_withdrawn([tick.id], True)
    assert window.document.value.ticks == Ticks()
    press(Key.Key_Space)
    press(Key.Key_F2)
    write("Regard", enter=True)
    assert window.document.value.ticks == Ticks(("Regard",))
    tiles.select("Regard")
    tiles.delete()
    assert window.document.value.ticks == Ticks()


@pytest.mark.parametrize(("game", "wounds"), [("lights_and_shadows", 4), ("other_actions", 3)])
def test_a_blow_loses_the_protection_that_is_worn(example, user, game, wounds):
    window = example(game)
    field = window.sheet.header.tallies.blow.field
    user.type(field, "9")
    assert f"{wounds} → {wounds + 7}" in field.hint.text()
    press(Key.Key_Return)
    assert newest(window).comment == "blow of 9 − protection (2)"
    user.type(field, "1", enter=True)
    press(Key.Key_Up)
    assert window.document.value.difficulty.health.value == wounds + 7 and not field.text()
    user.type(window.quick_line, "coup 3+2 hache", enter=True)
    assert window.document.value.difficulty.health.value == wounds + 10
    assert newest(window).comment == "hache, blow of 5 − protection (2)"


def test_enter_goes_through_a_new_characters_scores(launch, user):
    window = launch()
    window.new_sheet()
    assert not window.sheet.header.tallies.blow.isVisible()
    user.press(window.sheet.game_choice, "Lights and Shadows")
    for score in ("14", "9+6", "12"):
        write(score, enter=True)
    assert list(window.document.value.characteristics.values())[:4] == [14, 15, 12, 10]


def test_what_is_on_screen_after_wounds_and_a_state_is_what_a_full_repaint_gives(example):
    window = example("lights_and_shadows")
    area = QRect(window.sheet.area.mapTo(window, QPoint()), window.sheet.area.size())

    def on_screen():
        settle()
        return window.screen().grabWindow(window.winId(), *area.getRect()).toImage()

    images = [on_screen()]
    for change in (
        lambda sheet: with_criterion(sheet, "health", value=45),
        lambda sheet: with_states(sheet, [State("custom", None, -4, name="Nuit", only=("Musique",))]),
    ):
        window.document.apply("", change)
        images.append(on_screen())
        window.update()
        assert on_screen() == images[-1] != images[-2]
