"""The player's three columns, which fold into two on half a screen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSplitter, QStackedWidget, QTabBar, QWidget

from ls_sheet.ui.journal.side_list import JournalList
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.widgets.basics import column, frame
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import tr

_THREE_COLUMNS_LINES = 72


class PlayerColumns(QWidget):
    """Sheets, then the table over the roll panel, then the journal: as a tab beside the panel when narrow."""

    def __init__(
        self,
        splitter: QSplitter,
        sheets: QWidget,
        table: QWidget,
        roll_panels: RollPanels,
        journal: JournalList,
    ) -> None:
        super().__init__()
        self._splitter, self._journal = splitter, journal
        self.narrow = False
        self.tabs = QTabBar(expanding=False)
        self.tabs.setAccessibleName(tr("Roll panel or journal"))
        self.tabs.addTab(tr("Roll panel"))
        self.tabs.addTab(tr("Journal"))
        self._stack = QStackedWidget()
        self._stack.addWidget(roll_panels)
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        roll_panels.wanted.connect(self._show_roll_panels)
        table.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._journal_column = column(journal)
        self._third = frame(self._journal_column)
        for part in (sheets, frame(column(table, self.tabs, self._stack, grow=self._stack)), self._third):
            splitter.addWidget(part)
        self.tabs.hide()
        self._share_width()
        self.setLayout(column(splitter))

    def minimumSizeHint(self) -> QSize:
        """That of two columns, or the window could never be made narrow enough to fold."""
        hint = super().minimumSizeHint()
        return QSize(
            hint.width() - (0 if self.narrow else self._third.minimumSizeHint().width()), hint.height()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrow = self.width() < em(_THREE_COLUMNS_LINES)
        if narrow == self.narrow:
            return
        self.narrow = narrow
        self._show_roll_panels()
        if narrow:
            self._stack.addWidget(self._journal)
        else:
            self._stack.removeWidget(self._journal)
            self._journal_column.addWidget(self._journal)
            self._journal.show()
        self.tabs.setVisible(narrow)
        self._third.setVisible(not narrow)
        self._share_width()

    def _share_width(self) -> None:
        self._splitter.setSizes([5000, 5000, 0] if self.narrow else [6750, 4450, 2300])

    def _show_roll_panels(self) -> None:
        self.tabs.setCurrentIndex(0)
