import re

import pytest

from ls_sheet.rules.fight.forecast import forecaster
from tests.cli.test_cases import DATA, read_cases

DUEL = ("forecast", "guenievre.json", "--against", "spadassin.json")


@pytest.fixture(autouse=True)
def among_the_sheets(cli, monkeypatch):
    monkeypatch.chdir(DATA / "fight")


@pytest.mark.parametrize("case", read_cases("cases-forecast.jsonl", "fight"))
def test_worked_forecast(cli, case):
    found, expected = cli(*case["args"], "--fights", "20000", "--seed", "1", "--json").json, case["expect"]
    assert found["fights"] == 20000
    assert found["outcomes"] == pytest.approx(expected["outcomes"], abs=0.02)
    assert found["down"] == pytest.approx(expected["down"], abs=0.02)
    assert found["rounds"] == pytest.approx(expected["rounds"], rel=0.03)


def test_options_may_stand_anywhere_and_a_seed_repeats(cli):
    mixed = (
        "forecast",
        "--seed",
        "3",
        "guenievre.json",
        "--json",
        "--against",
        "--fights=50",
        "spadassin.json",
    )
    assert cli(*mixed).json == cli(*DUEL, "--seed=3", "--fights", "50", "--json").json
    assert cli(*DUEL, "--json").json["fights"] == 10_000


def test_the_text_gives_margins_and_names_whoever_is_unarmed(cli, tmp_path):
    (tmp_path / "a.json").write_text('{"name": "Corvin", "hit_points": 5}')
    run = cli(
        "forecast", str(tmp_path / "a.json"), "--against", "ogre.json", "--fights", "100", "--lang", "fr"
    )
    assert run.status == 0 and "Corvin n’a pas d’arme" in run.err
    assert "Corvin       tombe 100 % ± 3,7 %" in run.out.replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (DUEL[:2], "--against"),
        (DUEL[:3], "--against"),
        ((*DUEL, "--tactics", "focus"), "focus,spread"),
        ((*DUEL, "--tactics", "focus,flee"), "focus,spread"),
        ((*DUEL, "--fights", "0"), "--fights"),
        ((*DUEL, "../sheets/garde.json"), "has no hit points"),
        ((*DUEL, *["drone.json"] * 199), "at most 200"),
    ],
)
def test_bad_input_is_refused(cli, words, reason):
    run = cli(*words, "--lang", "en")
    assert (run.status, run.out) == (2, "") and reason in run.err


def test_more_fights_than_fit_in_seconds_are_declined_with_a_number_that_fits(cli, monkeypatch):
    monkeypatch.setattr(forecaster, "_USUAL_TURNS", 30_000)
    run = cli(*DUEL, "--fights", "1000000", "--lang", "en")
    assert (run.status, run.out) == (2, "")
    advised = re.search(r"Ask for (\d+) at most", run.err)[1]
    assert cli(*DUEL, "--fights", advised, "--json").json["fights"] == int(advised) > 1000
