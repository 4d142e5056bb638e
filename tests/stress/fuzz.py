"""Feed mangled files to the reader, or mangled text to the dice parser. Only clear errors may come back.

python -m tests.stress.fuzz files|dice [--seconds 600] [--seed 1]
"""

import argparse
import copy
import itertools
import json
import math
import random
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.dice.expression import Number
from ls_sheet.dice.notation import parse_dice
from ls_sheet.dice.sources import RandomFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.rolling.throws import Throw
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES
from ls_sheet.storage.preferences import PREFERENCES
from ls_sheet.wording.language import LANGUAGES, say, set_language
from ls_sheet.wording.numbers import number
from ls_sheet.wording.throws import throw_line

DATA = Path(__file__).parents[1] / "data"
FORMATS = {"character": CHARACTER, "rules": RULES, "scenes": SCENES, "preferences": PREFERENCES}
ODD_VALUES = (
    *(
        None,
        True,
        0,
        -1,
        1,
        2,
        20,
        101,
        9999,
        -9999,
        10**30,
        1.5,
        12.0,
        1e308,
        math.nan,
        [],
        {},
        [[]],
        [None],
    ),
    *("", " ", "12", "−3", "1.000", "douze", "{0}", "{", "%s", "e\u0301", "\ud83c", "\0", "a\nb", "x" * 300),
    *("npc", "object", "winded", "chase", "swim", "terror", "Vitesse", {"name": "A"}, [{"name": "A"}]),
)
ODD_KEYS = (
    "",
    " ",
    "unknown",
    "NAME",
    "name ",
    "version",
    "format",
    "score",
    "specialisations",
    "{x}",
    "\udc80",
)
JSON_PIECES = (
    *'{}[],:"\\#+-.\n\r\t\0\xa0\ufeff“é',
    *("//", "/*", "*/", "```", "```json\n", "null", "NaN", "1e999", "\\u", "\\ud800", '"name":', "9" * 200),
)
DICE_PIECES = (
    *"0123456789dD+- −\xa0.,x*×/%#()٣²\n\0{",
    *(
        "d6",
        "2D6",
        "1D20",
        "d100",
        "sf",
        "kh",
        "kl2",
        "Dé à coudre",
        "Bagi",
        "sf.",
        " sf.19+",
        "SF.2-19+",
        "sf.2+",
        "sf.1+",
        "1000",
        "200",
        "999999",
    ),
)
DICE_SEEDS = (
    "2D6+3",
    "1D8 + 2d4 - 1",
    "d100",
    "1D20 sf.2-19+",
    "3d6 sf.6+ − 1D4 sf.4+ + 2",
    "",
    "(2D6+6)×5",
    "/r 4d6kh3 # Force",
    "1d8+Dé à coudre/4-Bagi",
    "d%/(1d4+1)",
)
SCORES = {"Dé à coudre": 13, "Bagi": -2}
WIDEST_ODDS = 3000
PLAIN_INPUTS = {"test": {"skill": "Vitesse"}, "chance": {"percent": 50}}


def mangled_text(chance, text, pieces):
    for _ in range(chance.choice((1, 1, 1, 2, 3, 8))):
        start = chance.randint(0, len(text))
        end = start + chance.choice((0, 0, 0, 1, 1, 5, 40))
        middle = chance.choice((chance.choice(pieces), chance.choice(pieces), "", text[start:end] * 2))
        text = text[:start] + middle + text[end:]
    return text


def containers(value):
    if isinstance(value, dict | list) and value:
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


def mangled_tree(chance, text):
    root = json.loads(text)
    for _ in range(chance.choice((1, 1, 2, 4))):
        parent = chance.choice(list(containers(root)) or [[0]])
        key = chance.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        move = chance.random()
        if move < 0.6:
            parent[key] = copy.deepcopy(chance.choice(ODD_VALUES))
        elif move < 0.75:
            del parent[key]
        elif isinstance(parent, list):
            parent.append(copy.deepcopy(parent[key]))
        else:
            parent[chance.choice((*ODD_KEYS, key.upper(), key[1:]))] = copy.deepcopy(parent[key])
    return json.dumps(root, ensure_ascii=chance.random() < 0.5, indent=chance.choice((None, 1)))


