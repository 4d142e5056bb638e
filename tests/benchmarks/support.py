"""What the benchmarks share: the clock, and files of ordinary size (scale 1) or ten times that."""

import os
import statistics
import subprocess
import tempfile
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces
from ls_sheet.resources import resource
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.npcs import copy_of
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.rules.sheet.character import Skill, new_id
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.ids import with_ids
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER
from tests.bundled import bundled_npcs

ROOT = Path(__file__).parents[2]
EXAMPLE = resource("examples", "maelle.json")
SCALES = (1, 10)
CAMPAIGN_SIZE = 200
_EVENINGS, _ROLLS_AN_EVENING = 20, 100


def milliseconds(job):
    """Processor time, which a busy machine changes little."""
    start = time.process_time()
    job()
    return (time.process_time() - start) * 1000


def median_milliseconds(job, repeats):
    return statistics.median(milliseconds(job) for _ in range(repeats))


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory(prefix="ls-sheet-benchmark-") as folder:
        yield Path(folder)


def run(command, home, **variables):
    """The last line that a process prints. As an installed program, it has its bytecode."""
    environment = os.environ | {"LS_SHEET_HOME": str(home), "LANGUAGE": "fr", "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    done = subprocess.run(command, env=environment | variables, stdout=subprocess.PIPE, check=True, cwd=ROOT)
    return done.stdout.rstrip().rpartition(b"\n")[2]


def write_sheet(path, scale=1):
    """The example character, or the same with 200 more skills and 100 more items."""
    sheet, more = CHARACTER.read(EXAMPLE).value, range(100 if scale > 1 else 0)
    skills = (Skill(f"Art {n}", 3 + n % 25, specialisations=(Skill("École", n % 9),)) for n in more)
    items = (Item(f"Objet {n}", quantity=1 + n % 3, weight=0.02) for n in more)
    sheet = replace(sheet, skills=(*sheet.skills, *skills), items=(*sheet.items, *items))
    CHARACTER.write(path, with_ids(sheet))
    return path


def write_journal(folder, scale=1):
    sheet, source = CHARACTER.read(EXAMPLE).value, RandomFaces(1)
    plan = ACTIONS["test"].plan([sheet], default_rules(), {"skill": "Flûte"})
    rolls = [
        record_roll("test", sheet.name, plan, plan.check.resolve(source)) for _ in range(_ROLLS_AN_EVENING)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    weeks = range(_EVENINGS * scale, 0, -1)
    evenings = [(datetime.now().astimezone() - timedelta(weeks=each)).isoformat() for each in weeks]
    Journal(folder / "journal.jsonl").append(
        replace(roll, id=new_id(), time=evening, npcs=()) for evening in evenings for roll in rolls
    )
    return folder


def write_campaign(folder, scale=1):
    """NPCs made from the bundled templates, and a journal."""
    return write_npcs(write_journal(folder, scale), CAMPAIGN_SIZE * scale)


def write_npcs(folder, count):
    templates, source = bundled_npcs(), RandomFaces(1)
    for number in range(count):
        model = templates[number % len(templates)]
        npc = copy_of(model, f"{number} {model.name}", 3, source)
        npc = replace(npc, tags=(*npc.tags, f"région {number % 40}"))
        (folder / f"{npc.name}.json").write_bytes(CHARACTER.dump(with_ids(npc)))
    return folder
