"""An MJ and a player go through an evening on one folder, in a process that never loads a widget."""

import subprocess
import sys
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Request
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from tests.fighters import write_bridge
from tests.stress.computers import Computer

CELIA, GUARD = "players/Célia.json", "Garde 1.json"


def play(root):
    folder, his_computer, her_computer = root / "pont", Computer(root, "MJ"), Computer(root, "Célia")
    links = write_bridge(folder)
    with her_computer:
        player = Workspace(her_computer.home)
        hers = player.characters.open(folder / CELIA)
    with his_computer:
        mj = CampaignWorkspace(folder, seed=1)
        mj.roster.finish_loading()
        mj.campaign_document.edit("Note", lambda campaign: with_note(campaign, GUARD, "traître"))
        mj.fight.create("Le pont", links)
        mj.fight.next_turn()
        celia, guard = mj.characters.get_all([CELIA, GUARD])
        mj.roller.roll([Request(ACTIONS["attack"], (guard, celia), {"weapon": "Épée"})], [9, 8])
        mj.blows.play_defaults()
        wound = mj.blows.last.damage.total
        run = mj.scenes.start(SCENES["swim"], [member_of(guard.value, GUARD)], {"distance": 200})
        for _ in range(2):
            mj.scenes.play_round(run.id)
        mj.undo_stack.undo()
        mj.secrecy.set_rolling(True)
        mj.roller.roll([Request(ACTIONS["moral"], (guard,))])
        assert mj.flush()
    with her_computer:
        hers.edit("Notes", lambda sheet: replace(sheet, notes="Se méfier du garde"))
        assert player.flush()
        player.close()
    with his_computer:
        mj.close()
        mj = CampaignWorkspace(folder)
        mj.roster.finish_loading()
        sheet = mj.characters.sheet(CELIA)
        assert wound and sheet == hers.value
        assert (sheet.difficulty.health.value, sheet.notes) == (wound, "Se méfier du garde")
        assert (mj.campaign.note(GUARD), mj.campaign.encounters[0].acting) == ("traître", CELIA)
        assert mj.scenes.runs[0].moment.round == 1
        rolls = {each.action: each.secret for each in mj.journal.entries if isinstance(each, Roll)}
        assert (rolls["attack"], rolls["moral"]) == (False, True)
        mj.close()


def test_a_whole_evening_needs_no_window(tmp_path):
    command = [sys.executable, "-m", "tests.app.test_whole_evening", str(tmp_path)]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr


if __name__ == "__main__":
    application = QCoreApplication([])
    play(Path(sys.argv[1]))
    assert not {"PySide6.QtWidgets", "PySide6.QtGui"} & sys.modules.keys()
