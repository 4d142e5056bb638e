"""Puts mangled pages in a table's folder, under an MJ's and a player's program, and words all that they accept.

python -m tests.stress.fuzz_remote --seconds 600
"""

import argparse
import json
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest import mock

from PySide6.QtCore import QCoreApplication

from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.groups import placings
from ls_sheet.rules.journal.public import public_entries
from ls_sheet.rules.journal.recap import story
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.storage.journal.index import JournalIndex
from ls_sheet.wording import rolls as roll_words
from ls_sheet.wording.entries import clock, entry_words, marks
from ls_sheet.wording.fight import public_line
from ls_sheet.wording.remote import call_title, person_line
from ls_sheet.wording.throws import working

from .computers import SECRET_TARGET, Table
from .fuzz import JSON_PIECES, mangled_text, mangled_tree

_CASES_A_TABLE = 40


def play_a_little(table):
    """Every kind of line, and requests that only the first player has answered."""
    mj, lea = table.mj, table.players[0]
    with mj:
        mj.workspace.chronicle.narrate("Le pont craque.")
        mj.workspace.fight.create("Le pont", list(mj.workspace.roster.rows))
        mj.workspace.fight.next_turn()
    mj.wound("Maëlle", 4, "flèche")
    mj.roll("attack", "Garde", "Bran", weapon="Hallebarde", faces=[9, 5])
    names = [each.name for each in table.players]
    mj.ask("lockpick", names, target=SECRET_TARGET, context="La grille")
    mj.ask("opposed", names, rival="Garde", skill="Discrétion", against="Ouïe", modifier=-2)
    mj.ask("attack", names, rival="Garde", weapon="Arc court")
    table.sync(rounds=1)
    lea.answer([12])
    lea.answer([7])
    attack = lea.answer([1, 5, 4])
    with lea:
        lea.workspace.blows.choose_effect(attack.roll.id, "gap")
    lea.roll("dice", expr="(4d6kh3+1)*2")
    lea.roll("search")
    table.sync(rounds=2)


def mangled_page(chance, text):
    lines = text.splitlines()
    for line in map(json.loads, lines[1:]):
        # Or the lines would pass for ones that were already read.
        lines = (
            [each.replace(line["id"], fresh) for fresh in [new_id()] for each in lines]
            if "id" in line
            else lines
        )
    for _ in range(chance.choice((1, 2, 6))):
        at = chance.choice((0, *range(len(lines))))
        with suppress(ValueError, AttributeError):
            tree = chance.random() < 0.85
            mangled = (
                mangled_tree(chance, lines[at]) if tree else mangled_text(chance, lines[at], JSON_PIECES)
            )
            lines[at] = mangled.replace("\n", "")
    data = "\n".join(lines).encode("utf-8", "replace")
    return data[: chance.randrange(len(data))] if chance.random() < 0.05 else data


def show_everything(computer):
    workspace, seat = computer.workspace, computer.seat
    for entry in workspace.journal.entries:
        texts = [repr(entry_words(entry)), clock(entry), *marks(entry)]
        if isinstance(entry, Roll):
            texts += [*working(entry), roll_words.meaning(entry), repr(placings([entry]))]
        "".join(texts).encode()
    story(public_entries(workspace.journal.entries[::-1]))
    index = JournalIndex(workspace.journal.file.reader())
    index.read_older(20)
    index.tally.by_size(lambda _: True)
    [person_line(each, 0) for each in seat.people.values()]
    if not computer.is_mj:
        [public_line(each) for each in seat.view.fighters]
        for document, call in seat.calls():
            request = seat.request(document, call)
            call_title(call, "", request.given)
            with suppress(UserError):
                workspace.roller.plan(request).check.odds()


def try_pages(root, chance, counts, faults, cases):
    table = Table(root, seed=1)
    play_a_little(table)
    mj, lea, paul = table.everyone
    samples = {
        each.is_mj: (each.table / each.seat._writer.last_page).read_text("utf-8") for each in (mj, lea)
    }
    # Léa's answers come as Paul's, for which the MJ still waits.
    samples[False] = samples[False].replace(lea.document.value.id, paul.document.value.id)
    for number in range(cases):
        from_mj = chance.random() < 0.4
        computer, data = (
            paul if from_mj or chance.random() < 0.2 else mj,
            mangled_page(chance, samples[from_mj]),
        )
        name = f"{'mj' if from_mj else 'player'}-{number:014}-{'0' * 12}-0001.jsonl"
        (computer.table / name).write_bytes(data)
        paul.seat.notice = None
        for asked in mj.seat.requests.open():
            asked.counted.clear()
        latest = computer.workspace.journal.entries
        try:
            computer.tick()
            show_everything(computer)
            counts[
                "pages with nothing taken" if computer.workspace.journal.entries is latest else "pages read"
            ] += 1
        except Exception as error:
            counts["faults"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault((type(error), place.filename, place.lineno), traceback.format_exc())
            break
    table.close()


def fuzz(folder, seed, *, cases=_CASES_A_TABLE, seconds=0):
    """The count of each result, and one example of each kind of fault."""
    chance, counts, faults, end = random.Random(seed), Counter(), {}, time.monotonic() + seconds

    def note(kind, error, trace):
        """Qt does not pass on what a slot raises."""
        faults.setdefault(kind, "".join(traceback.format_exception(error)))

    with mock.patch("os.fsync"), mock.patch.object(sys, "excepthook", note):
        while True:
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                try_pages(Path(scratch), chance, counts, faults, cases)
            if time.monotonic() >= end:
                break
    return counts, list(faults.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    application = QCoreApplication([])
    counts, faults = fuzz(None, arguments.seed, seconds=arguments.seconds)
    print(*faults, dict(counts), sep="\n")
    sys.exit(bool(faults))
