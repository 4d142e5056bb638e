"""Each command as a whole process, in ms: ordinary size, then ten times that."""

import os
import sys
import time

from msgspec.structs import replace

from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.json.formats import CHARACTER

from .support import CAMPAIGN_SIZE, SCALES, run, scratch, write_campaign, write_sheet

_HEADER = ("Nom", "Type", "FOR", "CON", "PV", "Épée", "Compétences", "Dégâts", "Secret")


def _row(number):
    """Every other one has the same name, which makes finding free file names hardest."""
    name, score = "Garde" if number % 2 else f"Brigand {number}", 5 + number % 13
    skills = f"Discrétion {score}, Musique 8 (Cor 3)"
    return (name, "Garde", score, 12, f"{score}/20", score, skills, "1D8+2", f"Doit {number} écus")


def _commands(folder, scale):
    sheet, mine, theirs, table = (folder / name for name in ("a.json", "b.json", "c.json", "npcs.xlsx"))
    base = CHARACTER.read(write_sheet(sheet, scale)).value
    CHARACTER.write(mine, replace(base, moral=1, skills=base.skills[1:]))
    CHARACTER.write(theirs, replace(base, notes="Blessée", items=base.items[::-1]))
    write_table(table, [_HEADER, *map(_row, range(CAMPAIGN_SIZE * scale))])
    return {
        "roll": ("roll", "test", sheet, "skill=Vue"),
        "odds": ("odds", "test", sheet, "skill=Vue"),
        "odds of a chase, over 20 or 200 rounds": (
            "odds",
            "chase",
            sheet,
            mine,
            "gap=30",
            f"rounds={20 * scale}",
        ),
        "odds of 20D20 or 200D20, open-ended": ("odds", "dice", f"expr={20 * scale}D20 sf.19+"),
        "check": ("check", sheet),
        "export as Markdown": ("export", sheet, folder / "out.md"),
        "export as a page for a phone": ("export", sheet, folder / "out.html"),
        "export as PDF": ("export", sheet, folder / "out.pdf"),
        "merge": ("merge", sheet, mine, theirs, folder / "out.json"),
        "recap": ("recap", write_campaign(folder / "campaign", scale), folder / "recap.md"),
        "recap --summary": ("recap", folder / "campaign", folder / "summary.md", "--summary"),
        "import of 200 or 2,000 rows": ("import", table, folder / "imported"),
    }


def _milliseconds(words, home):
    """Windows doesn't report the processor time of a child process, so there this is the clock's."""

    def spent():
        times = os.times()
        return time.perf_counter() if sys.platform == "win32" else times.children_user + times.children_system

    start = spent()
    run([sys.executable, "-m", "ls_sheet", *words], home)
    return (spent() - start) * 1000


def measure():
    figures = {}
    for scale in SCALES:
        with scratch() as folder:
            for name, words in _commands(folder, scale).items():
                figures.setdefault(name, []).append(_milliseconds(words, folder / "home"))
    return figures
