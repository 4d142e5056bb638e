import json
import os
import shutil
import subprocess
import sys

import pytest

from ls_sheet import __version__
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.scenes import SCENES

# The command, then what its one line says in English and in French.
BAD_INPUT = [
    ("roll", "Name an action", "action"),
    ("roll tets", "Did you mean “test”", "test"),
    ("roll test skill=Vue", "0 given, 1 needed", "test"),
    ("roll test absent.json skill=Vue", "absent.json: The file or its folder is not there", "absent.json"),
    ("roll test . skill=Vue", "a folder, not a file", "dossier"),
    ("roll test maelle.json", "skill: A value is required", "skill"),
    ("roll test maelle.json skil=Vue", "Did you mean “skill”", "skill"),
    ("roll test maelle.json skill=flutte", "Did you mean “Flûte”", "Flûte"),
    ("roll test maelle.json skill=Vue SKILL=Vue", "given twice", "SKILL"),
    ("roll test maelle.json skill=Vue modifier=deux", "modifier: Expected a whole number", "deux"),
    ("roll test maelle.json skill=Vue modifier={0}", "not “{0}”", "{0}"),
    ("odds opposed maelle.json garde.json skill=Discrétion", "Garde du pont has no skill", "Discrétion"),
    ("roll jump maelle.json run_up=peut-être", "run_up: Expected true or false", "peut-être"),
    ("odds chance percent=101", "from 0 to 100", "101"),
    ("odds chase maelle.json garde.json", "gap: A value is required", "gap"),
    (
        "odds chase maelle.json garde.json gap=5 rounds=201",
        "rounds: Expected a whole number from 1 to 200",
        "200",
    ),
    ("roll terror maelle.json rounds=0", "rounds: Expected a whole number from 1 to 200", "200"),
    ("roll dice expr=2D", "character 3", "2D"),
    ("roll dice expr=2D6 --dice 3", "Too few dice", "D6"),
    ("roll dice expr=2D6 --dice 3,4,5", "Too many dice", "3"),
    ("roll dice expr=2D6 --dice 3,7", "cannot show 7", "7"),
    ("roll dice expr=2D6 --dice 3,x", "--dice: “x” is not the face", "--dice"),
    ("roll dice expr=2D6 --dice 3,4 --seed 1", "not both", "--seed"),
    ("roll dice expr=2D6 --seed x", "--seed takes a whole number", "--seed"),
    ("roll dice expr=2D6 --seed", "--seed needs a value", "--seed"),
    ("roll dice expr=2D6 --json=1", "--json takes no value", "--json"),
    ("roll dice expr=2D6 --jsno", "Did you mean “--json”", "--json"),
    ("roll dice expr=2D6 --json --json", "given twice", "--json"),
    ("odds dice expr=2D6 --dice 1,2", "no option --dice", "--dice"),
    ("odds search --rules maelle.json", "not “ls-sheet/rules”", "ls-sheet/rules"),
    ("check", "at least one file", "fichier"),
]


@pytest.mark.parametrize(("command", "english", "french"), BAD_INPUT, ids=[each[0] for each in BAD_INPUT])
def test_bad_input_is_one_line_that_names_the_cause(cli, command, english, french):
    runs = [cli("--lang", language, *command.split()) for language in ("en", "fr")]
    for run, cause in zip(runs, (english, french), strict=True):
        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
        assert cause in run.err
    assert runs[0].err != runs[1].err


def test_the_language_comes_from_the_option_then_the_system(cli, monkeypatch):
    english = cli("check").err
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert cli("check").err == cli("check", "--lang=FR").err != english
    assert cli("check", "--lang", "en").err == english
    assert "fr, en" in cli("check", "--lang", "de").err


def test_values_are_read_as_people_type_them(cli):
    printed = cli(
        "roll", "TEST", "maelle.json", "Skill = flute", "modifier=−\xa02", "--dice", "7", "--json"
    ).json
    assert printed == {"outcome": "success", "dice": [7], "score": 19, "total": 7, "margin": 12}
    assert cli("roll", "search", "--dice", "00", "--json").json["total"] == 100


def test_a_seed_repeats_and_its_dice_replay_the_scene(cli):
    words = ("roll", "chase", "maelle.json", "garde.json", "gap=40", "rounds=12", "--json")
    seeded = cli(*words, "--seed", 3).json
    assert seeded == cli(*words, "--seed", 3).json != cli(*words, "--seed", 4).json
    assert cli(*words, "--dice", ",".join(map(str, seeded["dice"]))).json == seeded


def test_odds_with_nothing_to_judge_give_totals(cli):
    printed = cli("odds", "agility", "maelle.json", "--json").json
    assert printed == {"odds": {"rolled": 1.0}, "totals": {str(total): 0.05 for total in range(3, 23)}}


def test_rolls_and_odds_follow_house_rules(cli, data):
    rules = ("--rules", data / "formats" / "rules" / "v1.json", "--json")
    assert cli("odds", "search", *rules).json["odds"] == {"tier_10": 0.1, "tier_60": 0.5, "tier_100": 0.4}
    assert cli("roll", "test", "maelle.json", "skill=Vue", "--dice", "18,2", *rules).json["total"] == 20
    assert cli("roll", "terror", "maelle.json", "--dice", "1", *rules).json["bonus"] == 10


def test_a_files_name_may_look_like_a_key(cli, tmp_path, monkeypatch):
    shutil.copy("garde.json", tmp_path / "force=15.JSON")
    monkeypatch.chdir(tmp_path)
    assert cli("odds", "moral", "force=15.JSON", "--json").json["odds"]["success"] == 0.49


