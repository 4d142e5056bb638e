"""Carries what the user has typed and chosen to a window that was built anew in another language.

Both windows come from the same code, so two widgets match when the same attribute names lead to them.
A widget whose state is not in its controls defines `take_over(old)`, which runs before they are copied.
"""

from collections.abc import Iterator

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QObject, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QFrame,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTabWidget,
    QWidget,
)
from shiboken6 import isValid

from ls_sheet.ui.widgets.choices import ComboBox, MultiPicker
from ls_sheet.ui.widgets.number_fields import NumberField
from ls_sheet.ui.widgets.text_fields import EntryField

# How long a new window takes to lay itself out, and to scroll to what it selects.
_SETTLING_MS = 300


def carry_over(old: QWidget, new: QWidget) -> None:
    focused = old.window().focusWidget()
    if old.isWindow() and new.parent():
        new.restoreGeometry(old.saveGeometry())
    if old.isWindow() and not (old.isMaximized() or old.isFullScreen()):
        new.resize(old.size())  # Restoring a geometry may shrink it, and what is folded depends on it.
    views = []
    for earlier, later in _matches(old, new, old, set()):
        if take_over := getattr(later, "take_over", None):
            take_over(earlier)
        _copy_control(earlier, later)
        _copy_scrolling(earlier, later)
        if earlier is focused and earlier.isVisible():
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
            yield from _matches(_plain_areas(old), _plain_areas(new), root, seen)
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in list(old):
            yield from _matches(old[key], new.get(key), root, seen)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        for earlier, later in zip(old, new, strict=False):
            yield from _matches(earlier, later, root, seen)


def _plain_areas(widget: QWidget) -> list[QScrollArea]:
    """The scroll areas that a widget has laid out without keeping them in attributes."""
    areas = []
    for child in widget.children():
        if type(child) is QScrollArea:
            areas.append(child)
        elif type(child) is QFrame:
            areas += _plain_areas(child)
    return areas


def _copy_scrolling(old: QWidget, new: QWidget) -> None:
    if isinstance(old, QAbstractScrollArea) and isinstance(new, QAbstractScrollArea):
        for bar in (QAbstractScrollArea.horizontalScrollBar, QAbstractScrollArea.verticalScrollBar):
            if bar(old).maximum():
                _HeldPosition(bar(new), bar(old).value())


class _HeldPosition(QObject):
    """Holds a scroll bar at a value, since its range comes later: once its view is filled, or first shown."""

    def __init__(self, bar: QScrollBar, value: int) -> None:
        super().__init__(bar)
        self._bar, self._value, self._is_held = bar, value, True
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.start()
        bar.rangeChanged.connect(self._restore)
        bar.valueChanged.connect(self._follow_move)
        bar.actionTriggered.connect(self._let_go)
        self._restore()

    def _restore(self) -> None:
        if self._is_held:
            self._bar.setValue(self._value)

    def _follow_move(self) -> None:
        if self._settling.isActive():
            self._restore()
        elif self._bar.value() != min(self._value, self._bar.maximum()):
            self._let_go()

    def _let_go(self) -> None:
        self._is_held = False
        self.deleteLater()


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
        case (QAbstractButton(), QAbstractButton()) if (
            new.isCheckable() and new.isChecked() != old.isChecked()
        ):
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
