from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ls_sheet.rules.scenes import SCENES
from ls_sheet.ui.scenes.setup import SceneSetup
from ls_sheet.wording.language import say
from tests.ui.settling import settle


@pytest.fixture
def start(window, user):
    """Sets a scene up through its dialog, from the sheet in front, and gives its panel."""

    def start(scene, *, against="", bare=(), **inputs):
        user.choose(window.scenes_menu, f"{say(SCENES[scene].title)}…")
        setup = next(each for each in window.findChildren(SceneSetup) if each.isVisible())
        side = setup.sides[-1]
        if against:
            user.pick(side.picker.adder, against)
        for name, figure in bare:
            user.type(side.figure, str(figure))
            user.type(side.name, name)
            user.click(side.add_button)
        for key, value in inputs.items():
            widget = setup.form.controls[key].widget
            if value is True:
                user.click(widget)
            elif isinstance(value, str):
                user.pick(getattr(widget, "adder", widget), value)
            else:
                user.type(widget, str(value))
        user.click(setup.start_button)
        (panel,) = window.scenes.panels()
        return panel

    return start


def play(user, panel, *rounds):
    for faces in rounds:
        user.roll_real(panel.dice_bar, *faces)
        assert not panel.grab().isNull()


def states(document):
    return {state.kind: state.value for state in document.value.states}


GUARD = {"against": "Garde du pont"}
ENDINGS = {
    "caught": ("chase", GUARD | {"gap": 5}, [(10, 15), (10, 96, 20), (2, 20)], "Caught"),
    "escaped": ("chase", GUARD | {"gap": 5, "escape": 11}, [(10, 10), (10, 50, 10)], "Escaped"),
    "drowning in a chase": (
        "chase",
        GUARD | {"gap": 5, "water": True},
        [(10, 10), (5, 100), (5, 100), (1, 5, 100), (1, 5, 100)],
        "Drowning",
    ),
    "across": ("swim", {"distance": 6}, [(), ()], "Arrived"),
    "drowning": ("swim", {"distance": 30}, [(), (), (), (100,), (100,), (100,), (100,)], "Drowning"),
    "at the top": ("ascent", {"height": 4}, [(14,), (8,), (9,), (20,)], "Arrived"),
    "fallen": ("ascent", {"height": 10}, [(14,), (14,), (14,), (14,), (3, 8, 20), ()], "Fallen"),
    "pursued": ("pursuit", GUARD | {"lead": 10}, [(15, 6), (4, 9), (18, 2)], "Caught"),
    "crafted": ("project", {"material": "Bois", "stages": 2}, [(2,), (9,)], "Finished"),
}


@pytest.mark.parametrize(("scene", "inputs", "rounds", "ending"), ENDINGS.values(), ids=ENDINGS)
def test_each_scene_plays_to_each_ending(start, user, scene, inputs, rounds, ending):
    panel = start(scene, **inputs)
    play(user, panel, *rounds[:-1])
    assert panel.status.text() == f"Round {len(rounds) - 1}"
    play(user, panel, rounds[-1])
    assert panel.status.text() == ending
    assert panel.meaning.text() and not panel.dice_bar.button.isEnabled()
    assert f"Round {len(rounds)}" in panel.history.toPlainText()
    user.click(panel.end_button)
    assert not panel.isVisible()


def test_a_chase_of_two_quarries_can_end_both_ways(window, user):
    setup = window.scenes.set_up("chase", window.workspace.characters.documents[::-1])
    user.type(setup.sides[0].name, "Léon", enter=True)
    for key, value in (("gap", "3"), ("escape", "6")):
        user.type(setup.form.controls[key].widget, value)
    user.click(setup.start_button)
    (panel,) = window.scenes.panels()
    play(user, panel, (20, 1, 10))
    assert panel.status.text() == "Some caught, some escaped"


