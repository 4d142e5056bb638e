"""Time the hostile inputs that must be refused at once, and the largest ones that are accepted.

    python -m tests.stress.limits [WORD]

Each runs as a whole `ls-sheet` process. Processor time is judged, so a busy machine doesn't count. POSIX only.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOM = 4 * 2**20 - 200
MAX_SECONDS = 1
MAX_MEBIBYTES = 1024


def filled(start, unit, end=""):
    return start + unit * (ROOM // len(unit.encode())) + end


def sheet(**members):
    return json.dumps({"name": "A", **members}, ensure_ascii=False)


def hostile_files():
    accents = "\u0301\u0323"
    yield "over the size", " " * (ROOM + 1000)
    yield "open brackets", filled("", "[")
    yield "deep lists", '{"name":"A","x":' + "[" * 90_000 + "]" * 90_000 + "}"
    yield "many lists", filled('{"x":[', "[],", "0]}")
    yield "many objects behind a comment's quote", filled('/* " */ {"x":[', "{},", "0]}")
    yield "many keys", "{" + ",".join(f'"é{index}":[]' for index in range(49_000)) + "}"
    yield "many keys and a comment", "{" + ",".join(f'"é{index}":0' for index in range(99_000)) + "}//"
    yield (
        "long keys of accents",
        "{" + ",".join(f'"{index}{accents * 16}":0' for index in range(55_000)) + "}",
    )
    yield "one huge number", filled('{"name":"A","moral":', "9", "}")
    yield "spaces for a number", filled('{"name":"A","moral":"', " ", 'x"}')
    yield "spaces for a version", filled('{"name":"A","version":"+', " ", 'x"}')
    yield "a pile of accents for a name", filled('{"name":"a', accents, '"}')
    yield "a pile of accents for a key", filled('{"a', accents, '":1}')
    yield "a pile of accents for a switch", filled('{"name":"A","water_breathing":"a', accents, '"}')
    yield "a pile of accents for a format", filled('{"format":"a', accents, '"}')
    yield "piles of accents in notes", sheet(notes="a" + accents * 370_000, equipment="a" + accents * 370_000)
    yield "ligatures for a keyword", filled('{"name":"A","kind":"', "\ufdfa", '"}')
    for unit in (
        '"',
        '\\"',
        '"\\\\"',
        "/*",
        "/**/",
        "//\n",
        "#\n",
        "~~~\n",
        "``` ",
        "\xa0",
        "\xa0 ",
        "+1 ",
        ", ",
    ):
        yield f"only {unit!r}", filled("{", unit)
    yield "an endless text of escapes", filled('{"name":"', "\\\\")
    yield "a comma and spaces", filled('{"name":"A",', " ", "x")
    yield "too many skills", sheet(skills=[{"name": "s", "specialisations": [{"name": "t"}] * 2000}] * 24)
    yield "too many wrong skills", sheet(skills=[{"nane": "s", "scor": "x"}] * 2000)
    yield "a huge portrait", filled('{"name":"A","portrait":"', "A", '"}')


def requests(folder):
    def written(name, text):
        (folder / name).write_text(text, encoding="utf-8")
        return str(folder / name)

    for label, text in hostile_files():
        yield False, label, ["check", written("hostile.json", text)]
    alike = written(
        "alike.json",
        sheet(skills=[{"name": f"{'ab' * 90}{index}{'ba' * 6}"} for index in range(2000)]),
    )
    yield False, "a wrong name among 2,000 alike", ["roll", "test", alike, f"skill={'ab' * 50}"]
    for dice in ("201D6", "1D1001", "1+" * 50_000 + "1", "9" * 200, "1D1000 sf.2+", "200D100 sf.10+"):
        yield False, f"odds of {dice[:20]}", ["odds", "dice", f"expr={dice}"]
    mixed = "+".join(f"d{1000 - index}sf600+" for index in range(15))
    yield False, "odds of 15 wide open dice", ["odds", "dice", f"expr={mixed}"]
    dying = {"characteristics": {"Vitesse": 12}, "difficulty": {"health": {"value": 99}}}
    first = written("first.json", sheet(bonuses={"speed": 7}, athletics_level=150, **dying))
    second = written("second.json", sheet(bonuses={"speed": 5}, athletics_level=150, **dying))
    fit = written("fit.json", sheet(characteristics={"Vitesse": 12}))
    harsh = written("harsh.json", '{"difficulty_limits": [2], "drowning_failures": 10, "stamina_drop": 1}')
    calm = written(
        "calm.json",
        '{"stamina_start": 80, "stamina_drop": 0, "stamina_per_level": 0, "drowning_failures": 10}',
    )
    swift = [written(f"{speed}.json", sheet(bonuses={"speed": speed})) for speed in (9999, 9998)]
    yield False, "201 rounds", ["odds", "chase", first, second, "gap=9", "rounds=201"]

    yield (
        False,
        "pursuit at limit 2, 200 rounds",
        ["odds", "pursuit", fit, fit, "lead=50", "rounds=200", "--rules", harsh],
    )

    yield True, "2,000 skills", ["check", alike]
    for dice in ("200D1000", "200D20 sf.2+", "1D1000 sf.300+", "1D1000 sf.99-900+"):
        yield True, f"odds of {dice}", ["odds", "dice", f"expr={dice}", "--json"]
    yield True, "roll of 200D1000 sf.2+", ["roll", "dice", "expr=200D1000 sf.2+", "--seed", "1"]
    yield True, "opposition of 200", ["odds", "opposed", *[first] * 200, "skill=Vitesse"]
    long = "rounds=200"
    yield True, "chase, 200 rounds", ["odds", "chase", first, second, "gap=500", long]
    yield True, "chase in water, 200 rounds", ["odds", "chase", first, second, "gap=500", "water=true", long]
    yield (
        True,
        "chase of 200, 10 rounds",
        ["roll", "chase", *[first] * 200, "gap=999", "quarries=100", "rounds=10"],
    )
    yield True, "crossing, 200 rounds", ["odds", "swim", first, "distance=9999", long, "--rules", calm]
    yield True, "ascent, 200 rounds", ["odds", "ascent", first, "height=9999", long]
    yield True, "pursuit at x1, 200 rounds", ["odds", "pursuit", fit, fit, "lead=50", long]
    yield True, "pursuit at x5, 200 rounds", ["odds", "pursuit", first, second, "lead=50", long]
    athletes = [
        written(f"a{speed}.json", sheet(bonuses={"speed": speed}, athletics_level=170)) for speed in (97, 89)
    ]
    yield (
        True,
        "chase in water at Bvit 97, 200 rounds",
        ["odds", "chase", *athletes, "gap=9999", "water=1", long],
    )
    yield True, "chase at Bvit 9999, tireless", ["odds", "chase", *swift, "gap=9999", long, "--rules", calm]
    yield (
        True,
        "chase in water, tireless, 30 rounds",
        ["odds", "chase", first, second, "gap=500", "water=1", "rounds=30", "--rules", calm],
    )


def measure(words):
    process = subprocess.Popen(
        [sys.executable, "-m", "ls_sheet", *words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    with process:
        complaint = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    clean = b"Traceback" not in complaint
    return os.waitstatus_to_exitcode(status), clean, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main(only=""):
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for accepted, label, words in requests(Path(folder)):
            if only not in label:
                continue
            status, clean, seconds, mebibytes = measure(words)
            fine = clean and mebibytes < MAX_MEBIBYTES
            fine &= status == 0 if accepted else status == 2 and seconds < MAX_SECONDS
            failed |= not fine
            verdict = "accepted" if status == 0 else "refused"
            print(
                f"{'ok' if fine else 'FAIL':4} {verdict:8} {seconds:6.2f} s {mebibytes:5.0f} MiB  {label}",
                flush=True,
            )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