def test_check_names_the_torn_lines_of_a_journal(cli, tmp_path):
    whole = b'{"id":"a","time":"","action":"dice","outcome":"rolled"}\n'
    path = tmp_path / "journal.jsonl"
    path.write_bytes(b'{"format":"ls-sheet/journal","version":1}\n' + whole + whole[:20] + b"\n" + whole)
    run = cli("check", path)
    assert run.status == 0
    assert [line.rpartition(": ")[2] for line in run.err.splitlines()] == [
        "Line 3 is damaged, and is skipped."
    ]


def test_check_fails_on_each_value_that_the_window_would_leave_unused(cli, tmp_path):
    items = [{"name": "Corde", "weight": "2 kg environ"}, {"name": "Pain", "quantity": "un peu"}]
    (path := tmp_path / "a.json").write_text(json.dumps({"name": "A", "items": items}))
    run = cli("check", path)
    assert (run.status, run.out) == (2, "")
    assert "items[0].weight" in run.err and "items[1].quantity" in run.err


def test_check_reads_the_entries_of_a_library(cli, data):
    run = cli("check", *(data / "formats" / "library-entry").iterdir())
    assert (run.status, run.err) == (0, "")


def test_check_reports_on_every_file(cli, data, tmp_path):
    (tmp_path / "bad.json").write_bytes(b'{"name": "A", "moral": 120, "kind": "x"}')
    (tmp_path / "odd.json").write_bytes(b'{"name": "A", "kind": "npc", "morale": 1}')
    sound = [data / "formats" / name / "v1.json" for name in ("character", "rules", "scenes", "preferences")]
    assert cli("check", *sound).out.count(": valid") == 4
    (tmp_path / "rules.json").write_bytes(b'{"Terror_Bonus": 500}')
    assert "terror_bonus: Expected" in cli("check", tmp_path / "rules.json").err
    doubtful = cli("check", tmp_path / "odd.json")
    assert (doubtful.status, "Warning" in doubtful.err) == (0, True)
    run = cli("check", tmp_path / "bad.json", "garde.json", "absent.json")
    assert (run.status, run.out) == (2, "garde.json: valid\n")
    assert [
        cause in line for cause, line in zip(("moral", "kind", "absent"), run.err.splitlines(), strict=True)
    ] == [True] * 3


@pytest.mark.parametrize("language", ["en", "fr"])
def test_help_names_every_action_and_key(cli, language):
    overview = cli("--help", "--lang", language).out
    for name, declaration in {**ACTIONS, **SCENES}.items():
        text = cli("roll", name, "--help", "--lang", language).out
        assert name in overview
        assert "{" not in text
        assert all(f"{each.key}=" in text for each in declaration.inputs)
    assert cli("--version").out == f"ls-sheet {__version__}\n"


@pytest.fixture
def process(data, tmp_path):
    """Runs Python in a copy of the sheets' folder, with no display."""
    shutil.copy(data / "sheets" / "maelle.json", tmp_path / "Maëlle été.json")
    (tmp_path / "rules.json").write_bytes(b'{"terror_bonus": 1,}')
    plain = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    plain["PYTHONPATH"] = str(data.parents[1])

    def run(*words, stdout=subprocess.PIPE, **environment):
        return subprocess.run(
            [sys.executable, *words],
            cwd=tmp_path,
            env=plain | environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
        )

    return run


def test_the_commands_load_no_qt_and_change_no_file(process, tmp_path, home):
    def files():
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()}

    commands = [
        ["roll", "jump", "Maëlle été.json", "--rules", "rules.json"],
        ["roll", "terror", "Maëlle été.json", "rounds=3"],
        ["odds", "ascent", "Maëlle été.json", "height=4"],
        ["check", "Maëlle été.json", "rules.json"],
    ]
    script = (
        "import sys; from ls_sheet.cli import main\n"
        f"assert [main(words) for words in {commands!a}] == [0] * 4\n"
        "assert not [name for name in sys.modules if name.startswith(('PySide6', 'shiboken6', 'ls_sheet.ui'))]"
    )
    before, run = files(), process("-c", script)
    assert (run.returncode, run.stderr) == (0, b"")
    assert (files(), list(home.iterdir())) == (before, [])


def test_an_ascii_locale_keeps_accents(process):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LANGUAGE": "fr"}
    words = ("-m", "ls_sheet", "roll", "test")
    run = process(*words, "Maëlle été.json", "skill=Flûte", "--dice", "7", "--json", **ascii_only)
    assert json.loads(run.stdout)["score"] == 21
    assert "Flûte" in process(*words, "Maëlle été.json", "skill=flute", **ascii_only).stdout.decode()
    run = process(*words, "Zoé.json", "skill=Vue", **ascii_only)
    assert (run.returncode, run.stderr.count(b"\n")) == (2, 1)
    assert run.stderr.decode().startswith("ls-sheet: Zoé.json")


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX pipes")
def test_a_reader_that_has_left_is_no_error(process):
    reader, writer = os.pipe()
    os.close(reader)
    run = process("-m", "ls_sheet", "odds", "search", stdout=writer, PYTHONUNBUFFERED="")
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


@pytest.mark.parametrize(("typed", "meant"), [("rol", "roll"), ("merg", "merge"), ("recapp", "recap")])
def test_a_mistyped_command_opens_no_window(cli, typed, meant):
    run = cli(typed)
    assert (run.status, f"Did you mean “{meant}”?" in run.err) == (2, True)