def test_the_odds_of_the_ending_come_before_each_round(start, user, qtbot):
    panel = start("chase", gap=5, escape=11, **GUARD)
    qtbot.waitUntil(lambda: panel.outlook.heading.text() == "Chances within 6 rounds")
    assert panel.outlook.bars[0].odds["caught"] == pytest.approx(0.192201791906)
    user.type(panel.outlook.horizon, "1")
    qtbot.waitUntil(lambda: panel.outlook.heading.text() == "Chances in the next round")
    assert panel.outlook.bars[0].odds == {"ongoing": pytest.approx(1)}


def test_every_pair_keeps_its_gap_and_the_winded_show_it(window, start, user):
    panel = start("chase", gap=20, bare=[("Chien", 6)], **GUARD)
    play(user, panel, (10, 1, 20), (10, 96, 1, 5, 20))
    assert [lane.figure for lane in panel.picture.lanes] == ["26 m", "8 m"]
    far, near = (lane.share for lane in panel.picture.lanes)
    assert far / near == pytest.approx(26 / 8)
    assert [lane.behind.status for lane in panel.picture.lanes] == ["winded since round 2", "stamina 90"]
    guard = window.workspace.characters.documents[0]
    assert states(guard) == {"winded": 0}
    user.in_dialog(lambda: user.click(panel.end_button), lambda box: user.press(box, "End the scene"))
    assert states(guard) == {}


def test_real_dice_say_whose_turn_it_is(start, user):
    panel = start("chase", **GUARD)
    user.click(panel.dice_bar.real)
    user.click(panel.dice_bar.button)
    assert "Maëlle" in panel.dice_bar.prompt.text()
    user.type(panel.dice_bar.entry, "10", enter=True)
    assert "Garde du pont" in panel.dice_bar.prompt.text()


def test_a_comrade_brings_a_swimmer_up_to_act_that_round(start, user):
    panel = start("swim", distance=30)
    play(user, panel, (), (), (), (100,))
    assert panel.picture.lanes[0].ahead.status == "under for 1 round, stamina 90"
    user.press(panel, "A comrade rescues Maëlle d'Orvède")
    play(user, panel, ())
    assert panel.run.moment.counters["remaining"] == 18


def test_terror_carries_the_streak_the_ban_and_the_reaction(window, start, user):
    panel = start("terror", penalty=20)
    play(user, panel, (59,), (64,))
    assert states(window.document) == {"terror_streak": 10}
    play(user, panel, (70,))
    assert states(window.document) == {"no_attack": 0}
    user.press(panel, "Test to react (Maëlle d'Orvède)")
    (reaction,) = window.roll_panels.floating
    assert reaction.geometry().left() >= window.sheet.mapToGlobal(window.sheet.rect().topRight()).x()
    assert reaction.preview.bar.odds["success"] == pytest.approx(0.39)
    user.in_dialog(lambda: user.click(panel.end_button), lambda box: user.press(box, "End the scene"))
    assert (states(window.document), window.document.value.moral) == ({}, 60)


def test_someone_with_no_sheet_can_react_too(window, start, user):
    panel = start("terror", bare=[("Mousse", 30)])
    play(user, panel, (1, 99))
    user.press(panel, "Test to react (Mousse)")
    user.roll_real(window.roll_panels.floating[0].dice_bar, 19)
    roll = window.workspace.journal.rolls[0]
    assert (roll.who, roll.outcome) == ("Mousse", "success")


def test_long_crafting_keeps_the_running_total(start, user):
    panel = start("project", material="Bois", stages=3)
    play(user, panel, (2,), (9,))
    assert panel.picture.lanes[0].figure == "total margin +1"


def test_a_pursuit_follows_the_difficulty_table(window, start, user):
    panel = start("pursuit", lead=30, bare=[("Ombre", 12)])
    user.type(window.difficulty.values["health"], "35", enter=True)
    play(user, panel, (12, 3, 10))
    assert panel.run.moment.counters["lead"] == 25


