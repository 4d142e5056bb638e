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
from ls_sheet.app.documents.drafts import discard_draft
from ls_sheet.resources import resource
from ls_sheet.rules.campaign.campaign import with_note
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import member_of
from ls_sheet.rules.sheet.character import State, new_character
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
            computer.sheet("Maëlle").edit("", lambda sheet, moral=moral: replace(sheet, moral=moral))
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
        _play(table)
        _work_alone(*table.players)
        for computer in table.everyone:
            computer.stop()
        shutil.copytree(root, target)


if __name__ == "__main__":
    application = QCoreApplication([])
    main()
