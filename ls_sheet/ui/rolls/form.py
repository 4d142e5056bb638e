"""A form built from a declaration's inputs."""

from collections.abc import Container, Iterable
from contextlib import suppress

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.messages import UserError
from ls_sheet.rules.games import plays
from ls_sheet.rules.rolling.inputs import (
    AnyInput,
    Choice,
    Given,
    Situation,
)
from ls_sheet.ui.rolls.controls import ManyControl, Notify, NumberControl, PickControl, control_for
from ls_sheet.ui.rolls.problems import captioned_problem
from ls_sheet.ui.widgets.basics import clear_layout, column, icon_button
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.wording.language import say, tr


class InputForm(QWidget):
    """A control for each input. Call `follow` before `fill` or `given`, and again whenever the sheets change."""

    changed = Signal()

    def __init__(self, inputs: Iterable[AnyInput]) -> None:
        super().__init__()
        self._has_company = self._masked = False
        self._situation: Situation | None = None
        self.more = icon_button("ellipsis", tr("More options"), self._show_relevant)
        self.more.setCheckable(True)
        # What stands after the inputs, on their last line.
        self.switches: list[QWidget] = []
        self._wide, self._flow = column(), Flow(gap=8)
        self.lines = column(self._wide, self._flow, gap=4)
        self.setLayout(self.lines)
        self.set_inputs(inputs)

    def set_inputs(self, inputs: Iterable[AnyInput]) -> None:
        self._inputs = {each.key: each for each in inputs}
        self._offered: object = None
        self._idle: list[AnyInput] = []
        self.controls = {key: control_for(each, self._notifier(each)) for key, each in self._inputs.items()}
        clear_layout(self._wide)
        for control in self.controls.values():
            if isinstance(control, ManyControl):
                self._wide.addWidget(control.holder)
        narrow = [each.holder for each in self.controls.values() if not isinstance(each, ManyControl)]
        self._flow.set_widgets([*narrow, self.more, *self.switches])
        self._show_relevant()

    def follow(self, situation: Situation, facing: Situation | None = None) -> None:
        """For a group, `facing` is one of them and their opponent, whom the "against" inputs describe."""
        facing = facing or situation
        # Wounds and fatigue change at every turn, and no list of choices depends on them.
        offered = [
            (
                s.characteristics,
                s.skills,
                s.action_skills,
                s.armour,
                s.states,
                s.items,
                s.game,
                s.defence,
                s.saved_rolls,
            )
            for s in (*situation.sheets, *facing.sheets)
        ]
        self._situation = situation
        if offered != self._offered:
            self._offered = offered
            self._has_company = len(facing.sheets) > 1
            for key, control in self.controls.items():
                control.follow(facing if key.startswith("against") else situation)
            self._show_relevant()
        self._suggest()

    def given(self) -> Given:
        values = (
            (key, self.controls[key].value()) for key, each in self._inputs.items() if self._applies(each)
        )
        return {key: value for key, value in values if value is not None}

    def fill(self, given: Given, *, afresh: bool = False) -> None:
        """Set some inputs, without emitting `changed`. `afresh` first puts every other input back to its start."""
        for key, control in self.controls.items():
            if key in given or afresh:
                control.set(given.get(key))
        for key in given.keys() & self._inputs.keys():
            self._clear_replaced(self._inputs[key])
        self._suggest(given.keys())

    def reset_one_offs(self) -> bool:
        """Reset the inputs that count for one roll, such as the modifier. Says whether any changed."""
        given = self.given()
        for key, control in self.controls.items():
            if self._inputs[key].placement.one_off:
                before = control.value()
                control.set(None)
                if control.value() != before and isinstance(control, NumberControl):
                    control.stepper.flash()
        return self.given() != given

    def mask_secrets(self, masked: bool) -> None:
        if masked != self._masked:
            self._masked = masked
            self._show_relevant()

    def problem(self, error: UserError) -> str:
        return captioned_problem(error, {key: say(each.label) for key, each in self._inputs.items()})

    def _notifier(self, wanted: AnyInput) -> Notify:
        def notify() -> None:
            self._clear_replaced(wanted)
            self._suggest()
            self.changed.emit()

        return notify

    def _suggest(self, kept: Container[str] = ()) -> None:
        """Let the inputs that depend on others follow them, as a bonus follows its action skill."""
        for key, wanted in self._inputs.items():
            control = self.controls[key]
            if (
                isinstance(wanted, Choice)
                and wanted.usual
                and self._situation
                and isinstance(control, PickControl)
            ):
                with suppress(UserError):
                    control.suggest(
                        wanted.usual(replace(self._situation, given=self.given())), keep=key in kept
                    )
        if (idle := list(filter(self._is_idle, self._inputs.values()))) != self._idle:
            self._idle = idle
            self._show_relevant()

    def _is_idle(self, wanted: AnyInput) -> bool:
        """Whether the other choices leave this input nothing to do, so that it is hidden."""
        return False

    def _clear_replaced(self, wanted: AnyInput) -> None:
        if wanted.placement.replaces and self.controls[wanted.key].value() is not None:
            self.controls[wanted.placement.replaces].set("")

    def _applies(self, wanted: AnyInput) -> bool:
        game = self._situation.sheet.game if self._situation and self._situation.sheets else "both"
        if wanted.placement.commands_only or not plays(game, wanted.placement.game):
            return False
        return wanted.placement.company in ("any", "others" if self._has_company else "alone")

    def _show_relevant(self) -> None:
        for key, each in self._inputs.items():
            hidden = (each.placement.advanced and not self.more.isChecked()) or (
                each.placement.secret and self._masked
            )
            self.controls[key].holder.setVisible(
                self._applies(each) and self.controls[key].is_useful and not hidden and each not in self._idle
            )
        self.more.setVisible(
            any(each.placement.advanced and self._applies(each) for each in self._inputs.values())
        )
        self._flow.arrange()
