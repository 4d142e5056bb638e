"""Any action for the whole selection: each alone, all against one roll, or pooling their strength."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.rolling.roller import Faces, Request
from ls_sheet.dice.sources import FaceNeeded
from ls_sheet.messages import UserError, msg
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.actions.moral import ALLIES, ENEMIES
from ls_sheet.rules.campaign import groups
from ls_sheet.rules.games import plays
from ls_sheet.rules.journal.rolls import cautions
from ls_sheet.rules.rolling.declaration import MAX_SHEETS, Action
from ls_sheet.rules.rolling.inputs import Given, Situation
from ls_sheet.rules.sheet.character import Character
from ls_sheet.text import shorten
from ls_sheet.ui.charts.odds_bar import OddsBar
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.form import InputForm
from ls_sheet.ui.rolls.preview import Preview
from ls_sheet.ui.rolls.problems import form_problem
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    check_box,
    clear_layout,
    column,
    label,
    literal,
    menu_button,
    row,
    scrolled,
    show_text,
)
from ls_sheet.ui.widgets.choices import ComboBox, MultiPicker
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS
from ls_sheet.wording.campaign import group_chances, names_list
from ls_sheet.wording.language import labelled, say, tr, trn


class GroupPanel(QFrame):
    # The rolls that were made, and whether they are one roll facing the whole group.
    rolled = Signal(object, bool)

    def __init__(self, workspace: CampaignWorkspace, selection: Callable[[], Sequence[str]]) -> None:
        super().__init__()
        self._workspace, self._selection = workspace, selection
        self._links: list[str] = []
        self._plan = groups.GroupPlan([], [])
        self._form_for: tuple[str, bool] | None = None
        self.action_box = ComboBox(tr("Action"), 14)
        self._list_actions()
        self.who = label(role="muted", wrap=True)
        self.presets = menu_button(tr("Usual pairs"), self._fill_presets, "flat")
        self.opponent = MultiPicker(
            tr("Against"), tr("Who faces the group?"), workspace.characters.choices, 1
        )
        self.pooled = check_box(tr("Pool their strength"), ticked=True)
        self.by_sides = check_box(tr("Count by the encounter's sides"), ticked=True)
        self.secret_target = check_box(tr("Secret target"), ticked=True)
        self.form = InputForm(())
        self._form_holder = column(self.form)
        self.preview, self.bar = Preview(), OddsBar()
        self.chances, self.note = label(role="strong", wrap=True), label(role="muted", wrap=True)
        self.dice_bar = DiceBar(workspace, tr("Roll"), self._perform)
        self._switches = Flow([self.secret_target, self.pooled, self.by_sides], gap=10)
        parts = (self.opponent, self._form_holder, self.chances, self.bar, self.preview, self.note, STRETCH)
        top = row(self.action_box, self.who, self.presets, grow=self.who)
        middle = scrolled(column(*parts, gap=GAP))
        self.setProperty("role", "card")
        self.setLayout(column(top, middle, self._switches, self.dice_bar, grow=middle, gap=4, margin=GAP))
        self.action_box.currentIndexChanged.connect(self.inputs_changed)
        self.opponent.changed.connect(self.inputs_changed)
        for box in (self.pooled, self.by_sides, self.secret_target):
            box.toggled.connect(self.inputs_changed)
        for signal in (
            workspace.house_rules.changed,
            workspace.secrecy.mask_changed,
            workspace.fight.changed,
        ):
            signal.connect(self._refresh)
        workspace.roster.moved.connect(self._follow_moves)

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

    def _list_actions(self) -> None:
        game = self._workspace.campaign.game or "both"
        self.action_box.set_choices(
            [(key, say(action.title)) for key, action in ACTIONS.items() if plays(game, action.game)]
        )

    def _opponent_link(self) -> str | None:
        chosen = self.opponent.keys() if groups.has_opponent(self.action) else ()
        return next((link for link in chosen if self._workspace.characters.sheet(link)), None)

    def _follow_moves(self, moves: Mapping[str, str]) -> None:
        self.opponent.set_chosen([(moves.get(link, link), name) for link, name in self.opponent.chosen()])

    def _refresh(self) -> None:
        if self.isVisible():
            self._update()

    def _update(self) -> None:
        self._list_actions()
        other = self._opponent_link()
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
        if groups.has_opponent(action):
            self.opponent.set_chosen([(other, opponent.name)] if other and opponent else [])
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
        if self._form_for != (action.id, opponent is not None):
            self._form_for = (action.id, opponent is not None)
            clear_layout(self._form_holder)
            self.form = InputForm(groups.group_inputs(action, with_opponent=opponent is not None))
            self.form.changed.connect(self.inputs_changed)
            self._form_holder.addWidget(self.form)
        if members:
            sheets = (opponent, *members) if opponent else tuple(members)
            self.form.follow(Situation(sheets, self._workspace.rules))
        self.form.setVisible(bool(members))
        self.form.mask_secrets(self._masks_fields())
        self.who.setText(trn("{count} character", "{count} characters", len(members)) if members else "")
        self.presets.setVisible(bool(action.presets and members))
        self.opponent.setVisible(groups.has_opponent(action))
        self.pooled.setVisible(groups.can_pool(action))
        self.secret_target.setVisible(bool(action.secret_keys))
        self.by_sides.setVisible(groups.counts_heads(action) and self._workspace.fight.encounter is not None)
        self._switches.arrange()
        if groups.counts_heads(action):
            counted = all(self._counts(link) for link in self._links)
            for key in (ENEMIES.key, ALLIES.key):
                self.form.controls[key].holder.setVisible(not counted)

    def _counts(self, link: str) -> Given:
        wanted = groups.counts_heads(self.action) and self.by_sides.isChecked()
        return (wanted and self._workspace.fight.head_counts(link)) or {}

    def _hides_target(self) -> bool:
        return self.secret_target.isChecked() and self.action.holds_secret(self.form.given())

    def _masks_fields(self) -> bool:
        """Even empty ones, which would otherwise vanish after the first digit and keep that as the target."""
        has_secret = bool(self.action.secret_keys)
        return self._workspace.secrecy.masked and has_secret and self.secret_target.isChecked()

    def _masks_target(self) -> bool:
        return self._workspace.secrecy.masked and self._hides_target()

    def _show_only_note(self, text: str) -> None:
        for part in (self.chances, self.bar, self.preview):
            part.hide()
        show_text(self.note, text)

    def _show_plan(self, sheets: Sequence[Character]) -> None:
        entries, left_out = self._plan.entries, self._plan.left_out
        notes = [form_problem(left_out[0][1], self.form)] if left_out and not entries else []
        if left_out and entries:
            names = names_list([name for name, _ in left_out])
            notes.append(tr("Left out, since it is not on their sheet: {names}.", names=names))
        warnings = [
            labelled(shorten(sheets[entry.cast[0]].name), caution.text)
            for entry in entries
            for caution in cautions(sheets[entry.cast[0]], entry.plan)
        ]
        notes += warnings[:3] + ["…"] * (len(warnings) > 3)
        if counts := {
            (each.given[ENEMIES.key], each.given[ALLIES.key]) for each in entries if ENEMIES.key in each.given
        }:
            notes += [
                tr("Enemies: {enemies}; allies: {allies}", enemies=pair[0], allies=pair[1]) for pair in counts
            ]
        if self._masks_target():
            notes.append(tr("The target is secret, and so are the odds."))
        elif self._masks_fields():
            notes.append(tr("Secrets are masked. F9 shows the target."))
        self._show_only_note("\n".join(notes))
        if entries and not self._masks_target():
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
        entries, hidden = self._plan.entries, self._hides_target()
        requests = [
            Request(self.action, tuple(documents[member] for member in entry.cast), entry.given, hidden)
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

    def _fill_presets(self, menu: QMenu) -> None:
        for name, given in self.action.presets.items():
            menu.addAction(literal(name), partial(self._take_preset, given))

    def _take_preset(self, given: Given) -> None:
        self.form.fill(given if self._opponent_link() else groups.resisting(given))
        self.inputs_changed()
