"""Any action for the whole selection: each alone, all against one roll, or pooling their strength."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Faces, Request
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.lights_and_shadows import OPPOSED
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.campaign import groups
from ls_sheet.rules.journal.rolls import cautions
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Action
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import shorten
from ls_sheet.ui.charts.odds_bar import OddsBar
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.preview import Preview
from ls_sheet.ui.rolls.request_form import RequestForm, action_choices
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    check_box,
    column,
    label,
    row,
    scrolled,
    show_text,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.wording.campaign import group_chances, names_list
from ls_sheet.wording.language import first_few, labelled, say, tr, trn


class GroupPanel(QFrame):
    # The rolls that were made, and whether they are one roll facing the whole group.
    rolled = Signal(object, bool)

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._links: list[str] = []
        self._plan = groups.GroupPlan([], [])
        self._form_for: tuple[str, bool] | None = None
        self._kept: Given = {}
        self.action_box = ComboBox(tr("Action"), 14)
        self.action_box.set_choices(action_choices(workspace.campaign.game))
        self.who = label(role="muted", wrap=True)
        self.pooled = check_box(tr("Pool their strength"), ticked=True)
        self.by_sides = check_box(tr("Count by the encounter's sides"), ticked=True)
        self.form = RequestForm(workspace)
        self.preview, self.bar = Preview(), OddsBar()
        self.chances, self.note = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.dice_bar = DiceBar(workspace, tr("Roll"), self._perform)
        self.in_secret = check_box(tr("In secret"), tr("Players see nothing of these rolls."))
        self.dice_bar.line.addWidget(self.in_secret)
        self._switches = Flow([self.pooled, self.by_sides], gap=10)
        parts = (self.form, self.chances, self.bar, self.preview, self.note, STRETCH)
        top = row(self.action_box, self.who, grow=self.who)
        middle = scrolled(column(*parts, gap=GAP))
        self.setProperty("role", "card")
        self.setLayout(column(top, middle, self._switches, self.dice_bar, grow=middle, gap=4, margin=GAP))
        self.action_box.currentIndexChanged.connect(self.inputs_changed)
        self.form.changed.connect(self.inputs_changed)
        for box in (self.pooled, self.by_sides):
            box.toggled.connect(self.inputs_changed)
        for signal in (
            workspace.house_rules.changed,
            workspace.secrecy.rolling_changed,
            workspace.fight.changed,
        ):
            signal.connect(self._refresh)
        workspace.roster.moved.connect(self.form.company.follow_moves)

    @property
    def action(self) -> Action:
        return ACTIONS[self.action_box.key()]

    def inputs_changed(self) -> None:
        self.dice_bar.cancel()
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.dice_bar.start()
        else:
            super().keyPressEvent(event)

    def _opponent_link(self) -> str | None:
        return next(map(self._workspace.characters.link, self.form.company.others), None)

    def _refresh(self) -> None:
        if not self.isVisible() or self._workspace.undo_stack.gesture.puts_off(self._refresh):
            return
        self.action_box.set_choices(action_choices(self._workspace.campaign.game))
        action, company = self.action, self.form.company
        company.set_role(say(action.cast.others or action.title), groups.has_opponent(action))
        company.follow(None)
        other = self._opponent_link()
        if self._form_for != (action.id, bool(other)):
            # Choosing the opponent keeps the group's weapon. In an opposition, it changes whose skill is whose.
            is_same = self._form_for and self._form_for[0] == action.id and action is not OPPOSED
            self._kept = self.form.given() if is_same else {}
            self._form_for = (action.id, bool(other))
            inputs = groups.group_inputs(action, with_opponent=bool(other))
            self.form.set_action(action, inputs, groups.has_opponent(action))
        selection = [link for link in self._selection() if link != other]
        most = MAX_SHEETS - bool(other)
        self._plan = groups.GroupPlan([], [])
        if len(selection) > most:
            self._plan_for([], other)
            self._show_only_note(tr("A group roll takes at most {limit} characters.", limit=most))
        elif self._workspace.characters.prepare(selection):
            self._plan_for(selection, other)
        else:
            self._show_only_note(tr("Reading the campaign"))
        self.dice_bar.button.setEnabled(bool(self._plan.entries))

    def _shown_sheet(self, link: str) -> Character | None:
        sheet = self._workspace.characters.sheet(link)
        return sheet and self._workspace.secrecy.shown_sheet(sheet)

    def _plan_for(self, selection: Sequence[str], other: str | None) -> None:
        action, read = self.action, self._shown_sheet
        members = {link: sheet for link in selection if (sheet := read(link))}
        opponent = read(other) if other else None
        self._links = [*members, *([other] if other else [])]
        self._show_controls(list(members.values()), opponent)
        given = self.form.given()
        if not members:
            self._show_only_note(tr("Select who rolls: Ctrl or Shift picks several."))
        elif groups.lacks_opposition(action, opponent, given):
            self._show_only_note(
                tr("Choose who faces the group, or type the margin that a player announced.")
            )
        else:
            cast = [(sheet, {**given, **self._counts(link)}) for link, sheet in members.items()]
            pooled = groups.can_pool(action) and self.pooled.isChecked()
            self._plan = groups.plan_group(action, cast, self._workspace.rules, opponent, pooled=pooled)
            self._show_plan([*members.values(), *([opponent] if opponent else [])])

    def _show_controls(self, members: Sequence[Character], opponent: Character | None) -> None:
        action = self.action
        if members:
            sheets = (opponent, *members) if opponent else tuple(members)
            self.form.follow(Situation(sheets, self._workspace.rules))
            kept, self._kept = self._kept, {}
            self.form.fill(kept)
        self.form.setVisible(bool(members))
        self.who.setText(trn("{count} character", "{count} characters", len(members)) if members else "")
        self.in_secret.setVisible(not self._workspace.secrecy.rolls_are_secret)
        self.pooled.setVisible(groups.can_pool(action))
        self.by_sides.setVisible(groups.counts_heads(action) and self._workspace.fight.encounter is not None)
        self._switches.arrange()
        if groups.counts_heads(action):
            counted = all(self._counts(link) for link in self._links)
            for key in (ENEMIES.key, ALLIES.key):
                self.form.controls[key].holder.setVisible(not counted)

    def _counts(self, link: str) -> Given:
        wanted = groups.counts_heads(self.action) and self.by_sides.isChecked()
        return (wanted and self._workspace.fight.head_counts(link)) or {}

    def _show_only_note(self, text: str) -> None:
        for part in (self.chances, self.bar, self.preview):
            part.hide()
        show_text(self.note, text)

    def _show_plan(self, sheets: Sequence[Character]) -> None:
        entries, left_out = self._plan.entries, self._plan.left_out
        notes = [self.form.problem(left_out[0][1])] if left_out and not entries else []
        if left_out and entries:
            names = names_list([name for name, _ in left_out])
            notes.append(tr("Left out, since it is not on their sheet: {names}.", names=names))
        warnings = [
            labelled(shorten(sheets[entry.cast[0]].name), caution.text)
            for entry in entries
            for caution in cautions(sheets[entry.cast[0]], entry.plan)
        ]
        notes += first_few(warnings, 3)
        if counts := {
            (each.given[ENEMIES.key], each.given[ALLIES.key]) for each in entries if ENEMIES.key in each.given
        }:
            notes += [
                tr("Enemies: {enemies}; allies: {allies}", enemies=pair[0], allies=pair[1]) for pair in counts
            ]
        if self.form.masks_target:
            notes.append(tr("The target is secret, and so are the odds."))
        elif self.form.masks_fields:
            notes.append(tr("Secrets are masked. F9 shows the target."))
        self._show_only_note("\n".join(notes))
        if entries and not self.form.masks_target:
            self._show_odds()

    def _show_odds(self) -> None:
        plans = [entry.plan for entry in self._plan.entries]
        facing = groups.is_one_against_many(self.action, self._opponent_link())
        # Free dice are the same for everyone, and may be slow to sum.
        if (len(plans) == 1 and not facing) or self.action.id == "dice":
            self.preview.show_plan(plans[0], ())
            self.preview.show()
            return
        odds = groups.group_odds(plans)
        if "rolled" not in odds.average:
            self.bar.show_odds(odds.average)
            self.bar.show()
            show_text(self.chances, "" if plans[0].tiers else group_chances(odds, plans[0], facing=facing))

    def _perform(self, faces: Faces) -> None:
        documents = self._workspace.characters.get_all(self._links)
        if len(documents) != len(self._links):
            raise UserError(msg("A file of this group can no longer be read."))
        entries, hidden = self._plan.entries, self.form.hides_target
        secret = self.in_secret.isChecked()
        requests = [
            Request(
                self.action,
                tuple(documents[member] for member in entry.cast),
                entry.given,
                hidden,
                secret=secret,
            )
            for entry in entries
        ]
        try:
            made = self._workspace.roller.roll(requests, faces)
        except FaceNeeded as needed:
            needed.who = needed.who or tr("Opponent")
            raise
        if self.form.reset_one_offs():
            self.inputs_changed()
        self.rolled.emit(made, groups.is_one_against_many(self.action, self._opponent_link()))