def test_stepping_back_withdraws_the_rolls_and_returns_the_states(window, start, user):
    user.choose(window.sheet.header.states.add_button.menu(), "Off balance")
    panel = start("chase", gap=9, **GUARD)
    play(user, panel, (10, 15))
    assert states(window.document) == {}
    user.click(panel.back_button)
    assert (panel.status.text(), panel.picture.lanes[0].figure) == ("Ready", "9 m")
    assert [roll.withdrawn for roll in window.workspace.journal.rolls] == [True, True]
    assert states(window.document) == {"off_balance": 0}


def test_the_mj_corrects_a_counter_and_can_reopen_an_ended_scene(start, user):
    panel = start("ascent", height=8)
    play(user, panel, (1,))
    user.click(panel.correct_button)
    user.click(panel.corrections.controls["fallen"])
    user.type(panel.corrections.controls["altitude"], "6")
    play(user, panel, (20,))
    assert panel.status.text() == "Arrived"
    assert panel.history.toPlainText().count("Corrected by the MJ") == 1


def test_a_scene_survives_a_restart(window, start, user, launch, qtbot):
    play(user, start("chase", gap=5, **GUARD), (10, 15), (10, 96, 20))
    window.close()
    again = launch()
    qtbot.waitUntil(lambda: bool(again.scenes.panels()))
    (panel,) = again.scenes.panels()
    assert "Stamina · typed in · Failure" in panel.history.toPlainText()
    play(user, panel, (2, 20))
    assert panel.status.text() == "Caught"


def test_a_scene_leaves_the_sheet_in_view_and_stays_closed(window, start, launch):
    panel = start("chase", gap=5, **GUARD)
    assert panel.geometry().left() > window.sheet.mapToGlobal(window.sheet.rect().topRight()).x()
    panel.close()
    window.close()
    again = launch()
    settle()
    assert again.workspace.scenes.runs and not again.scenes.panels()


def test_a_scene_that_was_ended_by_mistake_is_restored(window, start, user):
    panel = start("ascent", height=9)
    play(user, panel, (14,))
    user.in_dialog(lambda: user.click(panel.end_button), lambda box: user.press(box, "End the scene"))
    browse = partial(user.choose, window.scenes_menu, "Earlier versions of the scenes…")
    user.in_dialog(browse, lambda dialog: user.click(dialog.restore_button))
    assert window.scenes.panels()[0].run.moment.counters["altitude"] == 2


def test_the_quick_roll_key_works_from_a_scene(window, start, qtbot):
    panel = start("terror")
    qtbot.waitUntil(panel.isActiveWindow)
    qtbot.keyClick(panel.dice_bar.button, Qt.Key.Key_K, Qt.KeyboardModifier.ControlModifier)
    qtbot.waitUntil(window.quick_line.hasFocus)


def test_a_scene_is_copied_whole(start, user):
    panel = start("ascent", height=4)
    play(user, panel, (14,), (14,))
    user.choose(panel.copy_button.menu(), "Copy as BBCode (forums)")
    text = QApplication.clipboard().text()
    assert text.count("Two heights") == 2 and "Arrived" in text


def test_a_set_up_that_cannot_start_says_why(window, user):
    setup = window.scenes.set_up("chase", [window.document])
    user.click(setup.start_button)
    assert setup.problem.text() == "Add someone to each side."
    user.pick(setup.sides[1].picker.adder, "Garde")
    user.type(setup.form.controls["escape"].widget, "4")
    assert setup.problem.text() == "Escapes at (m): The escape distance must be more than the gap."
    assert window.workspace.scenes.runs == ()


def test_closing_the_corrections_then_changing_language_keeps_the_chase(window, user, start):
    panel, session = start("chase", **GUARD, gap=5), window.session
    user.click(panel.correct_button)
    panel.corrections.controls["gap.0.1"].setFocus()
    user.click(panel.correct_button)
    user.choose(window.view_menu, "Français")
    settle()
    (panel,) = session.window.scenes.panels()
    assert panel.correct_button.text() == "Corriger"
