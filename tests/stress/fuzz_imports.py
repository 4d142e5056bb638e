"""Feed mangled tables, stat blocks, posts and workbooks to the importer. Only clear errors may come back.

`markers` and `rows` feed well-formed text to the importer and to a sheet's ready rows. Nothing may go astray.

python -m tests.stress.fuzz_imports text|workbooks|markers|rows [--seconds 600] [--seed 1]
"""

import argparse
import io
import itertools
import random
import sys
import time
import traceback
import zipfile
from collections import Counter
from functools import cache

from ls_sheet.importing.building.reading import read_characters
from ls_sheet.importing.building.summaries import character_lines, column_summaries
from ls_sheet.importing.building.typed import with_items, with_scores
from ls_sheet.importing.building.updating import updated
from ls_sheet.importing.lexicon.fields import FIELDS, PARTS, PREFIXES, Column
from ls_sheet.importing.sources.opening import open_bytes, open_text
from ls_sheet.importing.tables.roster_table import roster_table
from ls_sheet.messages import UserError
from ls_sheet.rules.games import GAMES
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.json.codec import validated
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.ui.sheet import adding
from ls_sheet.wording.language import say
from ls_sheet.wording.markup import MARKUPS
from ls_sheet.wording.sheet_post import sheet_post
from tests.stress import marked_texts
from tests.stress.fuzz import DATA, mangled_text
from tests.stress.markers import Markers, misread

PIECES = (
    *";;;,,\t\t||\n\n\n\n\"'::/\\()[]{}*_#-+=.%>×—·\0\xa0\u200b\u2028\x0b²٣0",
    *(
        "\n\n",
        "  ",
        "---",
        "\n===\n",
        "**",
        "||",
        "[b]",
        "[/b]",
        "[list]",
        "[*]",
        "[tr]",
        "[/td]",
        "[spoiler=MJ]",
    ),
    *(
        "Nom",
        "Prénom",
        "PV",
        "Force",
        "Moral",
        "Secret",
        "Total",
        "Armes",
        "Dégâts",
        "Score",
        "Compétences",
        "PNJ",
    ),
    *(
        "Compétence : ",
        "Identité : ",
        "Compteur : ",
        "États",
        "Jets enregistrés",
        "Armure",
        " — ×",
        " kg",
        "e\u0301",
    ),
    *(
        "12/15",
        "1D8+",
        "0,75",
        "-3",
        "99999",
        "9" * 30,
        "9" * 5000,
        "x" * 300,
        "a " * 200,
        "(" * 200,
        " " * 3000,
    ),
)
XML_PIECES = ("<", ">", '"', "&", "9999999", "-1", "A", "</c>", "<row>", "\0", "&#0;", "1e308", "XFD1048576")
MEANINGS = (*FIELDS, *PARTS, *(Column(kind, ()) for kind in PREFIXES))
SLOW_SECONDS = 1


@cache
def owner():
    return CHARACTER.read(DATA / "gear" / "aldric.json").value


@cache
def texts():
    files = (DATA / "tables" / name for name in ("layouts.txt", "stat-blocks.txt"))
    cases = [case for file in files for case in file.read_text("utf-8").split("\n=== ")]
    found = [case.partition("\n")[2].partition("\n--- gives")[0] for case in cases]
    sheets = [owner(), CHARACTER.read(DATA / "gear" / "kessa.json").value]
    found += [sheet_post(sheet, default_rules(), markup) for sheet in sheets for markup in MARKUPS]
    return [*found, "\n".join(";".join(f'"{cell}"' for cell in row) for row in roster_table(sheets, say))]


def check(data, suffix, chance):
    """Whatever is read can be worded, saved and read again, with any choice of the user's."""
    source = open_bytes(data, suffix)
    first = read_characters(source)
    keys = [each.key for each in column_summaries(first)]
    chosen = {chance.choice(keys): chance.choice(MEANINGS) for _ in range(2) if keys}
    for found in (
        first,
        read_characters(source, chosen, flip=chance.random() < 0.3, campaign=chance.choice((None, *GAMES))),
    ):
        assert found.characters or found.problems
        assert all(say(each).encode() for each in (*found.warnings, *found.problems))
        for each in found.characters[:5]:
            assert CHARACTER.parse(CHARACTER.dump(each.character)).value.name == each.character.name
            character_lines(each.character)
            updated(owner(), each)
    first.whole()


