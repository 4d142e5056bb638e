"""An evening as each release left it on two computers, opened by today's program. Never edit those files."""

import json
import os
import zlib
from pathlib import PurePosixPath

import pytest

from ls_sheet import __version__
from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.drafts import discarded_drafts
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.campaign.campaign import piles
from ls_sheet.rules.fight.loot import lots
from ls_sheet.rules.journal.events import Narration
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.storage.campaign.trash import discarded
from ls_sheet.storage.disk.folders import drafts_folder
from ls_sheet.storage.json.lineage import LINEAGE_KEY
from ls_sheet.storage.preferences import load_preferences, path_of_uri
from tests.storage.versions.test_versions import FORMATS
from tests.stress.computers import NPC_PROTECTION, Computer
from tests.stress.save_release import PLAYED_IN, RELEASES

VERSIONS = sorted(folder.name for folder in RELEASES.iterdir())


# The evening of 1.0 has no shared table, and its own tests.
@pytest.fixture(params=VERSIONS[1:])
def release(request):
    return RELEASES / request.param


def named(path):
    """How data folders name a path. It is written again here, so that a change in the program's way shows."""
    return f"{zlib.crc32(os.fsencode(path)):08x}"


@pytest.fixture
def root(release, tmp_path):
    """The release's files, as if the evening had been played in this folder."""
    root = tmp_path.resolve()
    inside = [path.relative_to(release) for path in release.rglob("*")]
    renames = {f"file://{PLAYED_IN}": root.as_uri(), PLAYED_IN: root.as_posix()}
    for path in inside:
        renames[named(PurePosixPath(PLAYED_IN, *path.parts))] = named(os.path.normcase(root / path))
        renames[named(path.name)] = named(os.path.normcase(path.name))

    def moved(text):
        for old, new in renames.items():
            text = text.replace(old, new)
        return text

    for path in inside:
        if (release / path).is_file():
            target = root / moved(str(path))
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(moved((release / path).read_bytes().decode()).encode())
    return root


@pytest.fixture
def start(qapp, root):
    started = []

    def run(name):
        started.append(Computer(root, name).start())
        started[-1].tick()
        return started[-1]

    yield run
    for computer in started:
        computer.stop()


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_this_version_has_its_files():
    assert __version__ in VERSIONS, "Run python -m tests.stress.save_release."


@pytest.mark.parametrize("release", VERSIONS, indirect=True)
def test_every_file_opens_with_no_warning_and_loses_nothing(release):
    found = set()
    for path in release.rglob("*.json"):
        stored = json.loads(path.read_bytes())
        if format := FORMATS.get(stored.get("format")):
            found.add(format.name)
            loaded = format.read(path)
            stored.pop(LINEAGE_KEY, None)
            for roll in stored.get("saved_rolls", ()):
                # A word that stood for no dice.
                roll["dice"] = roll["dice"].removeprefix("[action]")
            assert loaded.warnings == (), path
            for version in range(stored.pop("version"), format.version):
                stored = format.migrations.get(version, dict)(stored)
            assert holds(json.loads(format.dump(loaded.value)), stored), path
    assert found >= {
        f"ls-sheet/{name}" for name in ("character", "campaign", "rules", "scenes", "preferences")
    }


def test_the_mj_finds_his_evening_as_he_left_it(start):
    mj = start("MJ")
    with mj:
        workspace, (encounter,) = mj.workspace, mj.workspace.campaign.encounters
        assert (encounter.name, encounter.acting) == ("Le pont", "Garde.json")
        assert (workspace.campaign.note("Garde.json"), workspace.rules.terror_bonus) == ("Il trahira.", 9)
        assert [(run.scene, run.moment.round) for run in workspace.scenes.runs] == [("swim", 1)]
        assert [each.link for each in discarded(workspace.folder)] == ["Loup.json"]
        (hit,) = workspace.blows.waiting
        workspace.blows.play_defaults()
        assert (workspace.blows.target(hit).name, workspace.blows.last.damage.total) == (
            "Garde",
            6 - NPC_PROTECTION,
        )
        assert [each.call.context for each in mj.seat.requests.open() if each.waiting] == [
            "Le garde se retourne"
        ]
        rolls = {each.action: each.secret for each in mj.journal() if isinstance(each, Roll)}
        assert (rolls["attack"], rolls["moral"]) == (False, True)


