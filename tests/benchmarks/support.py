"""What the benchmarks share."""

import statistics
import time
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.dice.sources import RandomFaces
from ls_sheet.resources import resource
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.journal.rolls import record_roll
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER

ROOT = Path(__file__).parents[2]
EXAMPLE = resource("examples", "maelle.json")
LONG_JOURNAL = 100_000


def milliseconds(job):
    start = time.perf_counter()
    job()
    return (time.perf_counter() - start) * 1000


def median_milliseconds(job, repeats):
    return statistics.median(milliseconds(job) for _ in range(repeats))


def percentile_95(values):
    return statistics.quantiles(values, n=20)[-1]


def write_long_journal(home):
    sheet, source = CHARACTER.read(EXAMPLE).value, RandomFaces(1)
    plan = ACTIONS["test"].plan([sheet], default_rules(), {"skill": "Flûte"})
    rolls = [record_roll("test", sheet.name, plan, plan.check.resolve(source)) for _ in range(100)]
    home.mkdir(parents=True, exist_ok=True)
    Journal(home / "journal.jsonl").append(
        replace(rolls[index % 100], id=new_id()) for index in range(LONG_JOURNAL)
    )
