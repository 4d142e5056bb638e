"""Notes, encounters and scenes stay with their character, whatever its file is called."""

import json
import shutil
import unicodedata
from functools import partial

import pytest
from msgspec.structs import replace

from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.campaign.campaign import with_encounter, with_note
from ls_sheet.rules.fight.encounters import Encounter, joined
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.storage.json.formats import CHARACTER

MAELLE = "players/Maëlle.json"


def annotate(workspace):
    """Give everyone their own name as a note, a place in an encounter and a place in a scene."""
    rows, edit = workspace.roster.rows, workspace.campaign_document.edit
    for link, row in rows.items():
        edit("Note", partial(with_note, link=link, text=row.name))
    encounter = joined(Encounter("e", "Pont"), {link: row.kind for link, row in sorted(rows.items())})
    edit("Encounter", partial(with_encounter, encounter=encounter))
    members = [member_of(workspace.characters.sheet(link), link) for link in sorted(rows)]
    workspace.scenes.start(SCENES["terror"], members, {})
    return [rows[link].name for link in sorted(rows)]


def check(workspace, names):
    rows = workspace.roster.rows
    assert sorted(workspace.campaign.note(link) for link in rows) == sorted(names)
    assert all(workspace.campaign.note(link) == row.name for link, row in rows.items())
    assert [rows[link].name for link in workspace.campaign.encounters[0].links] == names
    assert [rows[each.link].name for each in workspace.scenes.runs[0].members] == names


@pytest.mark.parametrize(
    "renames",
    [
        [("Garde 1.json", "Sergent.json")],
        [(MAELLE, "players/barde.json")],
        [(MAELLE, unicodedata.normalize("NFD", MAELLE))],
        [("Garde 1.json", "x.json"), ("Garde 2.json", "Garde 1.json"), ("x.json", "Garde 2.json")],
    ],
    ids=["by id", "no id", "unicode form", "swapped"],
)
def test_links_survive_a_rename_while_closed(opened, open_campaign, folder, renames):
    names = annotate(open_campaign())
    opened.close(folder)
    for old, new in renames:
        (folder / old).rename(folder / new)
    check(open_campaign(), names)


def test_a_released_campaign_follows_a_name_that_only_changed_its_unicode_form(open_campaign, folder):
    (folder / "campaign.json").write_text(json.dumps({"notes": [{"link": MAELLE, "text": "Espionne"}]}))
    (folder / MAELLE).rename(folder / unicodedata.normalize("NFD", MAELLE))
    workspace = open_campaign()
    assert [workspace.campaign.note(row.link) for row in workspace.roster.ordered_rows()] == [
        "",
        "",
        "Espionne",
    ]


def test_two_files_with_one_id_stay_two_characters(opened, open_campaign, folder):
    CHARACTER.write(
        folder / "Jumeau.json", replace(CHARACTER.read(folder / "Garde 1.json").value, name="Jumeau")
    )
    names = annotate(open_campaign())
    opened.close(folder)
    (folder / "Jumeau.json").rename(folder / "Autre.json")
    check(open_campaign(), names)


def test_a_copy_does_not_inherit_the_note_of_a_deleted_twin(open_campaign, folder):
    shutil.copy(folder / "Garde 1.json", folder / "Copie.json")
    workspace = open_campaign()
    workspace.campaign_document.edit("Note", partial(with_note, link="Garde 1.json", text="Traître"))
    workspace.files.delete(["Garde 1.json"])
    assert open_campaign().campaign.note("Copie.json") == ""


def test_undo_after_a_move_reaches_the_note_under_its_new_link(open_campaign):
    workspace = open_campaign()
    for text in ("Un", "Deux"):
        workspace.campaign_document.edit("Note", partial(with_note, link="Garde 1.json", text=text))
    (link,) = workspace.files.move(["Garde 1.json"], "players")
    workspace.undo_stack.undo()
    assert [(note.link, note.text) for note in workspace.campaign.notes] == [(link, "Un")]


def test_a_players_scene_finds_a_sheet_that_was_renamed_while_closed(player, opened, home):
    maelle = player.characters.documents[0]
    path = maelle.path
    run = player.scenes.start(SCENES["terror"], [member_of(maelle.value, player.characters.link(maelle))], {})
    opened.close(home)
    again = opened(Workspace, home)
    renamed = again.characters.open(path.rename(path.with_name("barde.json")))
    again.scenes.play_round(run.id, [3])
    assert [state.kind for state in renamed.value.states] == ["terror_streak"]
