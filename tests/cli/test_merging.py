import json
import shutil
import subprocess
import sys

import pytest

from ls_sheet.storage.journal.lines import HEADER
from ls_sheet.storage.json.formats import CHARACTER

BASE = {"name": "Bran", "moral": 50, "difficulty": {"health": {"value": 20}}, "notes": "a\nb"}


@pytest.fixture
def merge(cli, tmp_path):
    """Merges over MINE, and gives the run with what MINE then holds."""

    def run(base, mine, theirs, *options):
        paths = [tmp_path / name for name in ("base", "mine", "theirs")]
        for path, content in zip(paths, (base, mine, theirs), strict=True):
            path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return cli("merge", *paths, paths[1], *options), json.loads(paths[1].read_bytes())

    return run


def wounded(value, **keys):
    return BASE | {"difficulty": {"health": {"value": value}}} | keys


def test_both_sides_changes_are_kept(merge):
    run, out = merge(BASE, wounded(24, notes="A\nb", pet="Rex"), wounded(18, notes="a\nB", moral=55))
    assert (run.status, run.out, run.err) == (0, "", "")
    assert (out["difficulty"]["health"]["value"], out["notes"], out["moral"], out["pet"]) == (
        22,
        "A\nB",
        55,
        "Rex",
    )


def test_a_clash_keeps_mine_and_says_both_values(merge):
    skilled = BASE | {"skills": [{"name": "Arc", "score": 3}]}
    theirs = wounded(18, moral=40, skills=[{"name": "Arc", "score": 4}])
    run, out = merge(skilled, BASE | {"moral": 60}, theirs)
    assert (run.status, out["moral"], out["difficulty"]["health"]["value"]) == (1, 60, 18)
    assert out["skills"] == theirs["skills"]
    assert run.err.splitlines() == [
        "ls-sheet: Clash in Arc: deleted on one side, and changed on the other. Kept “4”.",
        "ls-sheet: Clash in Moral: kept “60”, and not “40”.",
    ]


@pytest.mark.parametrize(
    ("name", "key"), [("rules", "flee_margin"), ("preferences", "zoom"), ("campaign", "x"), ("scenes", "x")]
)
def test_every_format_merges(merge, name, key):
    base = {"format": f"ls-sheet/{name}"}
    run, out = merge(base, base | {key: 99}, base | {"theirs": True})
    assert (run.status, out["format"], out[key], out["theirs"]) == (0, base["format"], 99, True)


def test_an_empty_base_stands_for_a_file_that_both_added(merge):
    run, out = merge("", BASE | {"tags": ["a"]}, BASE | {"tags": ["b"]})
    assert (run.status, out["tags"], out["notes"]) == (0, ["a", "b"], "a\nb")


@pytest.mark.parametrize("bad", ['{"name": ', "", {"format": "ls-sheet/rules"}, BASE | {"version": 9}])
def test_bad_input_leaves_out_untouched(merge, bad):
    run, out = merge(BASE, wounded(24), bad)
    assert (run.status, out, "theirs" in run.err) == (2, wounded(24), True)


def test_four_files_are_needed(cli):
    assert cli("merge", "maelle.json", "maelle.json").status == 2


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_it_serves_as_a_git_merge_driver(tmp_path, monkeypatch, pytestconfig):
    def git(*words):
        settings = ("user.name=t", "user.email=t@example.org", f"merge.sheet.driver={driver}")
        options = [word for setting in settings for word in ("-c", setting)]
        subprocess.run(["git", *options, *words], cwd=tmp_path, check=True, capture_output=True)

    def commit(sheet):
        (tmp_path / "bran.json").write_text(json.dumps(sheet), encoding="utf-8")
        git("add", ".")
        git("commit", "-m", "Play")

    driver = f'"{sys.executable}" -m ls_sheet merge %O %A %B %A'
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    (tmp_path / ".gitattributes").write_text("*.json merge=sheet\n", encoding="utf-8")
    git("init", "-b", "mj")
    commit(BASE)
    git("branch", "player")
    commit(wounded(24))
    git("switch", "player")
    commit(wounded(18))
    git("merge", "mj", "-m", "Merge")
    assert CHARACTER.read(tmp_path / "bran.json").value.difficulty.health.value == 22


def test_two_journals_give_their_union(cli, tmp_path):
    def journal(name, *numbers):
        lines = (f'{{"id":"{n}","time":"2026-03-01T20:00:00+01:00","order":{n}}}\n' for n in numbers)
        (tmp_path / name).write_bytes(HEADER + "".join(lines).encode())
        return tmp_path / name

    base, mine = journal("base", 1), journal("mine", 1, 3)
    assert cli("merge", base, mine, journal("theirs", 1, 2), mine).status == 0
    (tmp_path / "sheet").write_text(json.dumps(BASE, indent=1), encoding="utf-8")
    assert cli("merge", base, mine, tmp_path / "sheet", mine).status == 2
    assert mine.read_bytes() == journal("wanted", 1, 2, 3).read_bytes()


def test_a_library_entry_is_checked_and_merged_as_one(cli, merge, tmp_path):
    base = {"format": "ls-sheet/library-entry", "name": "Noms", "table": "Bran"}
    run, merged = merge(base, base | {"table": "Aude\nBran"}, base | {"table": "Bran\nYves"})
    assert (run.status, merged["table"]) == (0, "Aude\nBran\nYves")
    assert cli("check", tmp_path / "mine").status == 0
