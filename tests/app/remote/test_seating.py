"""Only the sheets in the shared folder itself sit at the table."""

from ls_sheet.storage.json.formats import CHARACTER
from tests.stress.computers import guard


def test_npcs_in_other_folders_and_archived_players_have_no_seat(mj):
    for folder in (mj.shared.parent / "Bandits", mj.shared / "Anciens"):
        folder.mkdir()
        CHARACTER.write(folder / "Chef.json", guard(folder.name))
    mj.stop()
    mj.start().tick()
    assert "Bandits/Chef.json" in mj.workspace.roster.rows
    assert [each.name for each in mj.seat.documents] == ["Bran", "Maëlle"]
