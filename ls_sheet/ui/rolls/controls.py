"""The control that stands for each kind of input."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from ls_sheet.dice.notation import MAX_LENGTH
from ls_sheet.messages import UserError
from ls_sheet.rules.rolling.inputs import (
    AnyInput,
    Bounded,
    Cascades,
    DiceText,
    Number,
    Numbers,
    OptionalNumber,
    Pick,
    Raw,
    Situation,
    Switch,
    Weapon,
)
from ls_sheet.text import fold, switch, whole_number
from ls_sheet.ui.widgets.basics import captioned, check_box
from ls_sheet.ui.widgets.choices import Choices, ComboBox, MultiPicker
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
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

    @property
    def is_useful(self) -> bool:
        return True


class NumberControl(Control):
    def __init__(self, wanted: Bounded[int] | Bounded[int | None], notify: Notify) -> None:
        default = wanted.default if isinstance(wanted, Number) else None
        self._start = default if wanted.suggested is None else wanted.suggested
        name, optional = say(wanted.label), isinstance(wanted, OptionalNumber)
        self.widget = self.field = NumberField(
            name,
            wanted.low,
            wanted.high,
            sign=wanted.signed or (default == 0 and wanted.low < 0),
            optional=optional,
        )
        self.stepper = Stepper.narrow(self.field)
        self.holder = captioned(name, self.stepper)
        self.set(None)
        self.field.valueChanged.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.field.number()

    def set(self, raw: Raw | None) -> None:
        self.field.show_number(self._start if raw is None else whole_number(str(raw)))


class TextControl(Control):
    def __init__(self, wanted: AnyInput, notify: Notify) -> None:
        self._start = wanted.suggested if isinstance(wanted, DiceText) else ""
        self._required = isinstance(wanted, DiceText)
        example = wanted.example if isinstance(wanted, Numbers) else ""
        self.widget = self.field = TextField(say(wanted.label), example, MAX_LENGTH)
        keep_size(self.field.setFixedWidth, 11 if self._required else 8)
        self.holder = captioned(say(wanted.label), self.field)
        self.set(None)
        self.field.textEdited.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.field.text() if self._required or self.field.text().strip() else None

    def set(self, raw: Raw | None) -> None:
        self.field.setText(self._start if raw is None else str(raw))
        self.field.setCursorPosition(0)


class SwitchControl(Control):
    def __init__(self, wanted: Switch, notify: Notify) -> None:
        self._wanted, self._on_sheet = wanted, False
        self.widget = self.holder = self.box = check_box(say(wanted.label))
        keep_size(self.box.setMinimumHeight, 1.7)
        self.box.clicked.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.box.isChecked()

    def set(self, raw: Raw | None) -> None:
        self.box.setChecked(self._on_sheet if raw is None else bool(switch(str(raw))))

    def follow(self, situation: Situation) -> None:
        # The user's own tick stands until the sheet's state changes.
        if self._wanted.default_in(situation) != self._on_sheet:
            self._on_sheet = not self._on_sheet
            self.set(None)


def _only_key_like(text: str, keys: list[str]) -> str:
    """The one key, or end of a path, that differs only by case or accents. Otherwise `text` itself."""
    wanted = fold(text)
    alike = [key for key in keys if wanted in (fold(key), fold(key.rpartition("/")[2]))] if wanted else []
    return alike[0] if len(alike) == 1 else text


class PickControl(Control):
    def __init__(self, wanted: Pick[object], notify: Notify) -> None:
        self._wanted = wanted
        self._choices: Choices = ()
        self._options: object = None
        self._usual = ""
        letters = (
            15
            if isinstance(wanted, Weapon)
            else 10
            if wanted.blank and not isinstance(wanted, Cascades)
            else 22
        )
        self.widget = self.box = ComboBox(say(wanted.label), letters)
        self.holder = captioned(say(wanted.label), self.box)
        self.box.currentIndexChanged.connect(lambda: notify())

    def value(self) -> Raw | None:
        return self.box.key() or ("" if self._usual else None)

    @property
    def is_useful(self) -> bool:
        return not isinstance(self._wanted, Weapon) or any(key for key, _ in self._choices)

    def suggest(self, usual: str, *, keep: bool) -> None:
        """The user's own choice stands until the other inputs suggest something else."""
        if usual != self._usual:
            self._usual = usual
            if not keep:
                self.set(None)

    def set(self, raw: Raw | None) -> None:
        text = self._usual if raw is None else "".join(raw) if isinstance(raw, tuple) else str(raw)
        keys = [key for key, _ in self._choices]
        key = text if text in keys else _only_key_like(text, keys)
        # A name that the sheet lacks is shown and explained, never swapped for another.
        self.box.set_choices([*self._choices, (key, key)] if key and key not in keys else self._choices)
        with QSignalBlocker(self.box):
            if not self.box.set_key(key):
                self.box.setCurrentIndex(0)

    def follow(self, situation: Situation) -> None:
        if (options := self._wanted.options(situation)) == self._options:
            return
        self._options = options
        blank = [("", say(self._wanted.blank))] if self._wanted.blank else []
        choices = blank + [(key, say(text)) for key, text in options]
        if choices != self._choices:
            key, place, before = self.box.key(), self.box.currentIndex(), self._choices
            self._choices = choices
            self.box.set_choices(choices)
            # An entry that changed in its place was renamed, and stays chosen.
            in_place = len(before) == len(choices) > place and before[:place] == choices[:place]
            if self.box.key() != key and in_place:
                self.set(choices[place][0])


class ManyControl(Control):
    def __init__(self, wanted: Cascades, notify: Notify) -> None:
        self._wanted = wanted
        self._choices: dict[str, str] = {}
        self._situation: Situation | None = None
        self.widget = self.picker = MultiPicker(
            say(wanted.label), tr("Add…"), lambda: list(self._choices.items())
        )
        self.holder = captioned(say(wanted.label), self.picker)
        self.picker.changed.connect(notify)

    def value(self) -> Raw | None:
        return self.picker.keys() or None

    def set(self, raw: Raw | None) -> None:
        keys = raw if isinstance(raw, tuple) else ()
        if isinstance(raw, str) and self._situation:
            with suppress(UserError):
                keys = tuple(each.key for each in self._wanted.read(raw, self._situation))
        self.picker.set_chosen([(key, self._choices[key]) for key in keys if key in self._choices])

    def follow(self, situation: Situation) -> None:
        self._situation = situation
        self._choices = {key: say(text) for key, text in self._wanted.options(situation)}
        self.set(self.picker.keys())


def control_for(wanted: AnyInput, notify: Notify) -> Control:
    if isinstance(wanted, Number | OptionalNumber):
        return NumberControl(wanted, notify)
    if isinstance(wanted, Switch):
        return SwitchControl(wanted, notify)
    if isinstance(wanted, Cascades) and wanted.many:
        return ManyControl(wanted, notify)
    return PickControl(wanted, notify) if isinstance(wanted, Pick) else TextControl(wanted, notify)
