"""Kill a process that is saving, at random moments. The file must always be one whole character.

python -m tests.stress.kill_saves [--kills 1000] [--seed 1]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ls_sheet.rules.sheet.character import Character, Skill
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.tracked import TrackedFile

ROOT = Path(__file__).parents[2]
LONGEST_WAIT = 0.05


def character(number):
    """Every part tells which save it is from, and the length changes, so that no mixture can pass."""
    notes = f"Maëlle {number}. " * (2000 + number % 7 * 3000)
    return Character(name=str(number), skills=(Skill(f"Flûte {number}", number % 20),), notes=notes[:240_000])


def save_for_ever(path):
    file = TrackedFile(path, CHARACTER)
    number = int(file.load().value.name)
    # The history may hold a save that the last kill kept from the file.
    file.save(character(number))
    while True:
        # One call, so that the line is whole: it says that this save is done.
        os.write(sys.stdout.fileno(), b"%d\n" % number)
        number += 1
        file.save(character(number))


def run(folder, kills, seed):
    """How often the file held the last finished save ("old"), and how often the one under way ("new")."""
    path = folder / "sheet.json"
    CHARACTER.write(path, character(0))
    chance, found = random.Random(seed), Counter()
    command = [sys.executable, "-m", "tests.stress.kill_saves", "--saver", str(path)]
    environment = os.environ | {"LS_SHEET_HOME": str(folder / "home")}
    for _ in range(kills):
        with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as saver:
            first = saver.stdout.readline()
            time.sleep(chance.uniform(0, LONGEST_WAIT))
            alive = saver.poll() is None
            saver.kill()
            finished = (first + saver.stdout.read()).split()
        assert alive and finished, "The saver stopped by itself."
        last = int(finished[-1])
        whole = {repr(character(last)): "old", repr(character(last + 1)): "new"}
        data = repr(CHARACTER.read(path).value)
        assert data in whole, f"After save {last}, the file is neither the old character nor the new one."
        found[whole[data]] += 1
        for leftover in folder.glob("~*.tmp"):
            found["killed with the temporary file open or not yet renamed"] += 1
            leftover.unlink()
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--saver", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.saver:
        save_for_ever(arguments.saver)
    with tempfile.TemporaryDirectory() as scratch:
        print(dict(run(Path(scratch), arguments.kills, arguments.seed)))
