"""A form built from a declaration's inputs. Each kind of input has one kind of control."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from ls_sheet.dice.notation import MAX_LENGTH
from ls_sheet.rules.inputs import (
    AnyInput,
    Bounded,
    Cascades,
    DiceText,
    Given,
    Number,
    Numbers,
    OptionalNumber,
    Pick,
    Raw,
    Situation,
    Switch,
)
from ls_sheet.text import fold, whole_number
from ls_sheet.ui.widgets.basics import captioned, check_box, column, icon_button
from ls_sheet.ui.widgets.fields import Choices, ComboBox, MultiPicker, NumberField, Stepper, TextField
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.theme import em
from ls_sheet.wording.language import say, tr

Notify = Callable[[], None]


class Control:
    """One input on screen. `widget` takes the user's input, and `holder` adds its caption."""

    widget: QWidget
    holder: QWidget

    def value(self) -> Raw | None:
        raise NotImplementedError

    def set(self, raw: Raw | None) -> None:
        """`None` means the control's starting value."""
        raise NotImplementedError

    def follow(self, situation: Situation) -> None:
        """Take what the sheets now offer."""


class _NumberControl(Control):
    def __init__(self, wanted: Bounded[int] | Bounded[int | None], notify: Notify) -> None:
        default = wanted.default if isinstance(wanted, Number) else None
        self._start = default if wanted.suggested is None else wanted.suggested
        name, optional = say(wanted.label), isinstance(wanted, OptionalNumber)
        self.widget = self.field = NumberField(
            name, wanted.low, wanted.high, sign=default == 0 and wanted.low < 0, optional=optional
        )
        self.stepper = Stepper(self.field)
        self.stepper.setFixedWidth(em(5.8))
        self.holder = captioned(name, self.stepper)
        self.set(None)
        self.field.valueChanged.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.field.number()

    def set(self, raw: Raw | None) -> None:
        self.field.show_number(self._start if raw is None else whole_number(str(raw)))


class _TextControl(Control):
    def __init__(self, wanted: AnyInput, notify: Notify) -> None:
        self._start = wanted.suggested if isinstance(wanted, DiceText) else ""
        self._required = isinstance(wanted, DiceText)
        example = wanted.example if isinstance(wanted, Numbers) else ""
        self.widget = self.field = TextField(say(wanted.label), example, MAX_LENGTH)
        self.field.setFixedWidth(em(11 if self._required else 8))
        self.holder = captioned(say(wanted.label), self.field)
        self.set(None)
        self.field.textEdited.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.field.text() if self._required or self.field.text().strip() else None

    def set(self, raw: Raw | None) -> None:
        self.field.setText(self._start if raw is None else str(raw))
        self.field.setCursorPosition(0)


class _SwitchControl(Control):
    def __init__(self, wanted: Switch, notify: Notify) -> None:
        self._wanted, self._on_sheet = wanted, False
        self.widget = self.holder = self.box = check_box(say(wanted.label))
        self.box.setMinimumHeight(em(1.7))
        self.box.clicked.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.box.isChecked()

    def set(self, raw: Raw | None) -> None:
        self.box.setChecked(self._on_sheet if raw is None else str(raw).lower() == "true")

    def follow(self, situation: Situation) -> None:
        # The user's own tick stands until the sheet's state changes.
        if self._wanted.default_in(situation) != self._on_sheet:
            self._on_sheet = not self._on_sheet
            self.set(None)


def _choices(wanted: Pick[object], situation: Situation) -> list[tuple[str, str]]:
    return [(key, say(text)) for key, text in wanted.options(situation)]


class _PickControl(Control):
    def __init__(self, wanted: Pick[object], notify: Notify) -> None:
        self._wanted = wanted
        self._choices: Choices = ()
        self.widget = self.box = ComboBox(
            say(wanted.label), 10 if wanted.blank and not isinstance(wanted, Cascades) else 22
        )
        self.holder = captioned(say(wanted.label), self.box)
        self.box.currentIndexChanged.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.box.key() or None

    def set(self, raw: Raw | None) -> None:
        text = "" if raw is None else "".join(raw) if isinstance(raw, tuple) else str(raw)
        keys = [key for key, _ in self._choices]
        alike = [key for key in keys if fold(text) in (fold(key), fold(key.rpartition("/")[2]))]
        key = text if text in keys or len(alike) != 1 else alike[0]
        # A name that the sheet lacks is shown and explained, never swapped for another.
        self.box.set_choices([*self._choices, (key, key)] if key and key not in keys else self._choices)
        with QSignalBlocker(self.box):
            if not self.box.set_key(key):
                self.box.setCurrentIndex(0)

    def follow(self, situation: Situation) -> None:
        blank = [("", say(self._wanted.blank))] if self._wanted.blank else []
        choices = blank + _choices(self._wanted, situation)
        if choices != self._choices:
            key, place, before = self.box.key(), self.box.currentIndex(), self._choices
            self._choices = choices
            self.box.set_choices(choices)
            # An entry that changed in its place was renamed, and stays chosen.
            in_place = len(before) == len(choices) > place and before[:place] == choices[:place]
            if self.box.key() != key and in_place:
                self.set(choices[place][0])


