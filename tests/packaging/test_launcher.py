import os
import sys

import pytest

import bootstrap
import run
from bootstrap import ROOT, Environment, SetupError, install_system_packages

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has system packages to install")


class Commands(list):
    """Stands in for pip and apt-get."""

    working = True

    def __call__(self, *command):
        self.append(" ".join(map(str, command)))
        return self.working


@pytest.fixture
def commands(monkeypatch):
    def create(environment):
        environment.python.parent.mkdir(parents=True, exist_ok=True)
        environment.python.touch()

    recorded = Commands()
    monkeypatch.setattr(bootstrap, "succeeds", recorded)
    monkeypatch.setattr(Environment, "_has_pip", lambda environment: environment.python.exists())
    monkeypatch.setattr(Environment, "_create", create)
    return recorded


@pytest.fixture
def recipe(tmp_path):
    path = tmp_path / "pyproject.toml"
    path.write_bytes(b"first")
    return path


def test_the_install_is_redone_only_when_its_recipe_changes(commands, recipe):
    for content, installs in ((b"first", 1), (b"first", 1), (b"second", 2)):
        recipe.write_bytes(content)
        Environment(recipe.parent / ".venv", recipe).install("program", "thing")
        assert len(commands) == installs


def test_a_moved_checkout_is_installed_again(commands, recipe):
    Environment(recipe.parent / "here", recipe).install("program", "thing")
    moved = (recipe.parent / "here").rename(recipe.parent / "there")
    assert not Environment(moved, recipe).has("program")


def test_a_failed_install_is_tried_again(commands, recipe):
    environment = Environment(recipe.parent / ".venv", recipe)
    commands.working = False
    with pytest.raises(SetupError, match="could not be installed"):
        environment.install("program", "thing")
    assert not environment.has("program")


@pytest.fixture
def machine(monkeypatch):
    def become(user, terminal):
        monkeypatch.delenv("CI", raising=False)
        monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name)
        monkeypatch.setattr(os, "geteuid", lambda: user)
        monkeypatch.setattr(os, "isatty", lambda _: terminal)

    return become


@linux_only
@pytest.mark.parametrize(("user", "terminal", "first_word"), [(0, False, "env"), (1000, True, "sudo")])
def test_system_packages_are_installed_by_who_can(commands, machine, user, terminal, first_word):
    machine(user, terminal)
    install_system_packages(["libegl1", "libgl1"])
    assert commands[-1].startswith(first_word) and commands[-1].endswith("libegl1 libgl1")


@linux_only
def test_system_packages_are_named_where_nobody_can_type_a_password(commands, machine):
    machine(1000, terminal=False)
    with pytest.raises(SetupError, match=r"sudo apt-get install libegl1 libgl1$"):
        install_system_packages(["libegl1", "libgl1"])
    assert not commands


@pytest.mark.parametrize(
    ("words", "expected", "in_checkout"),
    [
        (["check", "--tests"], ("-P", "-m", "ls_sheet", "check", "--tests"), False),
        (["--tests", "-k", "dice"], ("-m", "pytest", "-n", "auto", "-k", "dice"), True),
        (["--benchmarks"], ("-m", "tests.benchmarks"), True),
    ],
)
def test_arguments_reach_their_program(monkeypatch, tmp_path, words, expected, in_checkout):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Environment, "install", lambda *_: None)
    monkeypatch.setattr(run, "install_system_packages", lambda _: None)
    monkeypatch.setattr(run, "hand_over", lambda _python, *command: command)
    assert run.main(words) == expected
    assert (ROOT if in_checkout else tmp_path).samefile(".")
