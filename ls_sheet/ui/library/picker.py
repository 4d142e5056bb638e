"""A searchable list of library entries, beside a preview of the chosen one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListView, QWidget

from ls_sheet.app.library.library import Library, matching
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.library.entries import LibraryEntry
from ls_sheet.storage.library import Listed
from ls_sheet.ui.item_views.model import ROOT, Index
from ls_sheet.ui.widgets.basics import MARGIN, add_leading_icon, column, row
from ls_sheet.ui.widgets.text_fields import TextArea, TextField
from ls_sheet.wording.language import say_error, tr
from ls_sheet.wording.library import listed_name, preview_text

# A file, or a choice that is in no file, under its own label.
Choice = Listed | tuple[str, LibraryEntry | None]


class _Choices(QAbstractListModel):
    """The list's model. It reads a file when its row is painted, and no sooner."""

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._library = library
        self.shown: Sequence[Choice] = []

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        choice = self.shown[index.row()]
        if not isinstance(choice, Listed):
            return choice[0]
        with suppress(UserError):
            return listed_name(self._library.read(choice).name, choice.origin)
        return tr("{name} (damaged)", name=choice.file)


class Picker(QWidget):
    """A search, a list and a preview. Its owner may add to its two columns, `left` and `right`."""

    # The current choice is another one, or has changed.
    chosen = Signal()

    def __init__(self, workspace: Workspace, name: str, *, with_notes: bool) -> None:
        super().__init__()
        self._workspace, self._with_notes = workspace, with_notes
        self._first: Sequence[Choice] = []
        self._listed: Sequence[Listed] = []
        # What the current choice holds. `None` when there is none, or its file is damaged.
        self.entry: LibraryEntry | None = None
        self.search = TextField(tr("Search the library"), tr("Search the library…"))
        add_leading_icon(self.search, "search", "muted")
        self.search.installEventFilter(self)
        self.choices = _Choices(workspace.library, self)
        self.list = QListView(uniformItemSizes=True)
        self.list.setProperty("role", "choices")
        self.list.setAccessibleName(name)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setModel(self.choices)
        self.preview = TextArea(tr("Preview"))
        self.preview.setReadOnly(True)
        self.left, self.right = column(self.search, self.list), column(self.preview)
        both = row(self.left, self.right, gap=MARGIN)
        both.setStretch(0, 2)
        both.setStretch(1, 3)
        self.setLayout(both)
        self.search.textChanged.connect(self._filter)
        self.list.selectionModel().currentChanged.connect(self._follow)
        workspace.secrecy.mask_changed.connect(self._follow)

    @property
    def current(self) -> Choice | None:
        index = self.list.currentIndex()
        return self.choices.shown[index.row()] if index.isValid() else None

    def selection(self) -> list[Listed]:
        rows = (self.choices.shown[each.row()] for each in self.list.selectedIndexes())
        return [each for each in rows if isinstance(each, Listed)]

    def offer(self, listed: Sequence[Listed], first: Sequence[Choice] = ()) -> None:
        """The `first` choices head the list while nothing is searched for."""
        self._listed, self._first = listed, first
        self._filter()

    def choose(self, choice: Choice | None) -> None:
        if choice and choice not in self.choices.shown:
            self.search.clear()
        if choice and choice in self.choices.shown:
            self.list.setCurrentIndex(self.choices.index(self.choices.shown.index(choice)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrows move through the list while the search keeps the focus."""
        is_press = event.type() == QEvent.Type.KeyPress
        if is_press and isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.list.keyPressEvent(event)
            return True
        return False

    def _filter(self) -> None:
        text, before = self.search.text(), self.current
        shown: list[Choice] = (
            [*matching(self._listed, text)] if text.strip() else [*self._first, *self._listed]
        )
        if shown != self.choices.shown:
            self.choices.beginResetModel()
            self.choices.shown = shown
            self.choices.endResetModel()
            place = shown.index(before) if before and before in shown and not self.search.hasFocus() else 0
            self.list.setCurrentIndex(self.choices.index(place))
        self._follow()

    def _follow(self) -> None:
        choice, workspace, text = self.current, self._workspace, ""
        try:
            self.entry = (
                workspace.library.read(choice) if isinstance(choice, Listed) else choice and choice[1]
            )
        except UserError as error:
            self.entry, text = None, say_error(error)
        if self.entry:
            text = preview_text(self.entry, with_notes=self._with_notes and not workspace.secrecy.masked)
        if text != self.preview.text():
            self.preview.setPlainText(text)
        self.chosen.emit()