class _ManyControl(Control):
    def __init__(self, wanted: Cascades, notify: Notify) -> None:
        self._wanted = wanted
        self._choices: dict[str, str] = {}
        self.widget = self.picker = MultiPicker(
            say(wanted.label), tr("Add…"), lambda: list(self._choices.items())
        )
        self.holder = captioned(say(wanted.label), self.picker)
        self.picker.changed.connect(notify)

    def value(self) -> Raw | None:
        return self.picker.keys() or None

    def set(self, raw: Raw | None) -> None:
        keys = raw if isinstance(raw, tuple) else () if raw is None else (str(raw),)
        self.picker.set_chosen([(key, self._choices[key]) for key in keys if key in self._choices])

    def follow(self, situation: Situation) -> None:
        self._choices = {key: say(text) for key, text in self._wanted.options(situation)}
        self.set(self.picker.keys())


def _control(wanted: AnyInput, notify: Notify) -> Control:
    if isinstance(wanted, Number | OptionalNumber):
        return _NumberControl(wanted, notify)
    if isinstance(wanted, Switch):
        return _SwitchControl(wanted, notify)
    if isinstance(wanted, Cascades) and wanted.many:
        return _ManyControl(wanted, notify)
    return _PickControl(wanted, notify) if isinstance(wanted, Pick) else _TextControl(wanted, notify)


class InputForm(QWidget):
    """Call `follow` before `fill` or `given`, and again whenever the sheets change."""

    changed = Signal()

    def __init__(self, inputs: Iterable[AnyInput]) -> None:
        super().__init__()
        self._inputs = {each.key: each for each in inputs}
        self._has_company = self._masked = False
        self._offered: object = None
        self.controls = {key: _control(each, self._notifier(each)) for key, each in self._inputs.items()}
        self.more = icon_button("ellipsis", tr("More options"), self._show_relevant)
        self.more.setCheckable(True)
        wide = [control.holder for control in self.controls.values() if isinstance(control, _ManyControl)]
        self._flow = Flow(
            [*(each.holder for each in self.controls.values() if each.holder not in wide), self.more], gap=8
        )
        self.setLayout(column(*wide, self._flow))
        self._show_relevant()

    def follow(self, situation: Situation) -> None:
        # Wounds and fatigue change at every turn, and no list of choices depends on them.
        offered = [
            (s.characteristics, s.skills, s.action_skills, s.armour, s.states, s.items)
            for s in situation.sheets
        ]
        if offered != self._offered:
            self._offered = offered
            self._has_company = len(situation.sheets) > 1
            for control in self.controls.values():
                control.follow(situation)
            self._show_relevant()

    def given(self) -> Given:
        values = (
            (key, self.controls[key].value()) for key, each in self._inputs.items() if self._applies(each)
        )
        return {key: value for key, value in values if value is not None}

    def fill(self, given: Given, *, afresh: bool = False) -> None:
        """With no signal. `afresh` first puts every other input back to its start."""
        for key, control in self.controls.items():
            if key in given or afresh:
                control.set(given.get(key))
        for key in given.keys() & self._inputs.keys():
            self._clear_replaced(self._inputs[key])

    def reset_one_offs(self) -> None:
        for key, control in self.controls.items():
            if self._inputs[key].placement.one_off:
                before = control.value()
                control.set(None)
                if control.value() != before and isinstance(control, _NumberControl):
                    control.stepper.flash()

    def mask_secrets(self, masked: bool) -> None:
        if masked != self._masked:
            self._masked = masked
            self._show_relevant()

    def captions(self) -> dict[str, str]:
        return {key: say(each.label) for key, each in self._inputs.items()}

    def _notifier(self, wanted: AnyInput) -> Notify:
        def notify() -> None:
            self._clear_replaced(wanted)
            self.changed.emit()

        return notify

    def _clear_replaced(self, wanted: AnyInput) -> None:
        if wanted.placement.replaces and self.controls[wanted.key].value() is not None:
            self.controls[wanted.placement.replaces].set("")

    def _applies(self, wanted: AnyInput) -> bool:
        return wanted.placement.company in ("any", "others" if self._has_company else "alone")

    def _show_relevant(self) -> None:
        for key, each in self._inputs.items():
            hidden = (each.placement.advanced and not self.more.isChecked()) or (
                each.placement.secret and self._masked
            )
            self.controls[key].holder.setVisible(self._applies(each) and not hidden)
        self.more.setVisible(
            any(each.placement.advanced and self._applies(each) for each in self._inputs.values())
        )
        self._flow.arrange()
