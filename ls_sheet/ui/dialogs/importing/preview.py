"""What an import would give, shown before anything is written, and the user's corrections to it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit, QTextEdit, QWidget

from ls_sheet.importing.building.origins import Known, counterparts
from ls_sheet.importing.building.reading import Import, Imported, read_characters
from ls_sheet.importing.building.summaries import character_lines, column_summaries
from ls_sheet.importing.lexicon.fields import Column
from ls_sheet.importing.sources.choices import Choices, remember, remembered_choices
from ls_sheet.importing.sources.opening import ENCODING_NAMES, Source, open_file, open_text
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.games import Game
from ls_sheet.storage.disk.failures import about_file
from ls_sheet.text import fold, shorten
from ls_sheet.ui.dialogs.importing.column_list import ColumnList
from ls_sheet.ui.dialogs.importing.source_text import LONGEST_SHOWN, SourceText
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, button, check_box, column, label, row, show_text
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.dialogs import fit_screen, run_dialog
from ls_sheet.ui.widgets.progress import job
from ls_sheet.ui.widgets.theme import colour, em, follow_look, keep_size, scaled_font
from ls_sheet.wording.language import labelled, say, tr, trn
from ls_sheet.wording.markup import one_line

_CHARACTERS_SHOWN = 100
_PROGRESS_STEPS = 1000
_MOST_TABS = 20


class Destination(NamedTuple):
    """The campaign that an import joins: its game, the characters that may be updated, and its mask."""

    game: Game
    known: Sequence[Known] = ()
    masked: bool = False


class ImportPreview(QDialog):
    """The dialog that shows an import before it is made.

    `path` is None for a paste. `campaign` is None in a player's window.
    """

    def __init__(
        self,
        parent: QWidget,
        source: Source,
        read: tuple[Choices, Import],
        path: Path | None,
        campaign: Destination | None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import characters"))
        self.choices, self._import = read
        self.source, self._path, self._campaign = source, path, campaign
        self._masked = bool(campaign and campaign.masked)
        self.encoding = ComboBox(tr("Encoding"), letters=18)
        self.encoding.set_choices(
            [(key, tr("Accents: {encoding}", encoding=name)) for key, name in ENCODING_NAMES.items()]
        )
        self.encoding.setToolTip(tr("The file's encoding. If the accents look wrong, choose another."))
        self.flip = check_box(tr("Swap rows and columns"))
        self.columns = ColumnList(masked=self._masked)
        self.text = SourceText()
        self.characters = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.characters.setAccessibleName(tr("Preview"))
        self.warnings = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.warnings.setAccessibleName(tr("Warnings"))
        keep_size(self.warnings.setFixedHeight, 8.5)
        follow_look(self, self._show_characters, now=False)
        self.updating = check_box(
            "", tr("They keep their wounds, their states and their place in encounters.")
        )
        self.updating.setChecked(bool(path))
        self.go = button("", self.accept, "primary")
        self.go.setDefault(True)
        self._warning_count = label(role="strong", wrap=True)
        heading = label(shorten(path.name, 60) if path else tr("Pasted text"), "strong")
        panes = row(column(self.text, self.columns, gap=MARGIN), self.characters, gap=MARGIN)
        panes.setStretch(0, 1)
        panes.setStretch(1, 1)
        self.setLayout(
            column(
                row(heading, STRETCH, self.encoding, self.flip, gap=MARGIN),
                panes,
                column(self._warning_count, self.warnings),
                row(self.updating, STRETCH, button(tr("Cancel"), self.reject), self.go),
                grow=panes,
                gap=MARGIN,
                margin=MARGIN,
            )
        )
        self.encoding.setVisible(bool(source.encoding))
        # Reading again may take a while, so it waits for the menu to close.
        self.columns.chosen.connect(self._choose, Qt.ConnectionType.QueuedConnection)
        self.encoding.activated.connect(self._decode_again, Qt.ConnectionType.QueuedConnection)
        self.flip.clicked.connect(lambda ticked: self._read_again(replace(self.choices, flip=ticked)))
        self.updating.toggled.connect(self._show_characters)
        self.text.edited.connect(self._read_edited)
        self._show_text()
        self._show_import()
        self.go.setFocus()
        fit_screen(self, 80, 46)

    def accept(self) -> None:
        self.text.finish_editing()
        if self.go.isEnabled():
            super().accept()

    def imported(self) -> list[Imported]:
        return self._import.characters

    def targets(self) -> list[str | None]:
        """For each character, the link of the one that it updates."""
        return [each.link if each and self.updating.isChecked() else None for each in self._counterparts]

    def _choose(self, key: str, meaning: Column | None) -> None:
        columns = {other: each for other, each in self.choices.columns.items() if other != key}
        self._read_again(
            replace(self.choices, columns=columns | ({key: Column(*meaning)} if meaning else {}))
        )

    def _decode_again(self) -> None:
        if found := _open(self, self._path, self._campaign, self.encoding.key()):
            self.source, (self.choices, self._import) = found
            self._show_text()
        self._show_import()

    def _show_text(self) -> None:
        """The mask hides it, since any of it may be secret."""
        is_shown = 0 < len(self.source.text) <= LONGEST_SHOWN and not self._masked
        self.text.show_text(self.source.text if is_shown else "")
        self.text.setVisible(is_shown)

    def _read_edited(self) -> None:
        """Text that holds no character yet is no fault: the user is still typing."""
        try:
            self.source = replace(open_text(self.text.text()), encoding=self.source.encoding)
            self._import = _characters(self.source, self.choices, self._campaign, lambda step: None)
        except UserError as error:
            self._import = Import([], [], [], list(error.problems), [])
        self._show_import()

    def _read_again(self, choices: Choices) -> None:
        if found := _read(self, self.source, choices, self._campaign):
            self.choices, self._import = choices, found
        self._show_import()

    def _show_import(self) -> None:
        found = self._import
        self.encoding.set_key(self.source.encoding)
        self.flip.setChecked(self.choices.flip)
        self.flip.setVisible(bool(self.source.grids))
        self._counterparts = counterparts(
            [each.character.name for each in found.characters], self._campaign.known if self._campaign else ()
        )
        count = sum(map(bool, self._counterparts))
        self.updating.setVisible(count > 0)
        self.updating.setText(
            trn(
                "Update the character that is already here, instead of adding another",
                "Update the {count} characters that are already here, instead of adding others",
                count,
            )
        )
        self.columns.show_columns(column_summaries(found), self.choices.columns)
        self.columns.setVisible(bool(found.tables))
        if not self.text.isHidden():
            self.text.show_spans(found.spans)
        self._show_warnings()
        self._show_characters()

    def _show_warnings(self) -> None:
        problems, warnings = list(map(say, self._import.problems)), list(map(say, self._import.warnings))
        if self._campaign is None and any(each.secret for each in self._import.characters):
            warnings.insert(0, tr("Only a campaign has MJ's notes, so the secrets are left out here."))
        if self._is_too_many():
            problems.insert(
                0,
                tr(
                    "This window opens {limit} sheets at most. Import them into a campaign.", limit=_MOST_TABS
                ),
            )
        counts = (
            problems
            and trn(
                "{count} error: its row is not imported",
                "{count} errors: their rows are not imported",
                len(problems),
            ),
            warnings and trn("{count} point to check", "{count} points to check", len(warnings)),
        )
        show_text(self._warning_count, " · ".join(each for each in counts if each))
        # They quote the text, so the mask leaves only their count.
        problems, warnings = ([], []) if self._masked else (problems, warnings)
        self.warnings.setPlainText(
            "\n".join([*(f"✗ {each}" for each in problems), *(f"• {each}" for each in warnings)])
        )
        self.warnings.setVisible(bool(problems or warnings))

    def _is_too_many(self) -> bool:
        return self._campaign is None and len(self._import.characters) > _MOST_TABS

    def _show_characters(self) -> None:
        self.characters.clear()
        cursor, found, targets = self.characters.textCursor(), self._import.characters, self.targets()
        for each, target, known in zip(found[:_CHARACTERS_SHOWN], targets, self._counterparts, strict=False):
            _write(cursor, _heading(each.character.name, known if target else None), bold=True)
            for line in character_lines(each.character):
                _write(cursor, line)
            if each.secret and self._campaign:
                secret = "•••" if self._masked else shorten(one_line(each.secret[:600], " ; "), 300)
                _write(cursor, labelled(tr("MJ's notes"), secret), "muted")
        if more := [each.character.name for each in found[_CHARACTERS_SHOWN:]]:
            _write(cursor, trn("… and {count} more", "… and {count} more", len(more)), "muted", bold=True)
            for at in range(0, len(more), _CHARACTERS_SHOWN):
                _write(cursor, " · ".join(more[at : at + _CHARACTERS_SHOWN]))
        self.characters.moveCursor(QTextCursor.MoveOperation.Start)
        updates = sum(map(bool, targets))
        adding = trn("Import {count} character", "Import {count} characters", len(found) - updates)
        if updates == len(found) > 0:
            adding = trn("Update {count} character", "Update {count} characters", updates)
        elif updates:
            adding = tr("Import {new}, update {known}", new=len(found) - updates, known=updates)
        self.go.setText(adding)
        self.go.setEnabled(bool(found) and not self._is_too_many())


def _heading(name: str, updated: Known | None) -> str:
    if updated and fold(updated.name) != fold(name):
        return tr("{name} (update, now called “{current}”)", name=name, current=updated.name)
    return tr("{name} (update)", name=name) if updated else name


def _write(cursor: QTextCursor, text: str, ink: str = "text", *, bold: bool = False) -> None:
    """A paragraph of plain text. One in bold starts a character."""
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(em(0.6) if bold else 0)
    letters.setFont(scaled_font(bold=bold))
    letters.setForeground(colour(ink))
    if not cursor.atStart():
        cursor.insertBlock(block)
    cursor.insertText(text, letters)


def _read(parent: QWidget, source: Source, choices: Choices, campaign: Destination | None) -> Import | None:
    with job(parent, tr("Reading the characters"), _PROGRESS_STEPS) as progress:
        return _characters(source, choices, campaign, progress)
    return None


def _characters(
    source: Source, choices: Choices, campaign: Destination | None, progress: Callable[[int], None]
) -> Import:
    return read_characters(
        source,
        choices.columns,
        flip=choices.flip,
        campaign=campaign.game if campaign else None,
        progress=lambda done, total: progress(done * _PROGRESS_STEPS // total) if done % 20 == 0 else None,
    )


def _open(
    parent: QWidget, path: Path | None, campaign: Destination | None, encoding: str = ""
) -> tuple[Source, tuple[Choices, Import]] | None:
    """Read a file, or without one the clipboard. None if that is refused or cancelled."""
    with job(parent, tr("Reading the characters"), _PROGRESS_STEPS) as progress:
        if path:
            with about_file(path):
                source = open_file(path, lambda: progress(0), encoding)
        elif (text := QApplication.clipboard().text()).strip():
            source = open_text(text, lambda: progress(0))
        else:
            raise UserError(msg("Copy a spreadsheet's cells, a table or a stat block first."))
        choices = remembered_choices(source)
        found = _characters(source, choices, campaign, progress)
        if not found.tables and not source.blocks:
            found.whole()
        return source, (choices, found)
    return None


def preview_import(
    parent: QWidget, path: Path | None, campaign: Destination | None = None
) -> ImportPreview | None:
    """Preview a file, or without one the clipboard. Gives the dialog if the user accepts it."""
    if not (opened := _open(parent, path, campaign)):
        return None
    dialog = ImportPreview(parent, *opened, path, campaign)
    if not run_dialog(dialog):
        return None
    remember(dialog.source, dialog.choices)
    return dialog
