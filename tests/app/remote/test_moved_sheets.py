"""A sheet that the MJ moves to or from the shared folder stays one document."""

import math

import pytest
from msgspec.structs import replace

from ls_sheet.rules.sheet.character import new_character
from ls_sheet.storage.campaign.folder import PLAYERS
from ls_sheet.storage.json.formats import CHARACTER


def test_a_sheet_that_joins_the_table_keeps_its_undo_steps(mj):
    mj.wound("Garde", 4)
    with mj:
        workspace, guard = mj.workspace, mj.sheet("Garde")
        (link,) = workspace.files.move(["Garde.json"], PLAYERS)
        assert workspace.characters.get(link) is guard and guard in mj.seat.documents
        workspace.undo_stack.undo()
        assert workspace.flush()
        assert workspace.characters.peek(link).difficulty.health.value == 0
        assert not (workspace.folder / "Garde.json").exists()


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_npc_moved_to_the_players_folder_becomes_a_players_character(mj, qtbot, by_hand):
    with mj:
        workspace = mj.workspace
        path = workspace.folder / PLAYERS / "Garde.json"
        if by_hand:
            (workspace.folder / "Garde.json").rename(path)
            workspace.roster._work(math.inf)
        else:
            workspace.files.move(["Garde.json"], PLAYERS)
        assert CHARACTER.read(path).value.kind == "player"
        qtbot.waitUntil(lambda: workspace.roster.rows["players/Garde.json"].kind == "player")


@pytest.mark.parametrize("is_running", [False, True])
def test_so_does_one_that_comes_while_the_program_is_closed_or_from_elsewhere(mj, is_running):
    folder = mj.workspace.folder
    if is_running:
        CHARACTER.write(folder / PLAYERS / "Garde.json", new_character("Mule", "npc"))
        with mj:
            mj.workspace.roster._work(math.inf)
    else:
        mj.stop()
        (folder / "Garde.json").rename(folder / PLAYERS / "Garde.json")
        mj.start()
    assert CHARACTER.read(folder / PLAYERS / "Garde.json").value.kind == "player"


def test_a_shared_sheet_that_the_mj_makes_an_npc_stays_one(mj):
    with mj:
        mj.sheet("Maëlle").edit("", lambda sheet: replace(sheet, kind="npc"))
    mj.stop()
    mj.start()
    assert mj.sheet("Maëlle").value.kind == "npc"
