"""Sheets and NPC cards as PDF files, or in a print preview."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ls_sheet.app.exporting import write_export
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.games import Game
from ls_sheet.rules.house.house_rules import HouseRules
from ls_sheet.rules.secrets import public_sheet
from ls_sheet.rules.sheet.character import Character
from ls_sheet.ui.printing import cards, devices, headless, sheet
from ls_sheet.wording.language import tr


def write_sheet_pdf(character: Character, rules: HouseRules, path: Path) -> None:
    headless.require_text()
    write_export(path, devices.pdf_bytes(sheet.sheet_pages(public_sheet(character), rules), character.name))


def write_cards_pdf(characters: Sequence[Character], rules: HouseRules, path: Path) -> None:
    printed = _printed(characters)
    headless.require_text()
    write_export(path, devices.pdf_bytes(cards.card_pages(printed, rules), tr("NPC cards")))


def preview_sheet(parent: QWidget | None, character: Character, rules: HouseRules) -> None:
    devices.preview(parent, sheet.sheet_pages(public_sheet(character), rules), character.name)


def preview_blank_sheet(parent: QWidget | None, game: Game, rules: HouseRules) -> None:
    devices.preview(parent, sheet.blank_pages(game, rules), tr("Blank sheet"))


def preview_cards(parent: QWidget | None, characters: Sequence[Character], rules: HouseRules) -> None:
    devices.preview(parent, cards.card_pages(_printed(characters), rules), tr("NPC cards"))


def _printed(characters: Sequence[Character]) -> list[Character]:
    if not characters:
        raise UserError(msg("Choose at least one character to print."))
    return [public_sheet(character) for character in characters]
