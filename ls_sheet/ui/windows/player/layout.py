"""The player's two columns: the sheets, then the difficulty table over the roll panel and the journal."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QTabBar, QWidget

from ls_sheet.ui.difficulty.panel import DifficultyTable
from ls_sheet.ui.journal.side_list import JournalList
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.widgets.basics import ANY_HEIGHT, column, frame
from ls_sheet.ui.widgets.theme import digits, em, follow_look
from ls_sheet.wording.language import tr

_TABLE, _PANEL, _JOURNAL = range(3)
# Under this width, the panel is too narrow to share its height with the journal.
_WIDE_DIGITS = 135
# The heights under which first the journal, then the table, go behind a tab.
_JOURNAL_LINES, _TABLE_LINES = 39, 33
_PANEL_LINES = 35


class PlayerColumns(QWidget):
    """The body of the player's window. Where height is short, the side's parts go behind tabs."""

    def __init__(
        self,
        columns: QSplitter,
        sheets: QWidget,
        table: DifficultyTable,
        roll_panels: RollPanels,
        journal: JournalList,
    ) -> None:
        super().__init__()
        self._columns, self._table = columns, table
        self._parts = (table, roll_panels, journal)
        self.narrow = False
        self._is_side_shown = True
        self._tabbed: tuple[int, ...] = ()
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(tr("Roll panel or journal"))
        for title in (tr("Difficulty"), tr("Roll panel"), tr("Journal")):
            self.tabs.addTab(title)
        self.tabs.setCurrentIndex(_PANEL)
        self.tabs.currentChanged.connect(self._show_parts)
        roll_panels.wanted.connect(self._show_roll_panels)
        table.acts_changed.connect(self._fit)
        table.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        journal.keep_room(is_shared=False)
        self._side = column(table, self.tabs, roll_panels, journal, None)
        self._side.setStretchFactor(roll_panels, 100)
        self._side.setStretchFactor(journal, 1)
        columns.addWidget(sheets)
        columns.addWidget(frame(self._side))
        self.tabs.hide()
        self._share_width(10_000)
        layout = column(columns)
        # Its parts fold once it is small, so what they need now must not stop it from shrinking.
        layout.setSizeConstraint(layout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)
        follow_look(self, lambda: self.setMinimumSize(digits(65), em(18)))

    def show_side(self, shown: bool = True) -> None:
        """The side is empty while a new character has no game, since all that it holds depends on the game."""
        if shown != self._is_side_shown:
            self._is_side_shown = shown
            self._show_parts()

    def resizeEvent(self, event: QResizeEvent) -> None:
        was_narrow, self.narrow = self.narrow, self.width() < digits(_WIDE_DIGITS)
        if self.narrow or was_narrow:
            self._share_width(self.width())
        self._fit()

    def _share_width(self, width: int) -> None:
        side = max(min(digits(40), width // 2), round(width * (0.38 if self.narrow else 0.325)))
        self._columns.setSizes([width - side, side])

    def _fit(self) -> None:
        acts, height = self._table.acts, self.height()
        tabbed: tuple[int, ...] = ()
        if acts and height < em(_TABLE_LINES):
            tabbed = (_TABLE, _PANEL, _JOURNAL)
        elif (acts and self.narrow) or height < em(_JOURNAL_LINES if acts else _TABLE_LINES):
            tabbed = (_PANEL, _JOURNAL)
        if tabbed != self._tabbed:
            self._tabbed = tabbed
            self.tabs.setTabVisible(_TABLE, _TABLE in tabbed)
            self._side.removeWidget(self.tabs)
            self._side.insertWidget(0 if _TABLE in tabbed else 1, self.tabs)
            self.tabs.setCurrentIndex(_PANEL)
        self._show_parts()

    def _show_parts(self) -> None:
        shown = [place not in self._tabbed or place == self.tabs.currentIndex() for place in range(3)]
        shown[_TABLE] &= self._table.acts
        for part, visible in zip(self._parts, shown, strict=True):
            part.setVisible(visible and self._is_side_shown)
        self.tabs.setVisible(bool(self._tabbed) and self._is_side_shown)
        # The panel is served first, up to the height that its fullest result needs. The journal has the rest.
        self._parts[_PANEL].setMaximumHeight(em(_PANEL_LINES) if shown[_JOURNAL] else ANY_HEIGHT)
        self._side.setStretch(self._side.count() - 1, int(not shown[_PANEL] and not shown[_JOURNAL]))

    def _show_roll_panels(self) -> None:
        self.show_side()
        self.tabs.setCurrentIndex(_PANEL)
