import json
from pathlib import Path

import pytest

LINES = (Path(__file__).parents[1] / "data" / "cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_worked_case(cli, case):
    printed = cli(*case["args"], "--json").json
    for field, expected in case["expect"].items():
        assert printed[field] == (pytest.approx(expected, abs=1e-9) if field == "odds" else expected)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_case_also_reads_as_text(cli, language):
    for case in CASES:
        run = cli(*case["args"], "--lang", language)
        assert (run.status, run.err) == (0, "")
        assert run.out.strip()
        assert "{" not in run.out
