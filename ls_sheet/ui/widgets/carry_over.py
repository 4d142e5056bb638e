"""Carries what the user has typed and chosen to a window that was built anew in another language.

Both windows come from the same code, so two widgets match when the same attribute names lead to them.
A widget whose state is not in its controls defines `take_over(old)`, which runs before they are copied.
"""

from collections.abc import Iterator

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QTimer
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLineEdit, QTabBar, QTabWidget, QWidget
from shiboken6 import isValid

from ls_sheet.ui.widgets.fields import ComboBox, MultiPicker, NumberField
from ls_sheet.ui.widgets.text_fields import EntryField


def carry_over(old: QWidget, new: QWidget) -> None:
    focused = old.window().focusWidget()
    if old.isWindow() and new.parent():
        new.restoreGeometry(old.saveGeometry())
    views = []
    for earlier, later in _matches(old, new, old, set()):
        if take_over := getattr(later, "take_over", None):
            take_over(earlier)
        _copy_control(earlier, later)
        if earlier is focused:
            # Once all is in place, since showing a panel moves the focus.
            QTimer.singleShot(0, later, later.setFocus)
        if isinstance(earlier, QAbstractItemView) and isinstance(later, QAbstractItemView):
            views.append((earlier, later))
    # Last, because a filter decides which lines there are.
    for view, successor in views:
        if view.model() and _has_choice(view):
            _copy_selection(view.selectionModel(), successor.selectionModel())


def _matches(
    old: object, new: object, root: QWidget, seen: set[QWidget]
) -> Iterator[tuple[QWidget, QWidget]]:
    """Lazy, because copying one control may be what builds the next."""
    if isinstance(old, QWidget) and isinstance(new, type(old)):
        if old not in seen and isValid(old) and isValid(new) and (old is root or root.isAncestorOf(old)):
            seen.add(old)
            yield old, new
            for name, part in list(vars(old).items()):
                if isinstance(part, QWidget | list | tuple | dict):
                    yield from _matches(part, getattr(new, name, None), root, seen)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in list(old):
            yield from _matches(old[key], new.get(key), root, seen)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        for earlier, later in zip(old, new, strict=False):
            yield from _matches(earlier, later, root, seen)


def _copy_control(old: QWidget, new: QWidget) -> None:
    """Only what differs, so that nothing is stored a second time."""
    match old, new:
        case (QTabBar() | QTabWidget(), QTabBar() | QTabWidget()):
            new.setCurrentIndex(old.currentIndex())
        case (ComboBox(), ComboBox()):
            new.set_key(old.key())
        case (MultiPicker(), MultiPicker()) if new.keys() != old.keys():
            new.set_chosen(old.chosen())
            new.changed.emit()
        case (QAbstractButton(), QAbstractButton()) if new.isChecked() != old.isChecked():
            new.click()
        case (EntryField(), EntryField()) if old.is_typing:
            _type(new, old.text())
            old.is_typing = False
        case (NumberField(), NumberField()) if new.number() != old.number():
            new.set_number(old.number())
        case (QLineEdit(), QLineEdit()) if new.text() != old.text() and not isinstance(new, EntryField):
            new.setHidden(old.isHidden())
            _type(new, old.text())


def _type(field: QLineEdit, text: str) -> None:
    field.selectAll()
    field.insert(text)


def _has_choice(view: QAbstractItemView) -> bool:
    """In a view that selects nothing, the current line is the choice."""
    return view.selectionModel().hasSelection() or view.selectionMode() == view.SelectionMode.NoSelection


def _copy_selection(old: QItemSelectionModel, new: QItemSelectionModel) -> None:
    model, current, flags = new.model(), old.currentIndex(), QItemSelectionModel.SelectionFlag
    if not current.isValid() or model.rowCount() != old.model().rowCount():
        return
    selection = QItemSelection()
    spans = old.selection()
    for span in map(spans.at, range(spans.count())):
        selection.select(model.index(span.top(), span.left()), model.index(span.bottom(), span.right()))
    new.setCurrentIndex(model.index(current.row(), current.column()), flags.NoUpdate)
    new.select(selection, flags.ClearAndSelect)