def test_the_player_finds_her_sheet_her_table_and_her_drafts(start):
    player = start("Maëlle")
    with player:
        sheet, preferences = player.document.value, load_preferences()
        assert (sheet.difficulty.health.value, sheet.items[1].quantity) == (5, 899)
        assert 0 in [each.difficulty.health.value for _, each in player.document.file.tracked.versions()]
        assert player.workspace.rules_for(player.document).terror_bonus == 9
        assert [call.context for _, call in player.seat.calls()] == ["Le garde se retourne"]
        journal = player.journal()
        assert [each.text for each in journal if isinstance(each, Narration)] == [
            "Deux gardes barrent le pont."
        ]
        assert "carreau d’arbalète" in [each.comment for each in journal]
        assert "moral" not in [each.action for each in journal if isinstance(each, Roll)]
        assert (preferences.zoom, path_of_uri(preferences.current_sheet)) == (120, player.document.path)
        (draft,) = map(player.workspace.characters.open, drafts_folder().glob("*.json"))
        assert [(each.name, each.turns, each.value) for each in draft.value.states] == [("Ivre", 3, -2)]
        assert [each.notes for _, each in discarded_drafts()] == ["À refaire"]


@pytest.mark.parametrize("release", VERSIONS[2:], indirect=True)
def test_the_scenario_the_library_the_loot_and_the_notebook_are_there(start):
    with start("MJ") as mj:
        library, campaign = mj.workspace.library, mj.workspace.campaign
        assert [(page.name, page.text) for page in campaign.pages] == [
            ("Le péage", "Garde réclame 2d6 pièces.")
        ]
        assert {each.name for each in library.readable(library.everything())} >= {"Rumeurs", "Lanterne"}
        assert [lot.what.name for pile in piles(campaign).values() for lot in lots(pile)] == [
            "Anneau de jade"
        ]
    with start("Maëlle") as player:
        sheet = player.document.value
        assert [(each.name, each.value) for each in sheet.counters] == [("po", 3)]
        assert [each.name for each in sheet.items if each.inside] == ["Corde"]
        assert [(each.name, each.effect) for each in sheet.saved_rolls] == [("Souffle", "pv +1d4")]
        assert [page.text for page in sheet.pages] == ["Dix pièces au passeur."]


def test_a_clash_still_waits_to_be_settled(start):
    clashes = []
    for computer in map(start, ("MJ", "Maëlle")):
        with computer:
            clashes += computer.sheet("Maëlle").file.clashes
    assert {(clash.path, frozenset((clash.kept, clash.other))) for clash in clashes} == {
        (("moral",), frozenset((30, 80)))
    }


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
def test_a_player_of_the_first_release_finds_everything(root, opened, monkeypatch):
    monkeypatch.setenv("LS_SHEET_HOME", str(home := root / "home of Maëlle"))
    workspace = opened(Workspace, home)
    sheet, draft = (workspace.characters.open(path_of_uri(uri)) for uri in load_preferences().open_sheets)
    assert (sheet.value.moral, draft.value.notes, workspace.rules.terror_bonus) == (61, "À finir", 9)
    assert len({each.moral for _, each in sheet.file.tracked.versions()}) == 2
    assert [(each.action, each.outcome) for each in workspace.journal.rolls] == [("test", "success")]
    (run,) = workspace.scenes.runs
    assert (run.scene, run.moment.round, run.members[0].link) == ("swim", 1, workspace.characters.link(sheet))


@pytest.mark.parametrize("release", ["1.0.0"], indirect=True)
def test_an_mj_of_the_first_release_finds_everything(root, opened, monkeypatch):
    monkeypatch.setenv("LS_SHEET_HOME", str(root / "home of MJ"))
    workspace = opened(CampaignWorkspace, path_of_uri(load_preferences().campaign))
    workspace.roster.finish_loading()
    (encounter,) = workspace.campaign.encounters
    assert {each.link for each in encounter.participants} == workspace.roster.rows.keys() != set()
    assert workspace.campaign.note("Garde 1.json") == "Il trahira."
    assert [each.link for each in discarded(workspace.folder)] == ["Garde 3.json"]
    assert [(each.who, each.secret) for each in workspace.journal.rolls] == [("Garde 1", True)]
