import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.workspace import Workspace
from ls_sheet.storage.campaign.folder import PLAYERS, add_characters


@pytest.fixture
def opened(qapp):
    """Opens a workspace of some kind on a folder, with no window. Opening that folder again is a restart."""
    workspaces = {}

    def close(folder):
        if folder in workspaces:
            workspaces[folder].flush()
            workspaces.pop(folder).close()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def start(kind, folder):
        close(folder)
        workspaces[folder] = kind(folder, seed=1, parent=qapp)
        return workspaces[folder]

    start.close = close
    yield start
    for folder in list(workspaces):
        close(folder)


@pytest.fixture
def player(opened, home, data, tmp_path):
    """A player's workspace, with Maëlle and then the guard open."""
    workspace = opened(Workspace, home)
    for name in ("maelle", "garde"):
        workspace.characters.open(tmp_path / shutil.copy(data / "sheets" / f"{name}.json", tmp_path))
    return workspace


@pytest.fixture
def folder(tmp_path, data, sheet):
    """A campaign's folder: Maëlle among the players, in a file written by hand, and two guards."""
    folder = tmp_path / "campagne"
    (folder / PLAYERS).mkdir(parents=True)
    shutil.copy(data / "sheets" / "maelle.json", folder / PLAYERS / "Maëlle.json")
    add_characters(
        folder, [replace(sheet("garde"), id=f"id{n}", name=f"Garde {n}", kind="npc") for n in (1, 2)]
    )
    return folder


@pytest.fixture
def open_campaign(opened, folder):
    def start():
        workspace = opened(CampaignWorkspace, folder)
        workspace.roster.finish_loading()
        return workspace

    return start
