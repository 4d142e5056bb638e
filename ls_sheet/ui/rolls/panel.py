"""The panel of any action, built from its declaration. It sits beside the sheet, or floats on its own."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Faces, Request, RollResult
from ls_sheet.app.workspace import Workspace
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.messages import UserError
from ls_sheet.rules.actions.usual_rolls import POWER
from ls_sheet.rules.journal.entries import Amendment
from ls_sheet.rules.journal.rolls import cautions
from ls_sheet.rules.rolling.declaration import Action, Offer, Plan
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.ui.rolls.action_menu import fill_action_menu
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.preview import Preview
from ls_sheet.ui.rolls.request_form import RequestForm
from ls_sheet.ui.rolls.result import ResultView, TierTable
from ls_sheet.ui.rolls.saved_rolls import fill_saved_menu
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    announce,
    column,
    help_toggle,
    icon_button,
    icon_menu_button,
    label,
    literal,
    menu_button,
    row,
    show_text,
    steady_scrolled,
)
from ls_sheet.ui.widgets.tab_order import OrderedDialog
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.wording import rolls as words
from ls_sheet.wording.games import declared_title, shared_names
from ls_sheet.wording.help import rule_text
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.throws import summary


class RollPanel(OrderedDialog):
    rolled = Signal(object)
    # An offer, and the request that it follows from.
    offer_chosen = Signal(object, object)
    action_chosen = Signal(str)
    detach_wanted = Signal()

    def __init__(self, workspace: Workspace, action: Action, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.action = action
        self.document: SheetDocument | None = None
        self._workspace = workspace
        self._plan: Plan | None = None
        self._made: RollResult | None = None
        # Whether `_made` answers what the form now asks. Otherwise it shows as an earlier roll.
        self._is_fresh = False
        # The house rules that the help was worded for.
        self._explained: object = None
        self._build()
        workspace.journal.amended.connect(self._drop_withdrawn)
        for signal in (
            workspace.house_rules.changed,
            workspace.characters.changed,
            workspace.secrecy.mask_changed,
        ):
            signal.connect(self._follow_change)
        workspace.blows.changed.connect(self._show_result)

    def _build(self) -> None:
        action, title = self.action, say(self.action.title)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.title = menu_button(title, self._fill_action_menu, "heading")
        self.roller_name = label(role="strong", wrap=True)
        self.saved_button = icon_menu_button("save", tr("Saved rolls"), self._fill_saved_menu)
        self.help = label(role="muted", wrap=True)
        self.help_button = help_toggle(self.help)
        self.detach_button = icon_button(
            "external-link", tr("Open in its own window"), self.detach_wanted.emit
        )
        heading = row(self.title, STRETCH, self.saved_button, self.help_button, self.detach_button, gap=0)
        self.form = RequestForm(self._workspace)
        self.form.set_action(action, action.inputs, action.cast.most - 1)
        self.form.changed.connect(self._inputs_changed)
        self.company, self.secret_target = self.form.company, self.form.secret_target
        self.company.sheet_changed.connect(self._follow_change)
        self.preview = Preview()
        self.preview.offer_chosen.connect(lambda offer: self.offer_chosen.emit(offer, self.request()))
        self.dice_bar = DiceBar(self._workspace, tr("Roll"), self._perform)
        self.result_view = ResultView(self._workspace)
        self.result_view.offers.chosen.connect(self._take_offer)
        self.tiers = TierTable()
        self._outcomes = column(self.preview, self.result_view, self.tiers)
        parts = (self.roller_name, self.help, self.form, self.dice_bar, self._outcomes, STRETCH)
        self._scroll = steady_scrolled(column(*parts))
        layout = column(heading, self._scroll, gap=2)
        # The scroll bar's room is the right margin.
        layout.setContentsMargins(GAP + 2, GAP + 2, 0, GAP + 2)
        heading.setContentsMargins(0, 0, GAP + 2, 0)
        self.setLayout(layout)
        for hidden in (self.roller_name, self.result_view, self.tiers):
            hidden.hide()

    def set_document(self, document: SheetDocument | None, *, named: bool = False) -> None:
        """A character who is not the one in view is `named` in the panel."""
        show_text(self.roller_name, document.name if document and named else "")
        if document is not self.document:
            self.document, self._made = document, None
            self._inputs_changed()

    def fill(
        self, given: Given, others: Sequence[SheetDocument] | None = None, *, afresh: bool = False
    ) -> None:
        """Set some inputs, and with `others` who else takes part."""
        if others is not None:
            self.company.choose(others)
        self._follow_sheets()
        self.form.fill(given, afresh=afresh)
        self._inputs_changed()

    def take_up(self, request: Request) -> None:
        """Fill in all of an earlier request."""
        self.fill(request.given, request.documents[1:], afresh=True)
        if request.mate:
            self.aim((), request.mate)
        self.keep_secret_target(request)

    def aim(self, others: Sequence[SheetDocument], mate: str) -> None:
        self.company.choose(others, mate)
        self._follow_sheets()
        self._inputs_changed()

    def show_made(self, result: RollResult) -> None:
        self._made = result
        self.take_up(result.request)
        self.form.reset_one_offs()
        self._is_fresh = True
        self._update()

    def keep_secret_target(self, request: Request) -> None:
        if request.secret_target:
            self.secret_target.setChecked(True)

    def request(self) -> Request:
        documents = self.company.documents if self.document else ()
        mate, given = self.company.mate, self.form.given()
        given = {**given, "on": "other"} if mate else given
        return Request(self.action, documents, given, self.form.hides_target, mate=mate)

    def roll(self) -> None:
        """A panel that is in view is up to date, or will be when the gesture ends."""
        if not self.isVisible():
            self._update()
        elif self._workspace.undo_stack.gesture.puts_off(self.refresh):
            self.dice_bar.set_ready(True)  # The roll itself refuses what cannot be rolled.
        self.dice_bar.start()

    def refresh(self) -> None:
        if self.isVisible():
            self._update()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter rolls from any field. Escape closes only a floating panel."""
        if event.key() in ENTER_KEYS:
            self.roll()
        elif self.isWindow():
            super().keyPressEvent(event)
        else:
            event.ignore()

    def _follow_change(self) -> None:
        if not self._workspace.undo_stack.gesture.puts_off(self.refresh):
            self.refresh()

    def _inputs_changed(self) -> None:
        self._is_fresh = False
        self.dice_bar.cancel()
        self._follow_change()

    def _follow_sheets(self) -> None:
        self.company.follow(self.document)
        if documents := self.company.documents:
            sheets = tuple(self._workspace.secrecy.shown_sheet(each.value) for each in documents)
            self.form.follow(Situation(sheets, self._workspace.rules_for(self.document)))
        elif not self.action.cast.least:
            self.form.follow(Situation((), self._workspace.rules_for(self.document)))

    def _update(self) -> None:
        self._follow_sheets()
        workspace = self._workspace
        sheet = self.document.value if self.document else None
        self.title.setText(literal(declared_title(self.action, shared_names(sheet))))
        self.saved_button.setVisible(sheet is not None and self.action.id != POWER)
        if (rules := workspace.rules_for(self.document)) is not self._explained:
            self._explained = rules
            self.help.setText(rule_text(self.action, rules))
        plan = None
        if self.action.cast.least and not self.document:
            self.preview.show_note(tr("Open or choose a character to roll this."))
        else:
            try:
                plan = workspace.roller.plan(self.request())
            except UserError as error:
                self.preview.show_note(self.form.problem(error))
        if plan and self.form.masks_target:
            self.preview.show_note(tr("The target is secret, and so are the odds."))
        elif plan:
            roller = workspace.secrecy.shown_sheet(self.document.value) if self.document else None
            self.preview.show_plan(plan, cautions(roller, plan))
        self.dice_bar.set_ready(plan is not None)
        self._plan = plan
        self._show_result()

    def _show_result(self) -> None:
        made, plan = self._made, self._plan
        roll = made and self._workspace.secrecy.shown_entry(self._workspace.blows.latest(made.roll))
        fresh = self._is_fresh
        on_table = bool(fresh and made and roll and plan and plan.tiers and plan.tiers == made.plan.tiers)
        if made and roll and (roll != self.result_view.roll or fresh != self.result_view.is_fresh):
            offers = () if roll.aim and roll.others else made.plan.offers.get(roll.outcome, ())
            offers = tuple(each for each in offers if not each.by_another or self.company.candidates())
            self.result_view.show_roll(roll, offers, brief=on_table, fresh=fresh)
            self._outcomes.removeWidget(self.result_view)
            self._outcomes.insertWidget(0 if fresh else 2, self.result_view)
            bar = self._scroll.verticalScrollBar()
            bar.setValue(min(bar.value(), self.dice_bar.y()))
        self.result_view.setVisible(bool(roll))
        self.preview.set_brief(bool(roll) and fresh)
        self.tiers.setVisible(bool(plan and plan.tiers))
        if plan and plan.tiers:
            self.tiers.show_tiers(plan.tiers, plan.check.odds(), roll.outcome if roll and on_table else "")

    def _perform(self, faces: Faces) -> None:
        try:
            (self._made,) = self._workspace.roller.roll([self.request()], faces)
        except FaceNeeded:
            self._is_fresh = False
            self._show_result()
            raise
        self._is_fresh = True
        if self.form.reset_one_offs():
            self._update()
        else:
            self._show_result()
        if self.result_view.roll and not self.result_view.isHidden():
            shown = self.result_view.roll
            announce(self, f"{words.headline(shown)}. {summary(shown)}. {words.meaning(shown)}")
        self.rolled.emit(self._made)

    def _drop_withdrawn(self, amendments: list[Amendment]) -> None:
        if self._made and any(each.amends == self._made.roll.id and each.withdrawn for each in amendments):
            self._made = None
            self._show_result()

    def _take_offer(self, offer: Offer) -> None:
        if self._made:
            self.offer_chosen.emit(offer, replace(self._made.request, documents=self.company.documents))

    def _fill_action_menu(self, menu: QMenu) -> None:
        fill_action_menu(menu, self.action_chosen.emit, self.document.value if self.document else None)

    def _fill_saved_menu(self, menu: QMenu) -> None:
        # Dice keep the multiplier in view, since a critical's effect is chosen from this menu.
        fill = partial(self.fill, afresh=self.action.id != "dice")
        fill_saved_menu(menu, self._workspace.roller, self.request(), fill)
