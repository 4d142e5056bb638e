"""Every counter of a scene, for the MJ to correct."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout

from ls_sheet.rules.scenes.scene import Counter, Moment
from ls_sheet.ui.widgets.basics import label
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.wording.language import say, tr


class Corrections(QFrame):
    corrected = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "inset")
        self._moment = Moment()
        self._grid = QGridLayout(self)
        self._grid.setColumnStretch(0, 1)
        self.controls: dict[str, NumberField | QCheckBox] = {}
        self.round = NumberField(tr("Rounds played"), 0)
        self.round.valueChanged.connect(
            lambda played: self.corrected.emit(replace(self._moment, round=played))
        )
        self._add_row(self.round)

    def show_moment(self, counters: list[Counter], moment: Moment) -> None:
        self._moment = moment
        self.round.show_number(moment.round)
        for counter in counters:
            control = self.controls.get(counter.key) or self._add_control(counter)
            if isinstance(control, QCheckBox):
                control.setChecked(bool(moment.counters[counter.key]))
            else:
                control.show_number(moment.counters[counter.key])

    def _add_control(self, counter: Counter) -> NumberField | QCheckBox:
        control: NumberField | QCheckBox
        if counter.is_switch:
            control = QCheckBox()
            control.setAccessibleName(say(counter.label))
            control.clicked[bool].connect(partial(self._set, counter.key))  # type: ignore[index]
        else:
            control = NumberField(say(counter.label), counter.low, counter.high)
            control.valueChanged.connect(partial(self._set, counter.key))
        self.controls[counter.key] = control
        self._add_row(control)
        return control

    def _add_row(self, control: NumberField | QCheckBox) -> None:
        line = self._grid.rowCount()
        shown = Stepper.narrow(control) if isinstance(control, NumberField) else control
        self._grid.addWidget(label(control.accessibleName(), wrap=True), line, 0)
        self._grid.addWidget(shown, line, 1)

    def _set(self, key: str, value: int) -> None:
        self.corrected.emit(replace(self._moment, counters=self._moment.counters | {key: int(value)}))
