"""One editor for each type of house rule."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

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


class _ListEditor(Editor):
    """A rule that is a list of records, with a row of two fields for each."""

    def __init__(self) -> None:
        super().__init__()
        self._records: list[Any] = []
        self.rows: list[tuple[QWidget, QWidget]] = []
        self._list = column(gap=4)

    def show_value(self, value: Sequence[Any]) -> None:
        self._records, self.rows = list(value), []
        clear_layout(self._list)
        for index, record in enumerate(value):
            self._list.addWidget(frame(self._row(index, record)))

    def _row(self, index: int, record: Any) -> QLayout:
        raise NotImplementedError

    def _remover(self, name: str, index: int) -> QWidget:
        remove = icon_button("trash-2", name, partial(self._splice, index, index + 1))
        remove.setEnabled(len(self._records) > 1)
        return remove

    def _set(self, index: int, **changes: Any) -> None:
        self._records[index] = replace(self._records[index], **changes)
        self.edited.emit(tuple(self._records))

    def _splice(self, start: int, end: int, *added: Any) -> None:
        self.show_value([*self._records[:start], *added, *self._records[end:]])
        self.edited.emit(tuple(self._records))
        if added:
            self.rows[start][1].setFocus()


class _TiersEditor(_ListEditor):
    def __init__(self) -> None:
        super().__init__()
        self.setLayout(self._list)

    def _row(self, index: int, record: Tier) -> QLayout:
        end = NumberField(tr("Tier {position}: up to", position=index + 1), 1, 100)
        text = TextField(tr("Tier {position}: what is found", position=index + 1), limit=_MAX_TIER_TEXT)
        text.show_text(in_language(record.text))
        # The table's own wording replaces ours in every language.
        text.textEdited.connect(lambda typed: self._set(index, text={language(): typed}))
        add = icon_button("plus", tr("Add a tier after this one"), partial(self._add, index + 1))
        add.setEnabled(len(self._records) < MAX_TIERS)
        stepper = _stepper(end, record.up_to, lambda: self._set(index, up_to=end.value()))
        self.rows.append((end, text))
        return row(stepper, text, add, self._remover(tr("Remove this tier"), index), grow=text, gap=4)

    def _add(self, index: int) -> None:
        following = self._records[index].up_to if self._records[index:] else 101
        self._splice(index, index, Tier(min(100, (self._records[index - 1].up_to + following + 1) // 2)))


class _RestsEditor(_ListEditor):
    def __init__(self) -> None:
        super().__init__()
        self.add_button = button(tr("Add a rest"), self._add, icon_name="plus")
        self.setLayout(column(self._list, row(self.add_button, STRETCH)))

    def _row(self, index: int, record: Rest) -> QLayout:
        name = TextField(tr("Rest {position}: name", position=index + 1), say(Rest().title))
        moves = TextField(tr("Rest {position}: moves", position=index + 1), limit=MAX_MOVE_TEXT)
        for key, field in (("name", name), ("moves", moves)):
            field.show_text(getattr(record, key))
            field.textEdited.connect(lambda typed, key=key: self._set(index, **{key: typed.strip()}))
        keep_size(name.setFixedWidth, 11)
        self.add_button.setEnabled(len(self._records) < MAX_RESTS)
        self.rows.append((name, moves))
        return row(name, moves, self._remover(tr("Remove this rest"), index), grow=moves, gap=4)

    def _add(self) -> None:
        self._splice(len(self._records), len(self._records), Rest(tr("Short rest")))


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
