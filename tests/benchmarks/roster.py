"""The campaign window with 200 and 2,000 NPCs.

    python -m tests.benchmarks.roster [COUNT...]

Each size runs in a process of its own, so that its memory is its own. Files are in the system's cache.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.support import ROOT, median_milliseconds, milliseconds

COUNTS = (200, 2_000)
_REPEATS = 5


def measure(counts=COUNTS):
    """Figure → value. The end of a figure's name gives its unit."""
    figures = {}
    for count in counts:
        figures |= _medians(f"roster {count}", count, _write_npcs, "--whole")
        figures |= _medians(f"roster {count}, by hand", count, _write_by_hand, "--loading")
        figures |= _medians(f"roster {count}, BOM and extra key", count, _write_with_extras, "--loading")
    return figures


def _medians(title, count, write, part, repeats=_REPEATS):
    with tempfile.TemporaryDirectory(prefix="ls-sheet-roster-") as scratch:
        folder = Path(scratch, "campaign")
        folder.mkdir()
        write(folder, count)
        runs = [_run_apart(part, folder, Path(scratch, f"home {run}")) for run in range(repeats)]
    return {f"{title}: {name}": statistics.median(run[name] for run in runs) for name in runs[0]}


def _run_apart(part, folder, home):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "LS_SHEET_HOME": str(home)}
    command = [sys.executable, "-m", "tests.benchmarks.roster", part, str(folder)]
    return json.loads(
        subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, check=True).stdout
    )


def _write_npcs(folder, count):
    from msgspec.structs import replace

    from ls_sheet.dice.sources import RandomFaces
    from ls_sheet.rules.campaign.npcs import copy_of
    from ls_sheet.rules.sheet.edits import with_criterion
    from ls_sheet.storage.campaign.templates import load_templates
    from ls_sheet.storage.json.formats import CHARACTER

    templates, source = load_templates(folder).bundled, RandomFaces(1)
    for number in range(count):
        model = templates[number % len(templates)]
        npc = with_criterion(
            copy_of(model, f"{model.name} {number}", 3, source), "health", value=source.face(50)
        )
        npc = replace(npc, tags=(*npc.tags, f"région {number % 40}"))
        (folder / f"{npc.name}.json").write_bytes(CHARACTER.dump(npc))


def _write_by_hand(folder, count, encoding="utf-8", extra=""):
    """The worked cases' sheets, which have no id and leave keys out."""
    texts = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "tests/data/sheets").glob("*.json"))]
    for number in range(count):
        text = texts[number % len(texts)].replace('"name": "', f'{extra}"name": "{number} ', 1)
        (folder / f"{number}.json").write_text(text, encoding=encoding)


def _write_with_extras(folder, count):
    _write_by_hand(folder, count, "utf-8-sig", '"joueur": "Camille", ')


def _commands(window, application):
    """The longest that each command holds the window, painting included."""
    workspace, table = window.workspace, window.roster.table
    links, model = [row.link for row in workspace.roster.ordered_rows()], window.document.value

    def held(act):
        pauses = [milliseconds(lambda: (act(), application.processEvents()))]
        return max(pauses + [milliseconds(application.processEvents) for _ in range(25)])

    def create():
        names = workspace.files.names_for("Garde", 5, numbered=True)
        window.roster.reveal(workspace.files.add_copies(model, names))

    figures = {"selecting 5, ms": held(lambda: table.select(links[5:10])), "creating 5, ms": held(create)}
    workspace.undo_stack.undo()
    window.show_group_roll()
    figures["selecting 200 for a group roll, ms"] = held(lambda: table.select(links[100:300]))
    figures["rolling for 200, ms"] = held(window.group.dice_bar.start)
    assert window.results.list.model().rowCount() == 200
    return figures


def _peak_memory(name):
    if sys.platform != "linux":
        return {}
    # Not `ru_maxrss`, which a process inherits from the one that started it.
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return {f"{name}, MiB": int(peak) / 1024}


