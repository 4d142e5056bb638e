"""The MJ's locks: their secret difficulty, and the verdict on a roll that is announced or made here."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from ls_sheet.app.campaign.workspace import CampaignWorkspace
from ls_sheet.app.documents.document import SheetDocument
from ls_sheet.app.rolling.roller import Faces, Request
from ls_sheet.dice.sources import TypedFaces
from ls_sheet.messages import UserError
from ls_sheet.rules.actions import ACTIONS
from ls_sheet.rules.campaign.campaign import with_lock, without_item
from ls_sheet.rules.campaign.locks import LOCK_SKILL, Lock, announced_plan, margin_plan
from ls_sheet.rules.journal.rolls import Roll, cautions, record_roll
from ls_sheet.rules.rolling.inputs import Given
from ls_sheet.rules.sheet.character import new_id
from ls_sheet.text import shorten, tidy_name
from ls_sheet.ui.rolls.dice_bar import DiceBar
from ls_sheet.ui.rolls.preview import Preview
from ls_sheet.ui.rolls.problems import captioned_problem
from ls_sheet.ui.rolls.result import ResultView
from ls_sheet.ui.widgets.basics import (
    GAP,
    STRETCH,
    announce,
    button,
    captioned,
    check_box,
    column,
    frame,
    icon_button,
    label,
    row,
    scrolled,
)
from ls_sheet.ui.widgets.choices import ComboBox
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.form_dialog import ask_name
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import ENTER_KEYS, TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import say, tr
from ls_sheet.wording.rolls import headline


class LocksPanel(QFrame):
    # A lock that the current character is to try.
    roll_wanted = Signal(object)

    def __init__(self, workspace: CampaignWorkspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._roll: Roll | None = None
        self._document: SheetDocument | None = None
        self.picker = ComboBox(tr("Lock"), 8)
        self.picker.currentIndexChanged.connect(self._choose)
        self.new_button = button(tr("New lock…"), self.new_lock, icon_name="plus")
        rename = icon_button("pencil", tr("Rename the lock"), self._rename)
        delete = icon_button("trash-2", tr("Delete the lock"), self._delete)
        self.hint = label(
            tr(
                "Give each door, chest or terminal a secret target, then test the totals that players announce."
            ),
            "muted",
            wrap=True,
        )
        self.masked_note = label(tr("Secrets are masked. F9 shows the target."), "muted", wrap=True)
        self.result = ResultView(workspace)
        self.preview, self.dice_bar = Preview(), DiceBar(workspace, tr("Roll"), self._perform)
        parts = (self._make_settings(), self.masked_note, self._make_test(), self.dice_bar, self.preview)
        self._details = frame(column(*parts, gap=GAP))
        self._with_lock = (self.picker, rename, delete, self._details)
        top = row(self.picker, rename, delete, self.new_button, grow=self.picker, gap=2)
        top.setAlignment(self.new_button, Qt.AlignmentFlag.AlignLeft)
        self.setProperty("role", "card")
        self.setLayout(
            column(top, scrolled(column(self.hint, self._details, self.result, STRETCH)), margin=GAP)
        )
        workspace.campaign_changed.connect(self._refresh)
        workspace.secrecy.mask_changed.connect(self._refresh)
        self._refresh()

    @property
    def lock(self) -> Lock | None:
        return next((each for each in self._workspace.campaign.locks if each.id == self.picker.key()), None)

    @property
    def _skill(self) -> str:
        return self.lock.tested_skill(self._workspace.campaign.rulebook) if self.lock else ""

    def set_document(self, document: SheetDocument | None) -> None:
        """Who tries an L&S lock here."""
        if self._document:
            self._document.changed.disconnect(self._show_odds)
        if document:
            document.changed.connect(self._show_odds)
        self._document = document
        self._show_odds()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_odds()

    def new_lock(self) -> None:
        if name := ask_name(self, tr("New lock"), tr("Name")):
            lock = Lock(new_id(), name)
            self._workspace.campaign_document.edit(tr("New lock"), partial(with_lock, lock=lock))
            self.picker.set_key(lock.id)
            self._choose()
            secret = self.modifier if self._skill else self.target
            secret.setFocus()
            secret.selectAll()

    def test(self) -> None:
        lock, total, workspace = self.lock, self.total.number(), self._workspace
        if lock and total is not None:
            plan = announced_plan(lock, total, workspace.rules, natural_20=self.natural.isChecked())
            action, plan = ("test", margin_plan(lock, total)) if self._skill else (lock.action, plan)
            source = TypedFaces(())
            roll = record_roll(action, "", plan, plan.check.resolve(source))
            (self._roll,) = workspace.roller.record([replace(roll, secret_target=True)], source)
            self.total.set_number(None)
            self.natural.setChecked(False)
            self._refresh()
            announce(self, headline(self._roll))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.test()
        else:
            super().keyPressEvent(event)

    def _make_settings(self) -> Flow:
        self.kind = ComboBox(tr("Opened by"), 10)
        self.kind.activated.connect(self._set_kind)
        self.skill = TextField(tr("Skill"), LOCK_SKILL)
        keep_size(self.skill.setFixedWidth, 10)
        self.skill.editingFinished.connect(self._set_skill)
        self.modifier = NumberField(tr("Secret modifier"), sign=True)
        self.modifier.valueChanged.connect(lambda value: self._edit(tr("Secret modifier"), modifier=value))
        self.target = NumberField(tr("Secret target"))
        self.target.valueChanged.connect(lambda value: self._edit(tr("Secret target"), target=value))
        self.inviolable = check_box(tr("Inviolable"))
        keep_size(self.inviolable.setMinimumHeight, 1.7)
        self.inviolable.clicked.connect(lambda ticked: self._edit(tr("Inviolable"), inviolable=ticked))
        self._secrets = (captioned(tr("Secret target"), Stepper(self.target)), self.inviolable)
        self._kind_holder = captioned(tr("Opened by"), self.kind)
        self._skill_holder = captioned(tr("Skill"), self.skill)
        self._modifier_holder = captioned(tr("Secret modifier"), Stepper(self.modifier))
        parts = (self._kind_holder, self._skill_holder, self._modifier_holder, *self._secrets)
        self._settings = Flow(parts, gap=8)
        return self._settings

    def _make_test(self) -> Flow:
        self.total = NumberField(tr("Announced total"), optional=True)
        self.natural = check_box(tr("Natural 20"))
        keep_size(self.natural.setMinimumHeight, 1.7)
        self.test_button = button(tr("Judge"), self.test, "primary")
        self.test_button.setEnabled(False)
        self.total.valueChanged.connect(lambda: self.test_button.setEnabled(self.total.number() is not None))
        here = button(tr("Roll here"), lambda: self.roll_wanted.emit(self.lock), icon_name="dices")
        here.setToolTip(tr("The current character tries this lock."))
        self._total_caption = label(role="caption")
        self._for_targets = (self.natural, here)
        total = frame(column(self._total_caption, Stepper(self.total), gap=1))
        self._test = Flow([total, self.natural, self.test_button, here], gap=8)
        return self._test

    def _set_kind(self) -> None:
        kind = self.kind.key()
        changes = {"skill": self._skill or LOCK_SKILL} if kind == "test" else {"skill": "", "action": kind}
        self._edit(tr("Opened by"), **changes)

    def _set_skill(self) -> None:
        if self._skill and (name := tidy_name(self.skill.text()) or LOCK_SKILL) != self._skill:
            self._edit(tr("Skill"), skill=name)

    def _request(self) -> Request:
        assert self.lock and self._document
        given: Given = {"skill": self._skill, "modifier": self.lock.modifier}
        return Request(ACTIONS["test"], (self._document,), given, secret_target=True)

    def _show_odds(self) -> None:
        self.dice_bar.cancel()
        if not (self.isVisible() and self._skill):
            return
        plan, secrecy = None, self._workspace.secrecy
        if not self._document:
            self.preview.show_note(tr("Open or choose a character to roll this."))
        else:
            try:
                plan = self._workspace.roller.plan(self._request())
            except UserError as error:
                self.preview.show_note(captioned_problem(error, {"skill": tr("Skill")}))
        if plan and secrecy.masked:
            self.preview.show_note(tr("The target is secret, and so are the odds."))
        elif plan and self._document:
            self.preview.show_plan(plan, cautions(self._document.value, plan))
        self.dice_bar.set_ready(plan is not None)

    def _perform(self, faces: Faces) -> None:
        (made,) = self._workspace.roller.roll([self._request()], faces)
        self._roll = made.roll
        self._refresh()

    def _choose(self) -> None:
        self._roll = None
        self._refresh()

    def _edit(self, title: str, **changes: Any) -> None:
        if lock := self.lock:
            change = partial(with_lock, lock=replace(lock, **changes))
            self._workspace.campaign_document.edit(title, change, f"{lock.id} {title}")

    def _rename(self) -> None:
        if self.lock and (name := ask_name(self, tr("Rename the lock"), tr("Name"), self.lock.name)):
            self._edit(tr("Rename the lock"), name=name)

    def _delete(self) -> None:
        self._workspace.campaign_document.edit(
            tr("Delete the lock"), partial(without_item, id=self.picker.key())
        )
        self._choose()

    def _refresh(self) -> None:
        masked = self._workspace.secrecy.masked
        self.picker.set_choices([(each.id, shorten(each.name)) for each in self._workspace.campaign.locks])
        lock = self.lock
        self.hint.setVisible(lock is None)
        part: QWidget
        for part in self._with_lock:
            part.setVisible(lock is not None)
        skill, rulebook = self._skill, self._workspace.campaign.rulebook
        for part in self._secrets:
            part.setVisible(not (masked or skill))
        for part in self._for_targets:
            part.setVisible(not skill)
        for part in (self._skill_holder, self.dice_bar, self.preview):
            part.setVisible(bool(skill))
        self._modifier_holder.setVisible(bool(skill) and not masked)
        self._kind_holder.setVisible(rulebook.has_bonuses)
        kinds = ("lockpick", "hack", *["test"] * rulebook.has_skills)
        self.kind.set_choices([(key, say(ACTIONS[key].title)) for key in kinds])
        self.total.setAccessibleName(tr("Announced margin") if skill else tr("Announced total"))
        self._total_caption.setText(self.total.accessibleName())
        self._test.arrange()
        self._show_odds()
        self.masked_note.setVisible(masked)
        self._settings.arrange()
        if lock:
            self.kind.set_key("test" if skill else lock.action)
            self.skill.setText(skill)
            self.modifier.show_number(lock.modifier)
            self.target.show_number(lock.target)
            self.inviolable.setChecked(lock.inviolable)
        roll = self._roll and self._workspace.secrecy.shown_entry(self._roll)
        if roll:
            self.result.show_roll(roll)
        self.result.setVisible(bool(roll))
