import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[1] / "data"


def read_cases(name, sheets):
    lines = (DATA / name).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) | {"sheets": DATA / sheets} for line in lines]


CASES = read_cases("cases.jsonl", "sheets") + read_cases("cases-gear.jsonl", "gear")
CASES += read_cases("cases-fight.jsonl", "fight")


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_worked_case(cli, monkeypatch, case):
    monkeypatch.chdir(case["sheets"])
    run = cli(*case["args"], "--json")
    if case.get("refused"):
        assert (run.status != 0, run.out) == (True, "") and run.err.startswith("ls-sheet: ")
        return
    for field, expected in case["expect"].items():
        is_chance = case["args"][0] == "odds"
        assert run.json[field] == (pytest.approx(expected, abs=1e-9) if is_chance else expected)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_case_also_reads_as_text(cli, monkeypatch, language):
    for case in CASES:
        if "expect" in case:
            monkeypatch.chdir(case["sheets"])
            run = cli(*case["args"], "--lang", language)
            assert (run.status, run.err) == (0, "")
            assert run.out.strip()
            assert "{" not in run.out
