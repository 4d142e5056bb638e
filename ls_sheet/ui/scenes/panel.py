"""One scene in progress: its picture, its odds, its history, and one button for the next round."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from ls_sheet.app.rolling.roller import Faces
from ls_sheet.app.workspace import Workspace
from ls_sheet.messages import UserError
from ls_sheet.rules.journal.rolls import Roll
from ls_sheet.rules.rolling.declaration import Offer
from ls_sheet.rules.rolling.inputs import Situation
from ls_sheet.rules.rolling.outcomes import outcome_label, outcome_tone
from ls_sheet.rules.scenes.rescue import awaiting_rescue, with_rescue
from ls_sheet.rules.scenes.run import SceneRun, Step
from ls_sheet.rules.scenes.scene import ONGOING, Moment
from ls_sheet.text import shorten
from ls_sheet.ui.journal.commands import add_copy_commands
from ls_sheet.ui.rolls.audience import AudienceButton
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.result import OfferButtons
from ls_sheet.ui.scenes.corrections import Corrections
from ls_sheet.ui.scenes.history import SceneHistory
from ls_sheet.ui.scenes.outlook import OutlookView
from ls_sheet.ui.scenes.pictures import picture_for
from ls_sheet.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    announce,
    button,
    column,
    frame,
    help_toggle,
    label,
    menu_button,
    row,
    scrolled,
    set_look,
    show_text,
)
from ls_sheet.ui.widgets.dialogs import ask
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.tab_order import OrderedDialog
from ls_sheet.wording.help import rule_text
from ls_sheet.wording.language import say, say_error, tr
from ls_sheet.wording.scenes import counters_text


class ScenePanel(OrderedDialog):
    """The window of one scene. Closing it leaves the scene in progress. Only "End the scene" ends it."""

    # An offer, and the member who takes it up.
    offer_chosen = Signal(object, object)

    def __init__(self, workspace: Workspace, run: SceneRun, parent: QWidget) -> None:
        super().__init__(parent)
        self.run = run
        self._workspace, self._scenes = workspace, workspace.scenes
        self._rolls: dict[str, Roll | None] = {}
        self._is_behind = False
        self._build()
        for signal in (
            workspace.scenes.document.changed,
            workspace.house_rules.changed,
            workspace.secrecy.mask_changed,
        ):
            signal.connect(self.refresh)
        for member in run.members:
            if member.link and (document := workspace.characters.get(member.link)):
                document.changed.connect(self.refresh)
        self.refresh()

    def _build(self) -> None:
        title = say(self.run.declaration.title)
        self.setWindowTitle(
            f"{title} – {shorten(', '.join(member.sheet.name for member in self.run.members), 60)}"
        )
        self.status = label(role="badge")
        self.help = label(role="muted", wrap=True)
        self.picture = picture_for(self.run)
        self.meaning = label(role="strong", wrap=True)
        self.rescues = Flow()
        self.offers = OfferButtons()
        self.offers.chosen.connect(self._take_offer)
        self.outlook = OutlookView()
        self.corrections = Corrections()
        self.corrections.corrected.connect(self._correct)
        self.dice_bar = DiceBar(self._workspace, tr("Next round"), self._play)
        self.back_button = button(
            tr("Step back"), lambda: self._scenes.step_back(self.run.id), icon_name="undo-2"
        )
        self.correct_button = button(tr("Correct"), self.refresh)
        self.correct_button.setCheckable(True)
        self.end_button = button(tr("End the scene"), self._end)
        self.history = SceneHistory()
        self.audience = AudienceButton(self._workspace)
        self.copy_button = menu_button(tr("Copy"), self._fill_copy_menu, "flat", "copy")

        heading = row(label(title, "heading"), help_toggle(self.help), STRETCH, self.status)
        parts = (
            self.help,
            self.picture,
            self.meaning,
            self.rescues,
            self.offers,
            self.outlook,
            self.corrections,
        )
        state = scrolled(column(*parts, STRETCH, gap=MARGIN))
        commands = row(self.back_button, self.correct_button, STRETCH, self.end_button)
        left = frame(
            column(heading, state, self.dice_bar, commands, grow=state, gap=8, margin=MARGIN), "card"
        )
        right = frame(
            column(
                row(label(tr("History"), "heading"), STRETCH, self.audience, self.copy_button),
                self.history,
                margin=MARGIN,
            ),
            "card",
        )
        layout = column(left, right, margin=6)
        layout.setStretch(0, 5)
        layout.setStretch(1, 2)
        self.setLayout(layout)
        self.dice_bar.button.setDefault(True)
        self.dice_bar.button.setFocus()

    def refresh(self) -> None:
        if self._workspace.undo_stack.gesture.puts_off(self.refresh):
            return
        run = self._scenes.run(self.run.id)
        if run is None:
            self.close()
            return
        before, self.run = self.run, self._workspace.secrecy.shown_run(run)
        if self.run.moment != before.moment:
            self.dice_bar.cancel()
        # Under the mask, the scene may be further on than it shows. Changing it from here would undo that.
        self._is_behind = len(self.run.steps) < len(run.steps)
        try:
            self._show(self._scenes.situation(self.run))
        except UserError as error:
            # A sheet has lost a skill that the scene uses.
            show_text(self.meaning, say_error(error))
            self.dice_bar.set_ready(False)

    def _show(self, situation: Situation) -> None:
        run, scene, moment = self.run, self.run.declaration, self.run.moment
        outcome = scene.outcome(situation, moment)
        going = outcome == ONGOING
        progress = tr("Round {round}", round=moment.round) if moment.round else tr("Ready")
        self.status.setText(progress if going else say(outcome_label(outcome)))
        set_look(self.status, "tone", "" if going else outcome_tone(outcome))
        self.help.setText(rule_text(scene, situation.rules))
        self.picture.show_run(run, situation)
        meaning = say(scene.meanings.get(outcome, ""))
        show_text(
            self.meaning,
            tr("The latest rounds are secret, and secrets are masked.") if self._is_behind else meaning,
        )
        for part in (self.rescues, self.corrections):
            part.setEnabled(not self._is_behind)
        swimmers = awaiting_rescue(situation, moment) if outcome in (ONGOING, "drowning") else []
        self.rescues.set_widgets(
            button(
                tr("A comrade rescues {name}", name=shorten(situation.sheets[each].name, 24)),
                partial(self._rescue, each),
                icon_name="hand",
            )
            for each in swimmers
        )
        self.offers.show_offers(scene.offers(situation, moment))
        self.outlook.setVisible(going)
        if going:
            self.outlook.follow(scene, situation, moment)
        self.corrections.setVisible(self.correct_button.isChecked())
        if self.correct_button.isChecked():
            self.corrections.show_moment(scene.counters(situation), moment)
        self.dice_bar.set_ready(going and not self._is_behind)
        self.back_button.setEnabled(len(run.steps) > 1 and not self._is_behind)
        self._load_rolls()
        self.audience.show_entries(self._rolls_of(run.steps[-1]))
        self.history.show_run(run, situation, self._shown_rolls, self._workspace.secrecy)

    def _load_rolls(self) -> None:
        if wanted := [key for step in self.run.steps for key in step.rolls if key not in self._rolls]:
            self._rolls |= dict.fromkeys(wanted) | self._workspace.journal.find(wanted)

    def _rolls_of(self, step: Step) -> list[Roll]:
        return [roll for key in step.rolls if (roll := self._rolls.get(key))]

    def _shown_rolls(self, step: Step) -> list[Roll | None]:
        return [self._workspace.secrecy.shown_entry(roll) for roll in self._rolls_of(step)]

    def _play(self, faces: Faces) -> None:
        self._scenes.play_round(self.run.id, faces)
        announce(self, f"{self.status.text()}. {self.picture.accessibleDescription()}")

    def _correct(self, moment: Moment) -> None:
        self._scenes.correct(self.run.id, moment)

    def _rescue(self, member: int) -> None:
        self._correct(with_rescue(self.run.moment, member))
        self.dice_bar.button.setFocus()

    def _take_offer(self, offer: Offer) -> None:
        self.offer_chosen.emit(offer, self.run.members[offer.member])

    def _end(self) -> None:
        question = tr("End this scene before its outcome? Its rolls stay in the journal.")
        unfinished = self.dice_bar.button.isEnabled() and len(self.run.steps) > 1
        # The scene may go while the question is open, and this panel with it: so the main window asks.
        scenes, key = self._scenes, self.run.id
        if not unfinished or ask(self.parentWidget(), question, [tr("End the scene")]) is not None:
            scenes.end(key)

    def _fill_copy_menu(self, menu: QMenu) -> None:
        run = self.run
        rolls = [roll for step in run.steps for roll in self._rolls_of(step)]
        # Where the scene stands would give away how its secret rounds went.
        state = counters_text(run.declaration, self._scenes.situation(run), run.moment)
        closing = "" if any(step.secret for step in run.steps) else f"{self.status.text()} · {state}"
        posting, heading = self._workspace.posting, say(run.declaration.title)
        add_copy_commands(menu, posting, lambda: posting.copy_entries(rolls, heading, closing))
