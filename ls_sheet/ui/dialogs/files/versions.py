"""Dialogs that compare versions: the history of a file, and a file that someone brought."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QHeaderView, QListWidget, QTableView, QWidget

from ls_sheet.app.documents.autosave import AutosavedFile
from ls_sheet.app.documents.sameness import is_same
from ls_sheet.app.secrecy import Secrecy
from ls_sheet.messages import UserError
from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.scenes.run import SceneRuns
from ls_sheet.rules.sheet.character import Character
from ls_sheet.storage.versions.history import Version
from ls_sheet.text import shorten
from ls_sheet.ui.widgets.basics import MARGIN, STRETCH, button, column, label, plain_tip, row
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.widgets.text_changes import shared_start
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.differences import Difference, differences
from ls_sheet.wording.language import language, tr

_SHOWN_LETTERS = 300


def version_time(version: Version) -> str:
    moment = QDateTime.fromMSecsSinceEpoch(version.nanoseconds // 10**6)
    return QLocale("fr_FR" if language() == "fr" else "en_GB").toString(moment, "d MMM yyyy, HH:mm:ss")


def differing_parts(first: str, second: str) -> tuple[str, str]:
    """Of two texts, the lines that the other lacks, short enough to read at a glance."""
    lines = first.split("\n"), second.split("\n")
    shared = set(lines[0]) & set(lines[1])
    one, other = (" / ".join(line for line in each if line not in shared) for each in lines)
    if not one and not other:
        one, other = first, second
    return _from_first_change(one, other), _from_first_change(other, one)


def _from_first_change(text: str, other: str) -> str:
    """Long notes usually differ far from their start."""
    common = shared_start(text, other)
    return shorten(text if common < 80 else f"…{text[common - 30 :]}", _SHOWN_LETTERS)


class DifferencesView(QTableView):
    def __init__(self, first_title: str, second_title: str) -> None:
        super().__init__()
        self.rows = QStandardItemModel(0, 3, self)
        self.rows.setHorizontalHeaderLabels([tr("What differs"), first_title, second_title])
        self.setModel(self.rows)
        self.setAccessibleName(tr("What differs"))
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)

    def show_differences(self, found: Sequence[Difference]) -> None:
        self.rows.setRowCount(0)
        for field, first, second in found:
            items = [QStandardItem(text or "–") for text in (field, *differing_parts(first, second))]
            for item, text in zip(items, (field, first, second), strict=True):
                item.setToolTip(plain_tip(text[:2000]))
            self.rows.appendRow(items)


class ChoiceDialog(QDialog):
    """A question over a table of differences. `choice` is then the position of the answer that was given."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        text: str,
        sides: tuple[str, str],
        found: Sequence[Difference],
        answers: Sequence[str],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.choice: int | None = None
        self.view = DifferencesView(*sides)
        self.view.show_differences(found)
        self.answers = [button(answer) for answer in answers]
        for answer in self.answers:
            answer.clicked.connect(self._answer)
        buttons = row(button(tr("Decide later"), self.reject), STRETCH, *self.answers)
        self.setLayout(column(label(text, wrap=True), self.view, buttons, gap=MARGIN, margin=MARGIN))
        fit_screen(self, 44, 26)

    def _answer(self) -> None:
        self.choice = next(index for index, answer in enumerate(self.answers) if answer is self.sender())
        self.accept()


class HistoryDialog(QDialog):
    """The earlier versions of a file. Once it is accepted, `chosen` is the version to restore."""

    def __init__(self, parent: QWidget, file: AutosavedFile[Any], secrecy: Secrecy) -> None:
        super().__init__(parent)
        self._secrecy = secrecy
        secrecy.mask_changed.connect(self.reject)
        self.setWindowTitle(tr("Earlier versions"))
        self._current = file.value
        # So that what is replaced can be restored in its turn.
        with suppress(UserError):
            file.tracked.keep_version(file.value)
        self._versions = [each for each in file.tracked.versions() if not is_same(each[1], file.value)]
        self.times = QListWidget()
        self.times.setAccessibleName(tr("Earlier versions"))
        keep_size(self.times.setFixedWidth, 12)
        self.times.addItems([version_time(version) for version, _ in self._versions])
        self.view = DifferencesView(tr("Now"), tr("That version"))
        self.restore_button = button(tr("Restore this version"), self.accept, "primary")
        self.restore_button.setEnabled(bool(self._versions))
        self.times.currentRowChanged.connect(self._compare)
        self.times.setCurrentRow(0)
        hint = (
            tr("The present version stays in this list.")
            if self._versions
            else tr("There is no earlier version yet.")
        )
        buttons = row(label(hint, "muted"), STRETCH, button(tr("Close"), self.reject), self.restore_button)
        self.setLayout(column(row(self.times, self.view), buttons, gap=MARGIN, margin=MARGIN))
        fit_screen(self, 52, 28)

    @property
    def chosen(self) -> Any:
        return self._versions[self.times.currentRow()][1]

    def _shown(self, version: Any) -> Any:
        if isinstance(version, Character):
            return self._secrecy.shown_sheet(version)
        if isinstance(version, SceneRuns):
            return SceneRuns(tuple(map(self._secrecy.shown_run, version.scenes)))
        return Campaign() if isinstance(version, Campaign) and self._secrecy.masked else version

    def _compare(self) -> None:
        self.view.show_differences(differences(*map(self._shown, (self._current, self.chosen))))