def text_case(chance):
    text = "\n".join(chance.sample(texts(), chance.choice((1, 1, 1, 2))))
    text = mangled_text(chance, text, PIECES)
    encoding = chance.choice(("utf-8",) * 6 + ("cp1252", "mac_roman", "cp850", "utf-16"))

    def run():
        validated(with_scores(owner(), text).sheet)
        with_items(owner(), text)
        check(text.encode(encoding, "replace"), chance.choice((".csv", ".txt")), chance)

    return text, run


def workbook_case(chance):
    path = DATA / "tables" / f"classeur{chance.choice(('.xlsx', '.xls', '.ods'))}"
    data = bytearray(path.read_bytes())
    if path.suffix == ".xls" or chance.random() < 0.2:
        for _ in range(chance.choice((1, 2, 8))):
            data[chance.randrange(len(data))] = chance.choice((0, 255, chance.randrange(256)))
    else:
        with zipfile.ZipFile(path) as sample, zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
            victim = chance.choice(
                [
                    name
                    for name in sample.namelist()
                    if "sheet" in name or "content" in name or "shared" in name
                ]
            )
            for name in sample.namelist():
                content = sample.read(name)
                copy.writestr(
                    name, mangled_text(chance, content.decode(), XML_PIECES) if name == victim else content
                )
        data = out.getvalue()
    return path.name, lambda: check(bytes(data), path.suffix, chance)


def assert_conserved(text, facts, sheets, said):
    astray = list(misread(facts, sheets, list(map(say, said))))
    assert not astray, "\n".join((*astray, text))


def markers_case(chance):
    markers = Markers(chance)
    text = chance.choice(marked_texts.DOCUMENTS)(markers)

    def run():
        found = read_characters(open_text(text))
        sheets = [(each.character, each.secret) for each in found.whole()]
        assert_conserved(text, markers.facts, sheets, found.warnings)

    return text, run


def rows_case(chance):
    """A list is pasted on a sheet, then its names alone, which must change no score."""
    markers = Markers(chance)
    blank = Character(name=markers.name())
    add, entries = chance.choice(READY_ROWS)
    text = marked_texts.pasted(markers, entries(markers))

    def run():
        sheet, _, doubts, unread, problems = add(blank, text)
        # What is not understood stays in the row.
        warnings = [*doubts, *problems, *unread]
        # A player's own sheet has no secrets.
        facts = [each for each in markers.facts if each.field != "secret"]
        assert_conserved(text, facts, [(sheet, "")], warnings)
        if entries is marked_texts.skills:
            names = [*sheet.action_skills, *(skill.name for skill in sheet.skills)]
            assert add(sheet, "\n".join(names))[0] == sheet, text

    return text, run


READY_ROWS = (
    (adding.with_skills, marked_texts.skills),
    (adding.with_action_skills, marked_texts.skills),
    (adding.with_weapons, marked_texts.weapons),
    (adding.with_gear, marked_texts.items),
)
CASES = {"text": text_case, "workbooks": workbook_case, "markers": markers_case, "rows": rows_case}


def outcome(kind, seed):
    shown, run = CASES[kind](random.Random(seed))
    try:
        run()
    except UserError as error:
        assert all(map(say, error.problems)), shown
        assert "ls-sheet failed" not in say(error.problems[0]), say(error.problems[0])
        return "refused"
    return "read"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kind", choices=CASES)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    counts, end = Counter(), time.monotonic() + options.seconds
    for seed in itertools.count(options.seed):
        if time.monotonic() > end:
            break
        start = time.process_time()
        try:
            counts[outcome(options.kind, seed)] += 1
        except Exception:
            counts["failed"] += 1
            print(f"seed {seed}: {traceback.format_exc(limit=-1)[:600]}")
        if (seconds := time.process_time() - start) > SLOW_SECONDS:
            counts["slow"] += 1
            print(f"seed {seed}: {seconds:.1f} s")
    print(dict(counts))
    return bool(counts["failed"] or counts["slow"])


if __name__ == "__main__":
    sys.exit(main())
