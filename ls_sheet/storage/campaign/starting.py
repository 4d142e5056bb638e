"""Makes the folder of a new campaign: an empty one, or a copy of a bundled example."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ls_sheet.messages import UserError, msg
from ls_sheet.resources import resource
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.games import Game
from ls_sheet.rules.sheet.character import Character, new_id
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, PLAYERS, taken_names
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.disk.file_names import free_file_name
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.remote.folder import shared_folder


def _is_read_by_players(folder: Path) -> bool:
    """Also a players' folder that is not shared yet."""
    return bool(shared_folder(folder)) or (
        folder.name == PLAYERS and os.path.lexists(folder.parent / CAMPAIGN_FILE)
    )


def check_free(folder: Path) -> None:
    """Raises `UserError` unless a campaign may be made there. An empty folder will do."""
    if any(map(_is_read_by_players, folder.parents)):
        raise UserError(
            msg("This place is shared with players, who would read your secrets. Choose another.")
        )
    with about_file(folder):
        if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
            raise UserError(msg("“{name}” already exists here. Choose another name.", name=folder.name))


def make_campaign(folder: Path, campaign: Campaign, sheets: Sequence[tuple[Path, Character]] = ()) -> None:
    """Each sheet comes with its path in the folder. Raises `UserError`, and then leaves nothing half made."""
    check_free(folder)
    with about_file(folder):
        folder.mkdir(exist_ok=True)
        try:
            (folder / PLAYERS).mkdir()
            for path, sheet in sheets:
                CHARACTER.write(folder / path, sheet)
            CAMPAIGN.write(folder / CAMPAIGN_FILE, campaign)
        except (OSError, UserError):
            shutil.rmtree(folder, ignore_errors=True)
            raise


def copy_example(game: Game, name: str, place: Path) -> Path:
    """The user's own copy, under a name that is free in `place`. Its characters are new ones."""
    source = resource("examples", game)
    paths = (path for path in source.rglob("*.json") if path.name != CAMPAIGN_FILE)
    sheets = [(path.relative_to(source), replace(CHARACTER.read(path).value, id=new_id())) for path in paths]
    with about_file(place):
        folder = place / free_file_name(name, taken_names(place, ""), suffix="")
    make_campaign(folder, CAMPAIGN.read(source / CAMPAIGN_FILE).value, sheets)
    return folder
