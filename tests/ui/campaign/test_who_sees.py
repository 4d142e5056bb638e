"""The window says who sees each result, and one gesture changes it."""

import pytest
from PySide6.QtCore import Qt

from ls_sheet.ui.windows.mj import view_state
from ls_sheet.ui.windows.mj.layout import PLAYING
from tests.fighters import write_bridge
from tests.ui.settling import settle


def test_a_result_says_who_sees_it_and_one_click_changes_that(mj, user):
    window, rolls = mj.window, mj.window.roll_panels
    mj.select("Garde 2")
    assert window.secret_switch.text() == "Private rolls"
    user.type(window.sheet.stage.public_name, "Silhouette", enter=True)
    window.set_playing(True)
    rolls.open("test", {"skill": "Ouïe"}, roll=True)
    audience = rolls.panel.result_view.audience
    assert (audience.text(), mj.workspace.fight.public_view().rolls) == ("Only you see this", ())
    user.click(audience)
    assert audience.text() == "Players see this"
    assert [each.line.who for each in mj.workspace.fight.public_view().rolls] == ["Silhouette 2"]
    user.click(window.fighter.stage.on_stage)
    rolls.repeat()
    assert (audience.text(), len(mj.workspace.fight.public_view().rolls)) == ("Players see this", 2)
    user.click(audience)
    assert mj.workspace.journal.rolls[0].secret


def test_a_secret_group_roll_needs_no_switch(mj, user):
    mj.select("Garde 1", "Garde 2")
    mj.window.set_playing(True)
    mj.command("Put on stage, or take off")
    panel, audience = mj.group("Test", skill="Ouïe"), mj.window.results.audience
    user.click(panel.dice_bar.button)
    assert audience.text() == "Players see this"
    user.click(panel.in_secret)
    user.click(panel.dice_bar.button)
    assert [each.secret for each in mj.workspace.journal.rolls] == [True, True, False, False]
    assert (audience.text(), mj.workspace.secrecy.rolling) == ("Only you see this", False)


def test_a_new_npc_does_not_join_the_fight_by_itself(mj, user):
    fight = mj.workspace.fight
    fight.create("Last week", ["Garde 1.json"])
    fight.next_turn()
    mj.window.set_playing(True)
    user.in_dialog(
        lambda: mj.command("New NPCs…"), lambda dialog: user.type(dialog.name, "Troll", enter=True)
    )
    assert "Troll.json" in mj.workspace.roster.rows and fight.links == ["Garde 1.json"]


def test_the_switch_outlives_a_restart_but_not_its_evening(mj, user, monkeypatch):
    user.click(mj.window.secret_switch)
    assert mj.restart().workspace.secrecy.rolling
    monkeypatch.setattr(view_state, "now", lambda: "2020-01-01T23:00:00+00:00")
    assert not mj.restart().workspace.secrecy.rolling


@pytest.mark.parametrize(
    ("answer", "link"), [("An NPC", "Duc.json"), ("A player's character", "players/Duc.json")]
)
def test_a_sheet_of_no_stated_kind_goes_to_a_shared_folder_only_on_request(mj, user, tmp_path, answer, link):
    mj.workspace.sharing.share()
    (tmp_path / "duc.json").write_text('{"name": "Duc", "notes": "Il trahira."}', encoding="utf-8")
    user.in_dialog(lambda: mj.window.open_paths([tmp_path / "duc.json"]), lambda box: user.press(box, answer))
    assert [each for each in mj.files() if "Duc" in each] == [link]
    assert (mj.saved(link).kind == "npc") == (answer == "An NPC")


def test_a_roll_while_preparing_stays_private_in_a_window_too_narrow_for_it(launch, user, qtbot, tmp_path):
    links = write_bridge(tmp_path)
    window = launch(tmp_path)
    window.workspace.roster.finish_loading()
    window.resize(900, 600)
    window.roster.reveal(links[:1])
    settle()

    user.type(window.quick_line, "vue", enter=True)
    assert window.is_playing and window.secret_switch.text() == "Private rolls"
    qtbot.mouseClick(window.moments, Qt.MouseButton.LeftButton, pos=window.moments.tabRect(PLAYING).center())
    user.type(window.quick_line, "vue", enter=True)
    rolls = sorted(window.workspace.journal.rolls, key=lambda roll: roll.order)
    assert [roll.secret for roll in rolls] == [True, False]


def test_a_restart_does_not_turn_that_private_roll_into_play(mj):
    mj.window.resize(900, 600)
    mj.roster.reveal(["Garde 2.json"])
    settle()
    mj.user.type(mj.window.quick_line, "1d6", enter=True)
    assert mj.window.is_playing

    assert mj.restart().window.secret_switch.text() == "Private rolls"


def test_under_the_mask_a_groups_result_selects_whom_it_names(mj):
    mj.show("Garde 2")
    mj.roster.reveal(["Garde 1.json", "Garde 2.json"])
    mj.user.click(mj.group("Test", skill="Ouïe").dice_bar.button)
    mj.workspace.secrecy.set_masked(True)
    results = mj.window.results.list
    assert [line[0] for line in results.texts()] == ["Garde 2"]

    mj.user.click_cell(results, results.lines.index(0, 0))
    assert mj.selected() == ["Garde 2"]
