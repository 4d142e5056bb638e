"""Sends an exported roster and journal through LibreOffice, and checks that every cell comes back the same.

Run `python -m tests.stress.libreoffice`. It needs `soffice`, from Debian's `libreoffice-calc`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from msgspec.structs import replace
from python_calamine import CalamineWorkbook

from ls_sheet.importing.tables.roster_table import roster_table
from ls_sheet.rules.journal.events import Move, Narration
from ls_sheet.storage.disk.spreadsheets import write_table
from ls_sheet.storage.journal.file import Journal
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.wording.journal import table_heading, table_rows
from ls_sheet.wording.language import say, set_language

DATA = Path(__file__).parent.parent / "data"
# Text that a spreadsheet, or the library that writes for it, might take for something else.
AWKWARD = (
    *("007", "12 100", "1/2", "1E5", "VRAI", "=1+1", "{=1+1}", "-3", "'t Hooft", "@x", "http://x.example"),
    *("<r>Zoé</r>", "_x0041_", "Maëlle 🎲", "two\nlines"),
)


def tables():
    sheets = [CHARACTER.read(path).value for path in sorted(DATA.glob("gear/*.json"))]
    sheets += [replace(sheets[0], name=text, notes=text) for text in AWKWARD]
    entries = list(Journal(DATA / "formats/journal/v1.jsonl").reader())
    entries += [Narration(text=text) for text in AWKWARD]
    entries.append(Move(who="007", tally="counter", name="Or", before=31, after=19))
    return {"roster": roster_table(sheets, say), "journal": [table_heading(), *table_rows(entries)]}


def saved_again(path, suffix):
    folder = path.parent / f"as-{suffix}"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, path]
    subprocess.run(command, check=True, capture_output=True)
    book = CalamineWorkbook.from_path(folder / f"{path.stem}.{suffix}")
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


def main():
    set_language("fr")
    faults = 0
    with tempfile.TemporaryDirectory() as folder:
        for name, rows in tables().items():
            path = Path(folder, f"{name}.xlsx")
            write_table(path, rows)
            for suffix in ("xlsx", "ods"):
                pairs = [
                    pair
                    for written, read in zip(rows, saved_again(path, suffix), strict=True)
                    for pair in zip(written, read, strict=True)
                ]
                changed = [(written, read) for written, read in pairs if written != read]
                print(f"{name}, saved as .{suffix}: {len(pairs)} cells, {len(changed)} changed", *changed)
                faults += len(changed)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
