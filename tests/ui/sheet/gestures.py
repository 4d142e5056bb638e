"""Reading and driving the sheet's lists as a user does."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from ls_sheet.storage.json.formats import CHARACTER

Key = Qt.Key
CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
LEFT = Qt.MouseButton.LeftButton


def settle():
    for _ in range(4):
        QApplication.processEvents()


def names(view):
    return [entry.name for entry in view.entries]


def key_of(view, name):
    return next(entry.key for entry in view.entries if entry.name == name)


def texts(view, name):
    cells = view.rows.entry(key_of(view, name)).cells.values()
    return [cell.text.replace("\u00a0", " ") for cell in cells if cell.text]


def point_of(view, name, field="name"):
    settle()
    return view.visualRect(view.rows.index_of(key_of(view, name), field)).center()


def click(view, name, field="name", *, double=False, modifier=Qt.KeyboardModifier.NoModifier):
    point = point_of(view, name, field)
    assert view.isVisible()
    view.setFocus()
    QTest.mouseClick(view.viewport(), LEFT, modifier, point)
    if double:
        QTest.mouseDClick(view.viewport(), LEFT, pos=point)


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    """A key goes where a keyboard would send it: to an open popup, or else to the focus."""
    QTest.keyClick(QApplication.activePopupWidget() or QApplication.focusWidget(), key, modifier)


def write(text, *, enter=False):
    for letter in text:
        event = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
        QApplication.sendEvent(QApplication.focusWidget(), event)
    if enter:
        press(Key.Key_Return)


def paste(text):
    QApplication.clipboard().setText(text)
    press(Key.Key_V, CTRL)


def menu_of(view, name):
    """As a right click does, this selects the entry unless it is part of the selection."""
    menu = QMenu(view)
    if key_of(view, name) not in view.selected_keys():
        view.select(key_of(view, name))
    view.fill_menu(menu)
    return menu


def choose_in_popup(text):
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().startswith(text))
    menu.close()
    action.trigger()


def open_dialog():
    settle()
    dialog = QApplication.activeModalWidget()
    assert isinstance(dialog, QDialog)
    return dialog


def arrive(document, change):
    """Another computer saves a change to the file, and this one reads it."""
    document.file.flush()
    CHARACTER.write(document.path, change(CHARACTER.read(document.path).value))
    with_change = document.value
    document.file.poll()
    assert document.value != with_change
