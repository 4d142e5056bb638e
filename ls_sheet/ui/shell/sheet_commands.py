"""The File menu's commands on the current sheet: its history, printing, exports and copies.

What they need is loaded on first use.
"""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.rules.games import GAMES, Game
from ls_sheet.storage.disk.file_names import safe_stem
from ls_sheet.ui.shell.commands import Keys, add_command
from ls_sheet.ui.shell.main_window import MainWindow
from ls_sheet.ui.widgets.dialogs import choose_destination, documents_folder, showing_errors
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.markup import MARKUPS, Markup


def add_sheet_command(
    window: MainWindow, menu: QMenu, text: str, act: Callable[[SheetDocument], object], *keys: Keys
) -> None:
    """A command that is given the current sheet, and is disabled while there is none."""
    add_command(menu, text, lambda: window.document and act(window.document), *keys, needs_sheet=True)


def add_sheet_commands(window: MainWindow, menu: QMenu) -> None:
    add = partial(add_sheet_command, window)
    add(menu, tr("Earlier versions…"), window.show_history)
    menu.addSeparator()
    add(menu, tr("Print the sheet…"), partial(_print, window), QKeySequence.StandardKey.Print)
    blanks = menu.addMenu(tr("Print a blank sheet"))
    for game, name in GAMES.items():
        add_command(blanks, tr("Blank sheet: {game}…", game=name), partial(_print_blank, window, game))
    exports = menu.addMenu(tr("Export the sheet"))
    kinds = {
        ".pdf": "PDF",
        ".html": tr("a page for a phone"),
        ".txt": say(MARKUPS["text"]),
        ".md": "Markdown",
        ".bbcode": "BBCode",
        ".json": "JSON",
    }
    for suffix, kind in kinds.items():
        add(exports, tr("Export as {format}…", format=kind), partial(_export, window, suffix, kind))
    copies = menu.addMenu(tr("Copy the sheet"))
    for markup, name in MARKUPS.items():
        add(copies, tr("Copy as {format}", format=name), partial(_copy, window, markup))


def _print(window: MainWindow, document: SheetDocument) -> None:
    from ls_sheet.ui.printing.output import preview_sheet

    preview_sheet(window, document.value, window.workspace.rules_for(document))


def _print_blank(window: MainWindow, game: Game) -> None:
    from ls_sheet.ui.printing.output import preview_blank_sheet

    preview_blank_sheet(window, game, window.workspace.rules)


def _export(window: MainWindow, suffix: str, kind: str, document: SheetDocument) -> None:
    from ls_sheet.app.exporting import PDF, export_sheet
    from ls_sheet.ui.printing.output import write_sheet_pdf

    suggestion = documents_folder() / f"{safe_stem(document.value.name)}{suffix}"
    if path := choose_destination(window, tr("Export the sheet"), f"{kind} (*{suffix})", suggestion):
        rules = window.workspace.rules_for(document)
        with showing_errors(window):
            window.workspace.characters.require_not_open(path)
            if suffix == PDF:
                write_sheet_pdf(document.value, rules, path)
            else:
                document.file.commit()
                export_sheet(document.file.revision, rules, path)
            window.banners.notify(tr("Exported to {path}.", path=str(path)))


def _copy(window: MainWindow, markup: Markup, document: SheetDocument) -> None:
    from ls_sheet.app.exporting import sheet_text

    posting = window.workspace.posting
    posting.markup = markup
    posting.copy_post(sheet_text(document.value, window.workspace.rules_for(document), markup))
