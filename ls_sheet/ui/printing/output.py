"""Printing and exporting. Qt is loaded only for a PDF or a preview, so the command line comes here too."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ls_sheet.messages import UserError, located, msg
from ls_sheet.rules.character import Character
from ls_sheet.rules.house import HouseRules
from ls_sheet.storage.atomic import write_atomically
from ls_sheet.storage.failures import about_file
from ls_sheet.storage.formats import CHARACTER
from ls_sheet.wording.language import tr
from ls_sheet.wording.markup import Markup
from ls_sheet.wording.sheet import sheet_post

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

_MARKUPS: dict[str, Markup] = {".md": "markdown", ".txt": "text", ".bbcode": "bbcode"}
SUFFIXES = (".pdf", *_MARKUPS, ".json")


def export_sheet(character: Character, rules: HouseRules, path: Path) -> None:
    """The end of the file's name chooses the format."""
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        write_sheet_pdf(character, rules, path)
    elif suffix == ".json":
        CHARACTER.write(path, character)
    elif suffix in _MARKUPS:
        _write(path, f"{sheet_post(character, rules, _MARKUPS[suffix])}\n".encode())
    else:
        raise UserError(located(str(path), msg("The name must end in one of: {choices}.", choices=SUFFIXES)))


def write_sheet_pdf(character: Character, rules: HouseRules, path: Path) -> None:
    from ls_sheet.ui.printing import devices, headless, sheet

    headless.require_text()
    _write(path, devices.pdf_bytes(sheet.sheet_pages(character, rules), character.name))


def write_cards_pdf(characters: Sequence[Character], rules: HouseRules, path: Path) -> None:
    from ls_sheet.ui.printing import cards, devices, headless

    _require_some(characters)
    headless.require_text()
    _write(path, devices.pdf_bytes(cards.card_pages(characters, rules), tr("NPC cards")))


def preview_sheet(parent: "QWidget | None", character: Character, rules: HouseRules) -> None:
    from ls_sheet.ui.printing import devices, sheet

    devices.preview(parent, sheet.sheet_pages(character, rules), character.name)


def preview_cards(parent: "QWidget | None", characters: Sequence[Character], rules: HouseRules) -> None:
    from ls_sheet.ui.printing import cards, devices

    _require_some(characters)
    devices.preview(parent, cards.card_pages(characters, rules), tr("NPC cards"))


def _require_some(characters: Sequence[Character]) -> None:
    if not characters:
        raise UserError(msg("Choose at least one character to print."))


def _write(path: Path, data: bytes) -> None:
    with about_file(path):
        write_atomically(path, data)
