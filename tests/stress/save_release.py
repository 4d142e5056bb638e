"""Plays an evening, and keeps all that the program stored under `tests/data/releases/VERSION`.

    python -m tests.stress.save_release

Run it on Linux, once for each release. `tests/app/test_releases.py` then opens those files in every later one.
"""

import shutil
import sys
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication

from ls_sheet import __version__
from ls_sheet.app.campaign.giving import Giving
from ls_sheet.app.campaign.scenario import scenario_of
from ls_sheet.app.documents.drafts import discard_draft
from ls_sheet.resources import resource
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.library.entries import LibraryEntry, item_entry
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import SavedRoll, Skill, State, new_character
from ls_sheet.rules.sheet.gear import Item
from ls_sheet.rules.sheet.notebook import NotePage
from ls_sheet.rules.sheet.states import with_states
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.preferences import Preferences, save_preferences

from .computers import Table, guard

RELEASES = Path(__file__).parents[1] / "data" / "releases"
# The data folders name files by their paths, so the evening is always played in this one place.
PLAYED_IN = "/tmp/ls-sheet-release"


def _prepare(mj):
    with mj:
        workspace = mj.workspace
        workspace.set_rules(replace(workspace.rules, terror_bonus=9))
        workspace.campaign_document.edit(
            "", lambda campaign: with_note(campaign, "Garde.json", "Il trahira.")
        )
        workspace.campaign_document.edit("", lambda campaign: replace(campaign, game="lights_and_shadows"))
        # With a dodge to choose, a blow on him waits.
        mj.sheet("Garde").edit("", lambda sheet: replace(sheet, skills=(*sheet.skills, Skill("Esquive", 5))))
        workspace.files.add("", [guard("Loup", 9)])
        workspace.files.delete(["Loup.json"])
        workspace.fight.create("Le pont", ["players/Maëlle.json", "Garde.json"])
        workspace.fight.give_turn("Garde.json")
        workspace.chronicle.narrate("Deux gardes barrent le pont.")
        swimmer = member_of(mj.sheet("Garde").value, "Garde.json")
        workspace.scenes.play_round(workspace.scenes.start(SCENES["swim"], [swimmer], {"distance": 200}).id)


def _play(table):
    mj, (player,) = table.mj, table.players
    mj.wound("Maëlle", 5, "carreau d’arbalète")
    mj.ask("attack", ["Maëlle"], rival="Garde", weapon="Arc court")
    table.sync()
    player.answer([9, 6])
    table.sync()
    mj.ask("test", ["Maëlle"], skill="Discrétion", context="Le garde se retourne")
    with mj:
        mj.workspace.secrecy.set_rolling(True)
    mj.roll("moral", "Garde", faces=[77])
    # Both change one figure before their folders meet, which leaves a clash to settle.
    for computer, moral in ((mj, 30), (player, 80)):
        with computer:
            computer.sheet("Maëlle").edit(
                "", lambda sheet, moral=moral: replace(sheet, moral=moral), setting=True
            )
    table.sync()


def _write_and_equip(table):
    """A scenario, a library, a pile of loot, and a player's notebook, bag and power."""
    mj, (player,) = table.mj, table.players
    with mj:
        workspace = mj.workspace
        scenario = scenario_of(workspace)
        scenario.write(scenario.add("Le péage"), "Garde réclame 2d6 pièces.")
        workspace.library.keep([LibraryEntry("Rumeurs", table="Le pont est hanté.")])
        workspace.library.keep([item_entry(Item("Lanterne", weight=1))])
        giving = Giving(workspace, workspace.campaign.encounters[0].id, [mj.sheet("Maëlle")])
        giving.add("Anneau de jade")
        giving.add("3 po", for_each=True)
        giving.carry_out()
    table.sync()
    with player:
        player.document.edit(
            "",
            lambda sheet: replace(
                sheet,
                items=(*sheet.items, Item("Sac"), Item("Corde", inside="Sac")),
                saved_rolls=(SavedRoll("Souffle", cost="fatigue +1", effect="pv +1d4"),),
                pages=(NotePage("Dettes", "Dix pièces au passeur."),),
            ),
        )
    table.sync()


def _work_alone(player):
    with player:
        characters = player.workspace.characters
        example = CHARACTER.read(resource("examples", "ilan.json")).value
        draft, unwanted = map(characters.add_draft, (example, new_character("Brouillon")))
        draft.edit("", lambda sheet: with_states(sheet, [State("custom", 3, -2, name="Ivre")]))
        unwanted.edit("", lambda sheet: replace(sheet, notes="À refaire"))
        player.workspace.flush()
        characters.close(unwanted)
        discard_draft(unwanted.path)
        link = characters.link(player.document)
        save_preferences(Preferences(language="fr", zoom=120, open_sheets=(link,), current_sheet=link))


def main():
    root, target = Path(PLAYED_IN), RELEASES / __version__
    if target.exists():
        sys.exit(f"{target} exists. A release's files are never saved again.")
    root.mkdir()
    with ExitStack() as cleanup:
        cleanup.callback(shutil.rmtree, root)
        table = Table(root, names=("Maëlle",), seed=1)
        _prepare(table.mj)
        _write_and_equip(table)
        _play(table)
        _work_alone(*table.players)
        for computer in table.everyone:
            computer.stop()
        shutil.copytree(root, target)


if __name__ == "__main__":
    application = QCoreApplication([])
    main()
