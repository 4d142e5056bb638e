"""The scenario's page on a character or an encounter, shown right under its subject."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.notebook.targets import Target
from ls_sheet.ui.widgets.basics import STRETCH, column, icon_button, row
from ls_sheet.wording.language import tr

if TYPE_CHECKING:
    from ls_sheet.ui.notebook.text import PageText


class PageBox(QWidget):
    """A small editor for the page that `subject` gives. It is loaded when the box is first seen."""

    # A link's `Target`, and the page that it is on.
    followed = Signal(object, object)
    # The page, to open whole in the scenario.
    opened = Signal(object)

    def __init__(
        self, workspace: CampaignWorkspace, name: str, hint: str, subject: Callable[[], Target | None]
    ) -> None:
        super().__init__()
        self._workspace, self._name, self._hint, self._subject = workspace, name, hint, subject
        self.open_button = icon_button("external-link", tr("Open its page in the scenario"), self._open)
        self._row = row(column(self.open_button, STRETCH), gap=2)
        self.setLayout(self._row)
        workspace.secrecy.mask_changed.connect(self.refresh)

    @cached_property
    def text(self) -> "PageText":
        from ls_sheet.app.campaign.scenario import scenario_of
        from ls_sheet.ui.notebook.text import PageText

        text = PageText(scenario_of(self._workspace), self._name, self._hint)
        text.link_chosen.connect(self._follow)
        text.menu_filling.connect(self._fill_menu)
        self._row.insertWidget(0, text, 1)
        return text

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isVisible():
            masked = self._workspace.secrecy.masked
            self.text.setPlaceholderText(tr("The MJ's notes are masked.") if masked else self._hint)
            self.text.show()
            if (subject := self._subject()) != self.text.page:
                self.text.open(subject)

    def _follow(self, target: Target) -> None:
        self.followed.emit(target, self.text.page)

    def _open(self) -> None:
        self.opened.emit(self._subject())

    def _fill_menu(self, menu: QMenu) -> None:
        from ls_sheet.ui.campaign.passages import add_show_command

        add_show_command(self._workspace, self.text, menu)
