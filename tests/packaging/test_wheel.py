"""The wheel is built from the sdist, as `pip` and `build` do, and run away from the checkout."""

import os
import subprocess
import sys
import tarfile
import zipfile

import pytest

from bootstrap import ROOT
from freezing.smoke import SmokeTestError, smoke_test


def _build(source, target, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder]
    subprocess.run(command, cwd=source, check=True, capture_output=True)
    (built,) = folder.iterdir()
    return built


def _files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    work = tmp_path_factory.mktemp("wheel")
    with tarfile.open(_build(ROOT, "sdist", work / "sdist")) as sdist:
        sdist.extraction_filter = getattr(tarfile, "data_filter", None)
        sdist.extractall(work / "source")
    (source,) = (work / "source").iterdir()
    with zipfile.ZipFile(_build(source, "wheel", work / "wheel")) as wheel:
        wheel.extractall(work / "site")
    return work / "site"


def test_the_wheel_holds_every_resource_and_only_our_package(installed):
    assert _files(installed / "ls_sheet" / "_resources") == _files(ROOT / "resources")
    assert [each.name for each in installed.iterdir() if each.suffix != ".dist-info"] == ["ls_sheet"]


def test_the_wheel_passes_the_builds_smoke_test(installed, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed))
    where = [
        sys.executable,
        "-Pc",
        "import ls_sheet, sys; sys.exit(not ls_sheet.__file__.startswith(sys.argv[1]))",
    ]
    subprocess.run([*where, installed], check=True)
    entry = [sys.executable, ROOT / "packaging" / "frozen" / "entry.py"]
    platform = os.environ["QT_QPA_PLATFORM"]
    assert smoke_test(entry, entry, platforms=[platform]) == platform


@pytest.mark.parametrize(("script", "complaint"), [("pass", "no real window"), ("exit(3)", "status 3")])
def test_the_smoke_test_refuses_a_program_that_does_nothing(script, complaint):
    program = [sys.executable, "-c", script]
    with pytest.raises(SmokeTestError, match=complaint):
        smoke_test(program, program)
