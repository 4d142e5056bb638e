"""The scenario's place in the MJ's window. Its editor is loaded when it is first seen."""

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.notebook.targets import FIRST_PAGE, Target
from ls_sheet.ui.widgets.basics import GAP, button, column
from ls_sheet.ui.widgets.theme import digits
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.notebook.editor import NotebookEditor

_ROOMY_DIGITS = 60


class ScenarioPane(QFrame):
    # A link's `Target`, and the page that it is on.
    followed = Signal(object, object)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._editor: NotebookEditor | None = None
        self._awaited = FIRST_PAGE
        self._column = column(margin=GAP)
        self.setProperty("role", "card")
        self.setLayout(self._column)

    @property
    def page(self) -> Target:
        return self._editor.page if self._editor else self._awaited

    def open(self, page: Target) -> None:
        self._awaited = page
        if self._editor:
            self._editor.open(page)

    @cached_property
    def editor(self) -> "NotebookEditor":
        from ls_sheet.app.campaign.scenario import scenario_of
        from ls_sheet.ui.campaign.passages import add_show_command, show_selection
        from ls_sheet.ui.notebook.editor import NotebookEditor

        workspace = self._workspace
        hint = tr(
            "Only you see the scenario, and F9 masks it. The name of a page, an NPC, an encounter or a lock "
            "becomes a link. Dice such as 2D6, or “Vue test -2”, roll with a click."
        )
        editor = self._editor = NotebookEditor(scenario_of(workspace), hint, tr("Find"), self._awaited)
        editor.notebook.followed.connect(self.followed)
        editor.text.menu_filling.connect(partial(add_show_command, workspace, editor.text))
        self.show_button = button(
            tr("Show"), partial(show_selection, workspace, editor.text), "flat", "monitor"
        )
        self.show_button.setToolTip(tr("Show the players the passage that is selected, and nothing else"))
        self.show_button.setAccessibleName(tr("Show"))
        # The selection stays in its colour.
        self.show_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        editor.top.insertWidget(editor.top.indexOf(editor.back_button), self.show_button)
        self._column.addWidget(editor)
        return editor

    def showEvent(self, event: QShowEvent) -> None:
        self.editor.show()
        self._fit_button()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._editor:
            self._fit_button()

    def _fit_button(self) -> None:
        """Beside a fight, its word would leave no room for the page's title."""
        self.show_button.setText(tr("Show") if self.width() > digits(_ROOMY_DIGITS) else "")
