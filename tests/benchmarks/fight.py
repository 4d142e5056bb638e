"""The MJ in play with 200 fighters, and the players' screen open. Each figure includes the repaint."""

import os
import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.support import milliseconds, percentile_95

FIGHTERS = 200
_TURNS = 60


def measure():
    """Figure → value. The end of a figure's name gives its unit."""
    with tempfile.TemporaryDirectory(prefix="ls-sheet-fight-") as scratch:
        os.environ["LS_SHEET_HOME"] = str(Path(scratch, "home"))
        times = _play(Path(scratch, "campaign"))
    return {
        f"{FIGHTERS} fighters: {name}, {statistic}, ms": summary(values)
        for name, values in times.items()
        for statistic, summary in (("median", statistics.median), ("95th percentile", percentile_95))
    }


def _play(folder):
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from ls_sheet.storage.campaign.folder import add_characters
    from ls_sheet.ui.launch.session import Session
    from tests.fighters import swordsman

    application = QApplication.instance() or QApplication([])
    folder.mkdir()
    cast = [swordsman(f"Garde {n}", "npc" if n > 4 else "player", n % 20, 99, 1) for n in range(FIGHTERS)]
    links = add_characters(folder, cast)
    session = Session(application, seed=1)
    window = session.start([folder])
    workspace, fight = window.workspace, window.workspace.fight
    window.resize(1366, 740)
    workspace.roster.finish_loading()
    fight.create("Bataille", links)
    window.set_playing(True)
    window.screen_button.setChecked(True)
    # Opening 200 sheets starts their histories, one every 50 ms. That is no cost of a turn.
    QTest.qWait(15_000)

    def painted(act):
        """The second pass paints what the first has laid out."""
        workspace.flush()
        for _ in range(5):
            application.processEvents()
        return milliseconds(lambda: (act(), application.processEvents(), application.processEvents()))

    times = {"next turn": [], "taking a weapon": [], "rolling the attack": [], "applying damage": []}
    table = window.encounter.table
    for _ in range(_TURNS):
        times["next turn"].append(painted(window.encounter.next_button.click))
        times["taking a weapon"].append(painted(window.fighter.weapon_buttons.buttons[0].click))
        target = workspace.characters.get(table.target)
        times["rolling the attack"].append(painted(lambda: table.fired.emit(table.target)))
        workspace.damage.adjust(1)
        before = target.value.difficulty.health.value
        times["applying damage"].append(painted(window.damage.button.click))
        assert target.value.difficulty.health.value == before + 1
    times["new round"] = [painted(fight.next_round) for _ in range(20)]
    assert (len(table.lines.links), fight.encounter.round) == (FIGHTERS, 21)
    session.end()
    return times
