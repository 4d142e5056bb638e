"""A sheet written out as text, a web page or JSON, for windows and commands alike. It loads no Qt."""

from pathlib import Path

from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.secrets import public_sheet
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.disk.atomic import write_atomically
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.storage.json.formats import CHARACTER
from ls_sheet.storage.versions.recording import for_export
from ls_sheet.storage.versions.revisions import Revision
from ls_sheet.wording.markup import MARKUP_OF_SUFFIX, Markup
from ls_sheet.wording.sheet_post import sheet_post

PDF = ".pdf"
SUFFIXES = (PDF, ".html", *MARKUP_OF_SUFFIX, ".json")


def sheet_text(character: Character, rules: HouseRules, markup: Markup) -> str:
    return sheet_post(public_sheet(character), rules, markup)


def export_sheet(version: Revision[Character], rules: HouseRules, path: Path) -> None:
    """The end of the file's name chooses the format. A PDF needs Qt's painter: see `ui/printing`."""
    character, suffix = version.value, path.suffix.lower()
    if suffix == ".json":
        public = public_sheet(character)
        write_export(path, CHARACTER.dump(public, for_export(version, public)))
    elif suffix == ".html":
        from ls_sheet.wording.phone import phone_page

        write_export(path, phone_page(public_sheet(character), rules).encode())
    elif suffix in MARKUP_OF_SUFFIX:
        write_export(path, f"{sheet_text(character, rules, MARKUP_OF_SUFFIX[suffix])}\n".encode())
    else:
        raise UserError(located(str(path), msg("The name must end in one of: {choices}.", choices=SUFFIXES)))


def write_export(path: Path, data: bytes) -> None:
    with about_file(path):
        write_atomically(path, data)
