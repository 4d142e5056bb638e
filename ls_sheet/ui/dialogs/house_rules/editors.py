"""One editor for each type of house rule."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from ls_sheet.records import MAX_MOVE_TEXT
from ls_sheet.rules.house.house_rules import MAX_DIFFICULTY_ROWS, MAX_RESTS, MAX_TIERS, HouseRules, Rest, Tier
from ls_sheet.rules.house.settings import Setting
from ls_sheet.storage.json.shapes import fields_of
from ls_sheet.ui.widgets.basics import (
    STRETCH,
    button,
    captioned,
    clear_layout,
    column,
    frame,
    icon_button,
    row,
)
from ls_sheet.ui.widgets.flow import Flow
from ls_sheet.ui.widgets.number_fields import NumberField, Stepper
from ls_sheet.ui.widgets.text_fields import TextField
from ls_sheet.ui.widgets.theme import keep_size
from ls_sheet.wording.language import in_language, language, say, tr
from ls_sheet.wording.sheet import row_name

_MAX_TIER_TEXT = 1000


class Editor(QWidget):
    # The argument is the rule's new value, which may not be valid yet.
    edited = Signal(object)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


def _stepper(field: NumberField, value: int | None, edit: Callable[[], object]) -> Stepper:
    field.set_number(value)
    field.valueChanged.connect(lambda: edit())
    return Stepper.narrow(field)


class _SwitchEditor(Editor):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.box = QCheckBox(tr("In force"))
        self.box.setAccessibleName(name)
        self.box.clicked.connect(lambda: self.edited.emit(self.box.isChecked()))
        self.setLayout(row(self.box))

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class _NumberEditor(Editor):
    def __init__(self, field: NumberField) -> None:
        super().__init__()
        self.field = field
        self.setLayout(
            row(_stepper(field, field.number(), lambda: self.edited.emit(field.number())), STRETCH)
        )

    def show_value(self, value: int | None) -> None:
        self.field.show_number(value)


class _TextEditor(Editor):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.field = TextField(name)
        self.field.textEdited.connect(lambda text: self.edited.emit(text.strip()))
        self.setLayout(row(self.field))

    def show_value(self, value: str) -> None:
        self.field.show_text(value)


class _FiguresEditor(Editor):
    """A fixed few figures with their `names`, or without names the rows of the difficulty table."""

    def __init__(self, name: str, names: Sequence[str]) -> None:
        super().__init__()
        self._name, self._names = name, names
        self.fields: list[NumberField] = []
        self._flow = Flow()
        self.add_button = button(tr("Add a row"), lambda: self._resize(1), icon_name="plus")
        self.remove_button = button(tr("Remove the last row"), lambda: self._resize(-1), icon_name="minus")
        commands = frame(row(self.add_button, self.remove_button, STRETCH))
        self.setLayout(column(self._flow, commands))
        commands.setVisible(not names)

    def show_value(self, value: tuple[int, ...]) -> None:
        captions = self._names or list(map(row_name, range(len(value))))
        self.fields = [NumberField(f"{self._name}, {caption}") for caption in captions]
        cells = zip(captions, self.fields, value, strict=True)
        self._flow.set_widgets(
            captioned(caption, _stepper(field, figure, self._emit)) for caption, field, figure in cells
        )
        self.add_button.setEnabled(len(value) < MAX_DIFFICULTY_ROWS)
        self.remove_button.setEnabled(len(value) > 1)

    def _emit(self) -> None:
        self.edited.emit(tuple(field.value() for field in self.fields))

    def _resize(self, by: int) -> None:
        figures = tuple(field.value() for field in self.fields)
        self.show_value((*figures, max(2, figures[-1] - 1)) if by > 0 else figures[:-1])
        self._emit()


class _TiersEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self._tiers: list[Tier] = []
        self.rows: list[tuple[NumberField, TextField]] = []
        self._list = column(gap=4)
        self.setLayout(self._list)

    def show_value(self, value: Sequence[Tier]) -> None:
        self._tiers, self.rows = list(value), []
        clear_layout(self._list)
        for index, tier in enumerate(value):
            end = NumberField(tr("Tier {position}: up to", position=index + 1), 1, 100)
            text = TextField(tr("Tier {position}: what is found", position=index + 1), limit=_MAX_TIER_TEXT)
            text.show_text(in_language(tier.text))
            text.textEdited.connect(partial(self._set_text, index))
            add = icon_button("plus", tr("Add a tier after this one"), partial(self._add, index))
            add.setEnabled(len(value) < MAX_TIERS)
            remove = icon_button("trash-2", tr("Remove this tier"), partial(self._remove, index))
            remove.setEnabled(len(value) > 1)
            stepper = _stepper(end, tier.up_to, partial(self._set_end, index))
            self._list.addWidget(frame(row(stepper, text, add, remove, grow=text, gap=4)))
            self.rows.append((end, text))

    def _set_end(self, index: int) -> None:
        self._tiers[index] = replace(self._tiers[index], up_to=self.rows[index][0].value())
        self.edited.emit(tuple(self._tiers))

    def _set_text(self, index: int, text: str) -> None:
        # The table's own wording replaces ours in every language.
        self._tiers[index] = replace(self._tiers[index], text={language(): text})
        self.edited.emit(tuple(self._tiers))

    def _add(self, index: int) -> None:
        following = self._tiers[index + 1].up_to if self._tiers[index + 1 :] else 101
        between = Tier(min(100, (self._tiers[index].up_to + following + 1) // 2))
        self._replace([*self._tiers[: index + 1], between, *self._tiers[index + 1 :]])
        self.rows[index + 1][1].setFocus()

    def _remove(self, index: int) -> None:
        self._replace(self._tiers[:index] + self._tiers[index + 1 :])

    def _replace(self, tiers: list[Tier]) -> None:
        self.show_value(tiers)
        self.edited.emit(tuple(tiers))


class _RestsEditor(Editor):
    def __init__(self) -> None:
        super().__init__()
        self._rests: list[Rest] = []
        self.rows: list[tuple[TextField, TextField]] = []
        self._list = column(gap=4)
        self.add_button = button(tr("Add a rest"), self._add, icon_name="plus")
        self.setLayout(column(self._list, row(self.add_button, STRETCH)))

    def show_value(self, value: Sequence[Rest]) -> None:
        self._rests, self.rows = list(value), []
        clear_layout(self._list)
        for index, rest in enumerate(value):
            name = TextField(tr("Rest {position}: name", position=index + 1), say(Rest().title))
            moves = TextField(tr("Rest {position}: moves", position=index + 1), limit=MAX_MOVE_TEXT)
            for key, field in (("name", name), ("moves", moves)):
                field.show_text(getattr(rest, key))
                field.textEdited.connect(partial(self._set, index, key))
            keep_size(name.setFixedWidth, 11)
            remove = icon_button("trash-2", tr("Remove this rest"), partial(self._remove, index))
            remove.setEnabled(len(value) > 1)
            self._list.addWidget(frame(row(name, moves, remove, grow=moves, gap=4)))
            self.rows.append((name, moves))
        self.add_button.setEnabled(len(value) < MAX_RESTS)

    def _set(self, index: int, key: str, text: str) -> None:
        self._rests[index] = replace(self._rests[index], **{key: text.strip()})
        self.edited.emit(tuple(self._rests))

    def _add(self) -> None:
        self._replace([*self._rests, Rest(tr("Short rest"))])
        self.rows[-1][1].setFocus()

    def _remove(self, index: int) -> None:
        self._replace(self._rests[:index] + self._rests[index + 1 :])

    def _replace(self, rests: list[Rest]) -> None:
        self.show_value(rests)
        self.edited.emit(tuple(rests))


def editor_for(setting: Setting) -> Editor:
    """Chosen by the rule's type, so that a new rule needs no code here."""
    shape, name = fields_of(HouseRules)[setting.key].shape, say(setting.label)
    if shape.kind is bool:
        return _SwitchEditor(name)
    if shape.kind is str:
        return _TextEditor(name)
    if shape.kind is int:
        low, high = int(shape.limits.ge or 0), int(shape.limits.le or 0)
        return _NumberEditor(NumberField(name, low, high, optional=shape.optional))
    if shape.parts[0].kind is Rest:
        return _RestsEditor()
    return (
        _TiersEditor()
        if shape.parts[0].kind is Tier
        else _FiguresEditor(name, [say(part) for part in setting.parts])
    )
