"""One list decides the version of everything that the launcher, CI and the builds install."""

import re
import shutil
from importlib import metadata

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import bootstrap
import build
import newest
import run
from bootstrap import PINS, PROJECT, ROOT, Environment, requirements

PINNED = newest.versions_in(PINS.read_text("utf-8"))


def test_the_list_holds_only_exact_versions_and_no_address():
    lines = [line for line in PINS.read_text("utf-8").splitlines() if not line.startswith("#")]
    assert lines == [f"{name}=={version}" for name, version in PINNED.items()]


def test_the_project_allows_only_the_pinned_versions():
    for each in map(Requirement, requirements("test", "lint", "build")):
        assert str(each.specifier) == f"=={PINNED[canonicalize_name(each.name)]}"


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
def test_what_the_packages_bring_along_is_pinned_too(system):
    installed = [
        each for each in metadata.distributions() if PINNED.get(canonicalize_name(each.name)) == each.version
    ]
    needed = {
        canonicalize_name(each.name)
        for package in installed
        for each in map(Requirement, package.requires or ())
        if not each.marker or each.marker.evaluate({"sys_platform": system, "extra": ""})
    }
    assert needed and needed <= PINNED.keys()


def test_nothing_is_fetched_without_the_pins(monkeypatch):
    installs = []
    monkeypatch.setattr(Environment, "install", lambda _, part, *words: installs.append(words))
    monkeypatch.setattr(run, "install_system_packages", lambda _: None)
    monkeypatch.setattr(run, "hand_over", lambda *_: 0)
    monkeypatch.chdir(ROOT)
    run.main([])
    run.main(["--tests"])
    build.pinned_python()
    assert [words[:2] for words in installs if "--editable" not in words] == [("--constraint", PINS)] * 3
    assert {words[:2] for words in installs if "--editable" in words} == {
        ("--no-deps", "--no-build-isolation")
    }
    (in_ci,) = re.findall(r"pip install.*", (ROOT / ".ci" / "run").read_text("utf-8"))
    assert "--constraint packaging/pins.txt" in in_ci


def test_keeping_newer_versions_rewrites_both_files(monkeypatch, tmp_path):
    for name, path in (("PINS", PINS), ("PROJECT", PROJECT)):
        shutil.copy(path, tmp_path)
        monkeypatch.setattr(newest, name, tmp_path / path.name)
    monkeypatch.setattr(bootstrap, "PROJECT", newest.PROJECT)
    newer = {"pyside6-essentials": "7.0.0", "newcomer": "1.0"}
    newest.keep(newer)
    assert newest.versions_in(newest.PINS.read_text("utf-8")) == PINNED | newer
    assert "PySide6-Essentials==7.0.0" in requirements()
