"""Where roll panels are shown: one at a time beside the sheet, and any number floating."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedLayout

from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.declaration import Offer
from ls_sheet.rules.inputs import Given, OwnAbility
from ls_sheet.ui.document import Document
from ls_sheet.ui.rolls.panel import RollPanel
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.ui.workspace import Made, Request, Workspace
from ls_sheet.wording.language import say


class RollDesk(QFrame):
    # A panel was asked for, so the desk should be in view.
    wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.document: Document | None = None
        self.panel: RollPanel | None = None
        self._workspace = workspace
        self._panels: dict[str, RollPanel] = {}
        self._last: Request | None = None
        self._stack = QStackedLayout(self)
        self.setProperty("role", "card")
        workspace.documents_changed.connect(self._close_orphans)

    def set_document(self, document: Document | None) -> None:
        self.document = document
        self._show(self.panel.action.id if self.panel else "test")

    def open(
        self,
        action: str,
        given: Given | None = None,
        others: Sequence[Document] | None = None,
        *,
        roll: bool = False,
        document: Document | None = None,
    ) -> RollPanel:
        """Show an action's panel, for `document` or else the current sheet, and roll it or leave it ready."""
        panel = self._show(action, document)
        panel.fill(given or {}, others)
        self.wanted.emit()
        if roll:
            panel.roll()
        if not roll or not panel.dice_bar.button.isEnabled():
            panel.dice_bar.button.setFocus()
        return panel

    def open_row(self, action: str, given: Given) -> None:
        """Roll a row of the sheet, or a quick roll. Only a pending one-off modifier carries over.

        An action that needs more than the sheet knows, such as an opponent, is left ready instead.
        """
        panel = self._show(action)
        pending = panel.form.given()
        kept = {
            each.key: pending[each.key]
            for each in panel.action.inputs
            if each.placement.one_off and each.key in pending
        }
        panel.fill(kept | dict(given), (), afresh=True)
        try:
            self._workspace.plan(Request(panel.action, panel.request().documents, given))
        except UserError:
            self.open(action)
        else:
            self.roll_current()

    def preview(self, action: str, given: Given) -> None:
        """Show the odds of a selected row. An opposition that is being set up takes the skill instead."""
        if (
            self.panel
            and action == "test"
            and any(isinstance(each, OwnAbility) for each in self.panel.action.inputs)
        ):
            action = self.panel.action.id
        self._show(action).fill(given)

    def roll_current(self) -> None:
        if self.panel:
            self.wanted.emit()
            self.panel.roll()

    def repeat(self) -> None:
        """The last roll again, modifier included, from the sheets as they are now."""
        last = self._last
        if last and all(each in self._workspace.documents for each in last.documents):
            panel = self._show(last.action.id, last.documents[0] if last.documents else None)
            panel.fill(last.given, last.documents[1:], afresh=True)
            self._keep_secrecy(panel, last)
            self.roll_current()

    def follow(self, offer: Offer, request: Request) -> None:
        """Open the roll that a result offers, for the same character. A second try is rolled at once."""
        documents = request.documents
        panel = self._show(offer.action, documents[offer.member] if documents else None)
        self._fill_offer(panel, offer, request)
        self.wanted.emit()

    def float_offer(self, offer: Offer, document: Document) -> RollPanel:
        return self._float(offer.action, Request(ACTIONS[offer.action], (document,), offer.given))

    def detach(self) -> RollPanel | None:
        return self._float(self.panel.action.id, self.panel.request()) if self.panel else None

    def floating(self) -> list[RollPanel]:
        return [panel for panel in self.findChildren(RollPanel) if panel.isWindow()]

    def _show(self, action: str, document: Document | None = None) -> RollPanel:
        if action not in self._panels:
            panel = self._panels[action] = RollPanel(self._workspace, ACTIONS[action])
            panel.setWindowFlags(Qt.WindowType.Widget)
            panel.rolled.connect(self._remember)
            panel.offer_chosen.connect(self.follow)
            panel.action_chosen.connect(self.open)
            panel.detach_wanted.connect(self.detach)
            self._stack.addWidget(panel)
        self.panel = self._panels[action]
        self.panel.set_document(document or self.document)
        self._stack.setCurrentWidget(self.panel)
        return self.panel

    def _float(self, action: str, request: Request) -> RollPanel:
        panel = RollPanel(self._workspace, ACTIONS[action], self)
        panel.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        panel.detach_button.hide()
        panel.set_document(request.documents[0] if request.documents else None)
        if panel.document:
            panel.setWindowTitle(f"{say(panel.action.title)} – {panel.document.character.name}")
        if action == request.action.id:
            panel.fill(request.given, request.documents[1:], afresh=True)
            self._keep_secrecy(panel, request)
        panel.rolled.connect(self._remember)
        panel.offer_chosen.connect(self.follow)
        panel.action_chosen.connect(partial(self._float, request=request))
        fit_screen(panel, 31, 32)
        panel.show()
        return panel

    def _fill_offer(self, panel: RollPanel, offer: Offer, request: Request) -> None:
        # Dice keep their text, since the effect of a critical is usually the last weapon's.
        panel.fill(
            offer.given, request.documents[1:] if offer.same_company else (), afresh=offer.action != "dice"
        )
        self._keep_secrecy(panel, request)
        panel.dice_bar.button.setFocus()
        if offer.action == request.action.id and offer.given:
            panel.roll()

    def _keep_secrecy(self, panel: RollPanel, request: Request) -> None:
        panel.secret.setChecked(request.secret)
        if request.secret_target:
            panel.secret_target.setChecked(True)

    def _remember(self, made: Made) -> None:
        self._last = made.request

    def _close_orphans(self) -> None:
        for panel in self.findChildren(RollPanel):
            if panel.document and panel.document not in self._workspace.documents:
                panel.set_document(None)
                if panel.isWindow():
                    panel.close()
