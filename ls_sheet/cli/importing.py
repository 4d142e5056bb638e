"""`import`: one NPC file for each row of a table."""

import sys
from pathlib import Path

from ls_sheet.cli.arguments import Arguments
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import CAMPAIGN, CAMPAIGN_FILE, add_characters, path_of
from ls_sheet.storage.campaign.table_import import read_roster
from ls_sheet.storage.campaign.trash import reserved_links
from ls_sheet.storage.failures import about_file
from ls_sheet.wording.language import say, tr, trn


def import_table(arguments: Arguments) -> int:
    if len(arguments.words) != 2:
        raise UserError(msg("Name a table, then a folder: ls-sheet import TABLE.csv FOLDER"))
    source, folder = map(Path, arguments.words)
    table = read_roster(source)
    for warning in table.warnings:
        problem = say(located(str(source), warning))
        print(f"ls-sheet: {tr('Warning: {problem}', problem=problem)}", file=sys.stderr)
    with about_file(folder):
        if folder.exists() and not folder.is_dir():
            raise UserError(msg("This is a file, not a folder."))
        folder.mkdir(parents=True, exist_ok=True)
    links = add_characters(folder, table.characters, reserved=reserved_links(folder, _campaign_of(folder)))
    for link in links:
        print(path_of(folder, link))
    print(trn("{count} character imported.", "{count} characters imported.", len(links)))
    return 0


def _campaign_of(folder: Path) -> Campaign:
    try:
        return CAMPAIGN.read(folder / CAMPAIGN_FILE).value
    except UserError:
        return Campaign()
