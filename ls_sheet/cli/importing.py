"""`import`: one file for each character of a table, a workbook or a text of stat blocks."""

from contextlib import suppress
from pathlib import Path

from ls_sheet.cli.arguments import Arguments, complain, warn
from ls_sheet.importing.building.reading import Imported, read_characters
from ls_sheet.importing.building.updating import with_secrets
from ls_sheet.importing.sources.opening import ENCODING_NAMES, ENCODINGS, open_file
from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.storage.campaign.folder import (
    CAMPAIGN,
    CAMPAIGN_FILE,
    add_characters,
    path_of,
    refuse_players_folder,
)
from ls_sheet.storage.campaign.trash import reserved_links
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.wording.language import labelled, say, tr, trn


def import_table(arguments: Arguments) -> int:
    if len(arguments.words) != 2:
        raise UserError(msg("Name a file, then a folder: ls-sheet import FILE FOLDER"))
    source, folder = map(Path, arguments.words)
    encoding = arguments.options.get("encoding", "").lower()
    if "encoding" in arguments.options and encoding not in ENCODINGS:
        raise UserError(msg("--encoding takes one of: {choices}.", choices=tuple(ENCODINGS)))
    root = _campaign_folder(folder)
    game = _campaign_of(root, will_write=False).game or "both"
    with about_file(source):
        opened = open_file(source, encoding=encoding)
        # Unicode is certain, while the older encodings can only be told apart by likelihood.
        if not encoding and opened.encoding not in ("", "unicode"):
            notice = msg(
                "The text is read as {encoding}. If its accents are wrong, give --encoding one of: {choices}.",
                encoding=ENCODING_NAMES[opened.encoding],
                choices=tuple(key for key in ENCODINGS if key not in ("unicode", opened.encoding)),
            )
            complain(say(located(str(source), notice)))
        result = read_characters(opened, campaign=game)
        characters = result.whole()
    warn(located(str(source), warning) for warning in result.warnings)
    links = _add(folder, root, characters)
    for link in links:
        print(folder / path_of(root, link).name)
    if any(each.secret for each in characters):
        print(tr("The prose went to the MJ's notes, in {path}.", path=str(root / CAMPAIGN_FILE)), end=" ")
    names = ", ".join(tr("“{text}”", text=each.character.name) for each in characters)
    print(labelled(names, trn("{count} character imported.", "{count} characters imported.", len(links))))
    return 0


def _campaign_folder(folder: Path) -> Path:
    """A campaign's characters may also be in its direct subfolders."""
    above = folder.resolve().parent
    return above if not (folder / CAMPAIGN_FILE).exists() and (above / CAMPAIGN_FILE).exists() else folder


def _add(folder: Path, root: Path, characters: list[Imported]) -> list[str]:
    """All of them with their secrets, or nothing."""
    has_secrets = any(each.secret for each in characters)
    if has_secrets:
        refuse_players_folder(folder.absolute())
    with about_file(folder):
        if folder.exists() and not folder.is_dir():
            raise UserError(msg("This is a file, not a folder."))
        folder.mkdir(parents=True, exist_ok=True)
    campaign = _campaign_of(root, will_write=has_secrets)
    inside = "" if root == folder else folder.resolve().name
    sheets = [each.sheet(campaign.game) for each in characters]
    links = add_characters(root, sheets, inside, reserved_links(root, campaign))
    if has_secrets:
        secrets = {link: each.secret for link, each in zip(links, characters, strict=True)}
        try:
            CAMPAIGN.write(root / CAMPAIGN_FILE, with_secrets(campaign, secrets))
        except UserError:
            for link in links:
                with suppress(OSError):
                    path_of(root, link).unlink()
            raise
    return links


def _campaign_of(folder: Path, *, will_write: bool) -> Campaign:
    """A damaged file is never written over."""
    try:
        return CAMPAIGN.read(folder / CAMPAIGN_FILE).value
    except UserError:
        if will_write and (folder / CAMPAIGN_FILE).exists():
            raise
        return Campaign()
