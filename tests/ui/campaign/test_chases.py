import pytest
from msgspec.structs import replace

from ls_sheet.rules.scenes.pursuit import PURSUIT
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import State
from ls_sheet.rules.sheet.states import new_state, state_value
from ls_sheet.ui.scenes.setup import SceneSetup
from tests.fighters import write_bridge
from tests.ui.settling import settle


@pytest.fixture
def mj(empty):
    links = write_bridge(empty.folder)
    mj = empty.start(empty.folder)
    mj.workspace.characters.edit_each(
        "", links, lambda sheet: replace(sheet, characteristics={"Vitesse": 12})
    )
    return mj


def set_up(mj, *names):
    mj.select(*names)
    mj.window.start_scene("pursuit")
    setup = next(each for each in mj.window.findChildren(SceneSetup) if each.isVisible())
    return setup, [sorted(name for _, name in side.picker.chosen()) for side in setup.sides]


@pytest.mark.parametrize(
    ("selected", "sides"),
    [
        (("Bran", "Célia", "Garde 1", "Garde 2"), [["Bran", "Célia"], ["Garde 1", "Garde 2"]]),
        (("Bran", "Célia", "Garde 1"), [["Garde 1"], ["Bran", "Célia"]]),
        (("Bran", "Célia"), [["Bran", "Célia"], []]),
    ],
)
def test_nobody_starts_by_chasing_an_ally_and_nobody_is_dropped(mj, selected, sides):
    assert set_up(mj, *selected)[1] == sides


def test_an_encounter_says_who_is_an_ally(mj):
    mj.workspace.fight.create("Le pont", mj.workspace.roster.rows)
    mj.workspace.fight.set_side(["Garde 2.json"], "party")
    assert set_up(mj, "Bran", "Garde 1", "Garde 2")[1] == [["Garde 1"], ["Bran", "Garde 2"]]


def test_the_players_screen_shows_the_gap_and_the_catch_from_the_heroines_side(mj):
    setup, sides = set_up(mj, "Célia", "Garde 1")
    if sides[0] == ["Célia"]:
        mj.user.press(setup, "Swap sides")
    mj.user.click(setup.start_button)
    mj.show("Garde 1")
    mj.window.screen_button.click()
    screen, scenes = mj.window.screen_button.players_screen, mj.workspace.scenes

    def shown_after(*faces):
        scenes.play_round(scenes.runs[0].id, faces)
        settle()
        return screen.gaps.accessibleDescription()

    assert shown_after(12, 9) == "Célia → Garde 1, lead of 7"
    mj.workspace.secrecy.set_rolling(True)
    assert shown_after(12, 10) == "Célia → Garde 1, lead of 7"
    mj.workspace.secrecy.set_rolling(False)
    assert shown_after(15, 5) == "Célia → Garde 1, Caught"
    assert screen.rolls.texts()[0].startswith("Célia") and "Win" in screen.rolls.texts()[0]
    assert screen.gaps.isVisible() and not screen.grab().isNull()
    mj.workspace.stage.set_shown(["Garde 1.json"], False)
    settle()
    assert not screen.gaps.isVisible()


def test_a_defence_in_the_fight_hinders_only_the_first_round_of_a_chase(mj):
    scenes, link = mj.workspace.scenes, "Garde 1.json"
    mj.workspace.fight.give_state([link], new_state("defended", -3))
    members = [member_of(mj.workspace.characters.sheet(each), each) for each in (link, "Garde 2.json")]
    run = scenes.start(PURSUIT, members, {"lead": 200})
    rounds = [scenes.play_round(run.id, [5, 5])[0].throws for _ in range(2)]
    assert [quarry.merit - pursuer.merit for quarry, pursuer in rounds] == [-3, 0]
    scenes.step_back(run.id)
    scenes.step_back(run.id)
    assert state_value(mj.workspace.characters.sheet(link), "defended") == -3


def test_a_poison_acts_in_each_round_of_a_chase_that_it_lasts_and_steps_back_with_it(mj):
    scenes, link = mj.workspace.scenes, "Garde 1.json"
    mj.workspace.fight.give_state([link], State("custom", 2, name="Poison", each_round="pv -3"))
    members = [member_of(mj.workspace.characters.sheet(each), each) for each in (link, "Garde 2.json")]
    run = scenes.start(PURSUIT, members, {"lead": 200})

    def wounds_after(move, *arguments):
        move(*arguments)
        return mj.workspace.characters.sheet(link).difficulty.health.value

    assert [wounds_after(scenes.play_round, run.id) for _ in range(3)] == [3, 6, 6]
    assert [wounds_after(scenes.step_back, run.id) for _ in range(2)] == [6, 3]
    assert wounds_after(scenes.play_round, run.id) == 6
    assert wounds_after(mj.workspace.undo_stack.undo) == 3
    assert wounds_after(scenes.step_back, run.id) == 0
