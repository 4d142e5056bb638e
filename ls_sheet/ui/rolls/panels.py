"""Where roll panels are shown: one at a time beside the sheet, and any number floating."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QInputDialog, QMenu, QStackedLayout, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Request, RollResult
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.games import RULEBOOKS, Game, plays
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.rolling.inputs import MODIFIER, Given, OwnAbility
from ls_sheet.text import shorten
from ls_sheet.ui.rolls.action_menu import fill_action_menu
from ls_sheet.ui.widgets.dialogs import fit_screen
from ls_sheet.wording.language import say, tr

if TYPE_CHECKING:
    from ls_sheet.ui.rolls.panel import RollPanel

# The docked panels that keep their inputs and results. Each one that is kept slows a change of zoom or theme.
_KEPT = 4


class RollPanels(QFrame):
    """The place of the docked roll panel, and the owner of the floating ones."""

    # A panel was asked for, so this should be in view.
    wanted = Signal()
    # Another action's panel is now the docked one.
    switched = Signal()
    # The current sheet plays another game than before.
    game_changed = Signal(str)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.document: SheetDocument | None = None
        # The campaign's game if it has a single one, or else the current sheet's.
        self.game: Game = "both"
        self._campaign_game: Game = "both"
        self._workspace = workspace
        self._current: RollPanel | None = None
        self._docked: dict[str, RollPanel] = {}
        self.floating: list[RollPanel] = []
        self._last: Request | None = None
        # The roll of the row that was last selected on the sheet.
        self._picked: tuple[str, Given] = ("", {})
        self._stack = QStackedLayout(self)
        self.setProperty("role", "card")
        workspace.characters.changed.connect(self._close_orphans)

    @property
    def panel(self) -> RollPanel:
        return self._current or self._show(self._first_action())

    def showEvent(self, event: QShowEvent) -> None:
        if not self._current:
            self._show(self._first_action())

    def set_document(self, document: SheetDocument | None) -> None:
        if self.document:
            self.document.changed.disconnect(self._follow_game)
        self.document = document
        if document:
            document.changed.connect(self._follow_game)
        if self._current:
            self._show(self._current.action.id)
        self._follow_game()

    def set_campaign_game(self, game: Game) -> None:
        self._campaign_game = game
        self._follow_game()

    def fill_menu(self, menu: QMenu) -> None:
        fill_action_menu(menu, self.open, self.document.value if self.document else None)

    def open(
        self,
        action: str,
        given: Given | None = None,
        others: Sequence[SheetDocument] | None = None,
        *,
        roll: bool = False,
        document: SheetDocument | None = None,
    ) -> RollPanel:
        """Show an action's panel, for `document` or else the current sheet, and roll it or leave it ready."""
        panel = self._show(action, document)
        panel.fill(given or {}, others)
        self.wanted.emit()
        if roll:
            panel.roll()
        else:
            panel.dice_bar.button.setFocus()
        return panel

    def open_row(
        self,
        action: str,
        given: Given,
        document: SheetDocument | None = None,
        others: Sequence[SheetDocument] = (),
        mate: str = "",
    ) -> None:
        """Roll a row of the sheet, or a quick roll. Only a modifier or a target that is in view carries over.

        An action that needs more than the sheet knows, such as an opponent, is left ready instead.
        It is aimed at `others`, or at a `mate` of the shared table.
        """
        if action not in ACTIONS:
            self._workspace.refused.emit(tr("There is no action “{name}”.", name=shorten(action)))
            return
        # One gesture, so that the panel doesn't show the odds only to replace them with the result.
        with self._workspace.undo_stack.gesture:
            panel = self._show_row(action, given, document)
            if mate and action != POWER and document and (seat := self._workspace.tables.seat_of(document)):
                seat.set_aim(document, mate)
            elif others or mate:
                panel.aim(others, mate)
            if self._is_complete(panel, given):
                self.roll_current()
                return
        self.open(action, document=document)

    def _is_complete(self, panel: RollPanel, given: Given) -> bool:
        try:
            self._workspace.roller.plan(Request(panel.action, panel.request().documents, given))
        except UserError:
            return False
        # The MJ has every target's sheet, so he picks one before the cost is paid.
        return not (self._workspace.is_campaign and panel.form.given().get("on") == "other")

    def preview(self, action: str, given: Given) -> None:
        """Show the odds of a selected row. An opposition that is being set up takes the skill instead.

        With a modifier typed on it, Enter rolls the row's own test, so those odds are always shown.
        """
        is_bare_test = action == "test" and MODIFIER.key not in given
        if is_bare_test and any(isinstance(each, OwnAbility) for each in self.panel.action.inputs):
            self._show(self.panel.action.id).fill(given)
        elif action in ACTIONS:
            self._picked = (action, given)
            self._show_row(action, given)

    def _show_row(self, action: str, given: Given, document: SheetDocument | None = None) -> RollPanel:
        before, panel = self._current, self._show(action, document)
        lasting = {each.key for each in panel.action.inputs if each.placement.lasting and panel is before}
        if action == self._picked[0] == "craft" and self._picked[1].items() <= given.items():
            # A material and an object are picked one after the other, unlike those of a saved or typed roll.
            lasting |= {"material", "object"}
        pending = {key: raw for key, raw in panel.form.given().items() if key in lasting}
        is_same_power = (
            action == POWER and panel is before and panel.form.given().get(POWER) == given.get(POWER)
        )
        panel.fill(
            pending | dict(given), None if panel.action.cast.lasting or is_same_power else (), afresh=True
        )
        return panel

    def show_result(self, result: RollResult) -> None:
        """Explain a roll that was made elsewhere in the window, and offer what follows from it."""
        self._show(result.request.action.id, _roller(result.request)).show_made(result)
        self.wanted.emit()

    def roll_current(self) -> None:
        self.wanted.emit()
        self.panel.roll()

    def repeat(self) -> None:
        """The last roll again, modifier included, from the sheets as they are now."""
        last = self._last
        if last and all(each in self._workspace.characters.documents for each in last.documents):
            self._show(last.action.id, _roller(last)).take_up(last)
            self.roll_current()

    def follow(self, offer: Offer, request: Request) -> None:
        """Open the roll that a result offers, for the same character. A second try is rolled at once."""
        roller = self._choose_another(offer, _roller(request)) if offer.by_another else _roller(request)
        if offer.by_another and not roller:
            return
        panel = self._show(offer.action, roller)
        others = request.documents[1:] if offer.same_company else ()
        # Dice keep their text, since the effect of a critical is usually the last weapon's.
        panel.fill(offer.given, others, afresh=offer.action != "dice")
        panel.keep_secret_target(request)
        self.wanted.emit()
        self.activateWindow()
        panel.dice_bar.button.setFocus()
        if offer.at_once or (offer.action == request.action.id and offer.given and not offer.by_another):
            panel.roll()

    def float_offer(self, offer: Offer, document: SheetDocument) -> RollPanel:
        return self._float(offer.action, Request(ACTIONS[offer.action], (document,), offer.given))

    def detach(self) -> RollPanel:
        return self._float(self.panel.action.id, self.panel.request())

    def _first_action(self) -> str:
        return RULEBOOKS[self.game].first_action

    def _follow_game(self) -> None:
        game = self._campaign_game
        game = self.document.value.game if self.document and game == "both" else game
        if game != self.game:
            self.game = game
            if self._current and not plays(game, self._current.action.game):
                self._show(self._first_action())
            self.game_changed.emit(game)

    def _choose_another(self, offer: Offer, roller: SheetDocument | None) -> SheetDocument | None:
        from ls_sheet.ui.rolls.company import everyone_but

        links = {name: link for link, name in everyone_but(self._workspace, roller)}
        name, accepted = next(iter(links), ""), True
        if len(links) > 1:
            name, accepted = QInputDialog.getItem(
                self, say(offer.label), tr("Who rolls?"), list(links), editable=False
            )
        return self._workspace.characters.get(links[name]) if accepted and links else None

    def _new_panel(self, action: str, parent: QWidget | None) -> RollPanel:
        from ls_sheet.ui.rolls.panel import RollPanel

        panel = RollPanel(self._workspace, ACTIONS[action], parent)
        panel.rolled.connect(self._remember)
        panel.offer_chosen.connect(self.follow)
        return panel

    def _show(self, action: str, document: SheetDocument | None = None) -> RollPanel:
        if action not in self._docked:
            # With no parent yet, so that it is styled once, as it joins the stack.
            panel = self._docked[action] = self._new_panel(action, None)
            panel.setWindowFlags(Qt.WindowType.Widget)
            panel.action_chosen.connect(self.open)
            panel.detach_wanted.connect(self.detach)
            self._stack.addWidget(panel)
        if self._current and self._current is not self._docked[action]:
            # A multiplier that was offered and not used must not wait for a later roll.
            self._current.form.reset_one_offs()
        before = self._current
        # Put last, so that the first is the least recently used.
        self._current = self._docked[action] = self._docked.pop(action)
        self._current.set_document(document or self.document, named=document not in (None, self.document))
        self._stack.setCurrentWidget(self._current)
        if self._current is not before:
            self.switched.emit()
        if len(self._docked) > _KEPT:
            self._docked.pop(next(iter(self._docked))).deleteLater()
        return self._current

    def _float(self, action: str, request: Request) -> RollPanel:
        panel = self._new_panel(action, self)
        panel.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        panel.detach_button.hide()
        panel.set_document(_roller(request))
        if panel.document:
            panel.setWindowTitle(f"{say(panel.action.title)} – {panel.document.value.name}")
        if action == request.action.id:
            panel.take_up(request)
        panel.action_chosen.connect(partial(self._float, request=request))
        panel.finished.connect(self._forget_closed)
        self.floating.append(panel)
        fit_screen(panel, 31, 32)
        panel.dice_bar.button.setFocus()
        panel.show()
        return panel

    def _forget_closed(self) -> None:
        self.floating = [panel for panel in self.floating if panel is not self.sender()]

    def _remember(self, made: RollResult) -> None:
        self._last = made.request

    def _close_orphans(self) -> None:
        for panel in (*self._docked.values(), *self.floating):
            if panel.document and panel.document not in self._workspace.characters.documents:
                panel.set_document(None)
                if panel.isWindow():
                    panel.close()


def _roller(request: Request) -> SheetDocument | None:
    return request.documents[0] if request.documents else None
