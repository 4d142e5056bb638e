"""Opens the set-up and the panels of scenes for one main window."""

from collections.abc import Container, Sequence

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.workspace import Workspace
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.scenes import SCENES
from ls_sheet.rules.scenes.run import Member, SceneRun
from ls_sheet.ui.rolls.panels import RollPanels
from ls_sheet.ui.scenes.panel import ScenePanel
from ls_sheet.ui.scenes.setup import SceneSetup
from ls_sheet.ui.widgets.theme import em

_CASCADE = 5


class SceneWindows(QObject):
    def __init__(self, workspace: Workspace, roll_panels: RollPanels, window: QWidget) -> None:
        super().__init__(window)
        self._workspace, self._roll_panels, self._window = workspace, roll_panels, window

    def panels(self) -> list[ScenePanel]:
        return [panel for panel in self._window.findChildren(ScenePanel) if panel.isVisible()]

    def set_up(self, scene: str, documents: Sequence[SheetDocument]) -> SceneSetup:
        setup = SceneSetup(self._workspace, SCENES[scene], documents, self._window)
        setup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        setup.started.connect(self.show_run)
        setup.show()
        return setup

    def show_all(self) -> None:
        for run in self._workspace.scenes.runs:
            self.show_run(run)

    def show_again(self, ids: Container[str]) -> None:
        for run in self._workspace.scenes.runs:
            if run.id in ids:
                self.show_run(run)

    def show_run(self, run: SceneRun) -> ScenePanel:
        panel = next((each for each in self.panels() if each.run.id == run.id), None)
        if panel is None:
            panel = ScenePanel(self._workspace, run, self._window)
            panel.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            panel.offer_chosen.connect(self._follow)
            self._place(panel)
        panel.show()
        panel.raise_()
        panel.activateWindow()
        return panel

    def _place(self, panel: QWidget) -> None:
        """Over the column of the rolls, so that the sheet stays in view."""
        self._roll_panels.wanted.emit()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        # Stepped, or several would look like one.
        top = em(2) * (1 + len(self.panels()) % _CASCADE)
        left = self._roll_panels.mapTo(self._window, QPoint()).x()
        size = QSize(max(self._roll_panels.width(), em(24)), self._window.height() - top)
        panel.setGeometry(QRect(self._window.mapToGlobal(QPoint(left, top)), size))

    def _follow(self, offer: Offer, member: Member) -> None:
        """In a floating panel, since the scene covers the docked one."""
        document = self._workspace.scenes.document_of(member) or self._workspace.characters.stand_in(
            member.sheet
        )
        self._place(self._roll_panels.float_offer(replace(offer, member=0), document))