def _inside(folder, whole):
    from PySide6.QtCore import QFileSystemWatcher, Qt
    from PySide6.QtWidgets import QApplication

    from ls_sheet.app.campaign.workspace import CampaignWorkspace
    from ls_sheet.app.renames import RenameFollower
    from ls_sheet.ui.launch.session import Session
    from ls_sheet.ui.windows.mj.window import CampaignWindow

    application = QApplication([])
    session = Session(application)

    def read_plainly():
        for path in folder.glob("*.json"):
            json.loads(path.read_bytes())

    def shown(act):
        """Until the window is painted."""
        return milliseconds(lambda: (act(), application.processEvents()))

    with tempfile.TemporaryDirectory() as empty:
        CampaignWorkspace(Path(empty)).close()  # What any campaign loads once is no cost of the roster.
    plain = median_milliseconds(read_plainly, 3)
    start = time.perf_counter()
    workspace = CampaignWorkspace(folder)
    pauses = [1000 * (time.perf_counter() - start)]
    session.renames = RenameFollower(workspace)
    window = CampaignWindow(session, workspace)
    window.resize(1366, 740)
    window.show()
    window.grab()
    building, table = 1000 * (time.perf_counter() - start) - pauses[0], window.roster.table
    application.sendPostedEvents()
    while not workspace.roster.is_loaded:
        pauses.append(milliseconds(application.processEvents))
    loading = sum(pauses)
    assert len(table.rows.shown) == len(list(folder.glob("*.json")))
    assert not any(row.problems for row in table.rows.shown)
    figures = {
        "plain json.loads, ms": plain,
        "building the window, ms": building,
        "searchable, not counting that, ms": loading,
        "searchable / plain json.loads, ratio": loading / plain,
        "the same with the window, ratio": (loading + building) / plain,
    }
    if not whole:
        return figures

    query = "région 12 garde"
    keys = [
        shown(lambda end=end: window.roster.search.setText(query[:end])) for end in range(1, len(query) + 1)
    ]
    assert 0 < len(table.rows.shown) < len(workspace.roster.rows)
    keys.append(shown(window.roster.search.clear))
    sorts = [
        shown(lambda column=column: table.sortByColumn(column, Qt.SortOrder.DescendingOrder))
        for column in range(table.rows.columnCount())
    ]
    table.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    shown(lambda: window.show_character(table.rows.shown[0].link))
    dates = {path: path.stat().st_mtime_ns for path in folder.glob("*.json")}
    edit = shown(
        lambda: table.rows.setData(
            table.rows.index(0, table.rows.place_of("moral")), (table.rows.shown[0].moral + 1) % 100
        )
    )
    workspace.flush()
    rewritten = sum(path.stat().st_mtime_ns != date for path, date in dates.items())
    select_all = shown(table.selectAll)
    idle_until = time.perf_counter() + 2
    while time.perf_counter() < idle_until:
        pauses.append(milliseconds(application.processEvents))
        time.sleep(0.005)
    watchers = workspace.findChildren(QFileSystemWatcher)
    figures |= {
        "longest pause while loading or watching, ms": max(pauses),
        "slowest search keystroke, ms": max(keys),
        "slowest sort, ms": max(sorts),
        "one edit, ms": edit,
        "select all, ms": select_all,
        "rewritten by one edit, files": rewritten,
        "file watches, count": sum(len(each.files() + each.directories()) for each in watchers),
    }
    figures |= _commands(window, application)
    figures |= _peak_memory("peak memory")
    workspace.close()
    for made_by_this_run in ("campaign.json", "journal.jsonl"):
        (folder / made_by_this_run).unlink()
    return figures


if __name__ == "__main__":
    if sys.argv[1:2] in (["--whole"], ["--loading"]):
        print(json.dumps(_inside(Path(sys.argv[2]), sys.argv[1] == "--whole")))
    else:
        for name, value in measure(tuple(map(int, sys.argv[1:])) or COUNTS).items():
            print(f"{name:<78}{value:>9.2f}")
