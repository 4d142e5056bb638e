"""A sheet that the MJ moves to or from the shared folder stays one document."""

from ls_sheet.storage.campaign.folder import PLAYERS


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