def mangled_files(chance):
    samples = [
        (format, path.read_text(encoding="utf-8"))
        for name, format in FORMATS.items()
        for path in sorted((DATA / "formats" / name).glob("v*.json"))
    ]
    samples += [
        (CHARACTER, path.read_text(encoding="utf-8")) for path in sorted((DATA / "sheets").glob("*.json"))
    ]
    while True:
        format, text = chance.choice(samples)
        text = (
            mangled_tree(chance, text) if chance.random() < 0.6 else mangled_text(chance, text, JSON_PIECES)
        )
        encoding = chance.choice(("utf-8", "utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"))
        data = bytearray(text.encode(encoding, "replace"))
        if data and chance.random() < 0.1:
            data[chance.randrange(len(data))] = chance.randrange(256)
        if chance.random() < 0.05:
            del data[chance.randint(0, len(data)) :]
        yield format, bytes(data)


def try_file(case):
    """What loads must be explained, usable, and the same after a save."""
    format, data = case
    loaded = format.parse(data)
    check_clear(loaded.warnings)
    try:
        saved = format.dump(loaded.value)
        again = format.parse(saved).value
    except UserError as error:
        raise AssertionError("What was read cannot be saved and read again.") from error
    # A bad value may move to a key that ends in `_kept`. Its record then differs, but is written the same.
    assert again == loaded.value or (b'_kept"' in saved and format.dump(again) == saved)
    if format is SCENES:
        for run in loaded.value.scenes:
            situation = run.situation(default_rules())
            run.declaration.outlook(situation, run.moment, 2)
            run.declaration.play_round(situation, run.moment, RandomFaces(1))
    elif format is RULES:
        sheet = CHARACTER.parse(b'{"name": "A", "characteristics": {"Vitesse": 12}}').value
        try_actions(
            sheet, loaded.value, ("test", "search", "observe", "computing", "jump", "stamina", "fright")
        )
    elif format is CHARACTER:
        try_actions(loaded.value, default_rules(), ("run", "jump", "moral", "catch", "test"))


def try_actions(sheet, rules, names):
    for name in names:
        check = ACTIONS[name].plan([sheet], rules, PLAIN_INPUTS.get(name, {})).check
        odds = check.odds()
        assert check.resolve(RandomFaces(1)).outcome in odds
        assert math.isclose(sum(odds.values()), 1, abs_tol=1e-9)


def mangled_dice(chance):
    while True:
        yield mangled_text(chance, chance.choice(DICE_SEEDS), DICE_PIECES)


def find_score(name):
    return Number(SCORES[name], name) if name in SCORES else None


def try_dice(text):
    """What parses must print as itself, explain its roll, and give a total that its odds know."""
    dice = parse_dice(text, find_score)
    if len(str(dice)) <= 200:
        assert parse_dice(str(dice), find_score) == replace(dice, name="")
    thrown = Throw("", dice).roll(RandomFaces(len(text)))
    total = thrown.total
    assert number(total) in throw_line(thrown)
    if dice.effort() <= WIDEST_ODDS:
        totals = dice.distribution()
        assert math.isclose(totals.at_most(None), 1, abs_tol=1e-9)
        assert totals.lowest <= total <= totals.highest


def check_clear(problems):
    for problem in problems:
        text = say(problem)
        assert text.strip() and len(text.splitlines()) == 1 and "Message(" not in text, repr(text)
        text.encode()


TARGETS = {"files": (mangled_files, try_file), "dice": (mangled_dice, try_dice)}


def fuzz(target, seed, *, cases=None, seconds=math.inf):
    """The count of each result, and one example of each kind of fault."""
    make, attempt = TARGETS[target]
    chance, counts, faults = random.Random(seed), Counter(), {}
    end = time.monotonic() + seconds
    for index, case in enumerate(itertools.islice(make(chance), cases)):
        if time.monotonic() > end:
            break
        if index % 100 == 0:
            set_language(chance.choice(list(LANGUAGES)))
        try:
            try:
                attempt(case)
                counts["accepted"] += 1
            except UserError as error:
                assert error.problems
                check_clear(error.problems)
                counts["refused"] += 1
        except Exception as error:
            counts["faults"] += 1
            place = traceback.extract_tb(error.__traceback__)[-1]
            faults.setdefault(
                (type(error), place.filename, place.lineno), f"{case!r}\n{traceback.format_exc()}"
            )
    return counts, list(faults.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    counts, faults = fuzz(arguments.target, arguments.seed, seconds=arguments.seconds)
    print(*faults, dict(counts), f"{time.process_time():.0f} s of processor time", sep="\n")
    sys.exit(bool(faults))
