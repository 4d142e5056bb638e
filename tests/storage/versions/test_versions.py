"""Every file that a released version wrote must open for ever. Never edit one: add the next."""

import importlib
import json
import pkgutil

import pytest
from msgspec.structs import replace

from ls_sheet import importing, storage
from ls_sheet.rules.house.house_rules import default_rules
from ls_sheet.rules.sheet.character import State
from ls_sheet.storage.journal import file as journal
from ls_sheet.storage.journal import lines as journal_lines
from ls_sheet.storage.json.formats import CHARACTER, RULES, SCENES, Format, TooNew
from ls_sheet.storage.preferences import PREFERENCES


def declared_formats():
    """Every `Format` of the packages that have any, so that a new one is asked for its file at once."""
    packages = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in (storage, importing))
    names = (module.name for package in packages for module in package)
    values = (value for name in names for value in vars(importlib.import_module(name)).values())
    return {value.name: value for value in values if isinstance(value, Format)}


FORMATS = declared_formats()
VERSIONS = [(name, version + 1) for name, format in FORMATS.items() for version in range(format.version)]


@pytest.fixture
def saved(data):
    def find(name, version=1, suffix=".json"):
        path = data / "formats" / name.removeprefix("ls-sheet/") / f"v{version}{suffix}"
        assert path.is_file(), f"Add {path}, as version {version} of {name} saves it."
        return path

    return find


def test_formats_are_discovered():
    assert {CHARACTER.name, RULES.name, SCENES.name, PREFERENCES.name} <= FORMATS.keys()


@pytest.mark.parametrize(("name", "version"), VERSIONS)
def test_every_version_of_every_format_opens(saved, name, version):
    format, path = FORMATS[name], saved(name, version)
    assert {"format": name, "version": version}.items() <= json.loads(path.read_bytes()).items()
    loaded = format.read(path)
    assert loaded.warnings == ()
    assert format.parse(format.dump(loaded.value)).value == loaded.value


@pytest.mark.parametrize("name", FORMATS)
def test_the_next_version_is_refused(name):
    with pytest.raises(TooNew):
        FORMATS[name].parse(json.dumps({"format": name, "version": FORMATS[name].version + 1}).encode())


@pytest.mark.parametrize("version", range(1, journal_lines.VERSION + 1))
def test_every_version_of_the_journal_opens(saved, version):
    path = saved(journal_lines.FORMAT, version, ".jsonl")
    header, *lines = map(json.loads, path.read_bytes().splitlines())
    assert header == {"format": journal_lines.FORMAT, "version": version}
    rolls = journal.Journal(path).reader().older(1000)
    assert [roll.id for roll in reversed(rolls)] == [line["id"] for line in lines if "id" in line]


def test_version_1_still_means_the_same(saved):
    character = CHARACTER.read(saved("character")).value
    assert (character.moral, character.armour.classes, character.tags[1]) == (
        60,
        {"Tête": 2, "Torse": 4},
        "Épisode 3",
    )
    assert character.skills[7].specialisations[0].specialisations[0].score == 5
    assert character.states == (State("off_balance", 2), State("terror_streak", value=10))
    assert list(character.unknown) == ["forum"]

    rules = RULES.read(saved("rules")).value
    assert (rules.difficulty_limits, rules.legendary_threshold) == ((20, 18, 15, 10), -10)
    assert list(rules.unknown) == ["table"]

    runs = SCENES.read(saved("scenes")).value.scenes
    assert [run.declaration.fields(run.situation(default_rules()), run.moment) for run in runs] == [
        *({"gap": 26}, {"remaining": 32}, {"altitude": 3}, {"bonus": 0, "can_attack": False}),
        *({"lead": 16}, {"margin": -9}),
    ]

    preferences = PREFERENCES.read(saved("preferences")).value
    assert (preferences.language, preferences.zoom, len(preferences.recent)) == ("fr", 120, 2)

    last, *_, first = journal.Journal(saved("journal", 1, ".jsonl")).reader().older(99)
    assert (first.throws[0].faces, first.throws[0].margin, first.typed) == ([1, 19, 8], 45, True)
    assert (first.comment, last.withdrawn, last.scene) == ("Toute l’auberge a pleuré.", True, "chase")


@pytest.mark.parametrize(
    ("version", "members"), [(1, {"nerve": 7}), (None, {"nerve": 7}), (2, {"moral": 7}), (3, {"moral": 70})]
)
def test_migrations_run_in_order_from_the_files_version(version, members):
    migrations = {
        1: lambda old: {"moral" if key == "nerve" else key: value for key, value in old.items()},
        2: lambda old: old | {"moral": old["moral"] * 10},
    }
    future = replace(CHARACTER, version=3, migrations=migrations)
    character = future.parse(json.dumps({"version": version, "name": "A", "x": 1, **members}).encode()).value
    assert (character.moral, character.unknown) == (70, {"x": 1})
    assert json.loads(future.dump(character))["version"] == 3
