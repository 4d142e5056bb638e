import shutil

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu, QProgressDialog

from ls_sheet.ui.launch.session import Session


def _delete_pending():
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(autouse=True)
def nothing_expires(monkeypatch):
    """However slow the machine, messages stay until they are read."""
    for name in ("widgets.banners._NOTICE_MS", "widgets.hints._LINGER_MS", "remote.company._NEWS_MS"):
        monkeypatch.setattr(f"ls_sheet.ui.{name}", 3_600_000)


@pytest.fixture
def launch(qapp, qtbot):
    """Starts the program on some paths and gives its window. A second call is a restart."""
    sessions = []

    def stop():
        if sessions:
            sessions.pop().end()
            _delete_pending()

    def start(*paths, **options):
        stop()
        sessions.append(Session(qapp, **{"seed": 1} | options))
        window = sessions[-1].start(list(paths))
        window.resize(1366, 740)
        window.activateWindow()
        qtbot.waitUntil(lambda: qapp.activeWindow() is not None)
        return window

    yield start
    stop()


@pytest.fixture
def copy_of(data, tmp_path):
    """Copies one of the worked cases' sheets to a folder of the test's own."""
    return lambda name: tmp_path / shutil.copy(data / "sheets" / f"{name}.json", tmp_path)


@pytest.fixture
def window(launch, copy_of):
    """The player's window, with the guard open and Maëlle in front."""
    return launch(copy_of("garde"), copy_of("maelle"))


class User:
    """Gestures that tests share."""

    def __init__(self, qtbot):
        self.qtbot = qtbot

    def click(self, widget):
        QApplication.processEvents()
        assert widget.isVisible() and widget.isEnabled()
        if isinstance(widget, QAbstractButton) and widget.isCheckable():
            widget.click()
        else:
            self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)

    def button(self, parent, text):
        found = [
            each
            for each in parent.findChildren(QAbstractButton)
            if each.isVisible() and text in (each.text().strip(), each.accessibleName())
        ]
        assert found, f"no button {text!r}"
        return found[0]

    def press(self, parent, text):
        """Clicks the visible button of that text or accessible name."""
        QApplication.processEvents()
        self.click(self.button(parent, text))

    def type(self, widget, text, *, replace=True, enter=False):
        """Key events that carry their text, since `keyClicks` aborts on an accent."""
        widget.setFocus()
        if replace:
            widget.selectAll()
            if not text:
                self.qtbot.keyClick(widget, Qt.Key.Key_Delete)
        for letter in text:
            QApplication.sendEvent(
                widget, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            )
        if enter:
            self.qtbot.keyClick(widget, Qt.Key.Key_Return)

    def choose(self, menu, text):
        """Triggers the command of that text in a menu, its submenus, or a menu bar."""
        if hasattr(menu, "aboutToShow"):
            menu.aboutToShow.emit()
        self.qtbot.waitUntil(lambda: bool(menu.actions()))
        for submenu in menu.findChildren(QMenu):
            submenu.aboutToShow.emit()
        actions = [*menu.actions(), *menu.findChildren(QAction)]
        action = next(each for each in actions if each.text().partition("\t")[0] == text)
        assert action.isEnabled()
        action.trigger()

    def pick(self, box, text):
        """Chooses the entry that starts with `text` in a combo box."""
        box.showPopup()
        box.hidePopup()
        index = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert index >= 0, f"no entry {text!r}"
        box.setCurrentIndex(index)
        box.activated.emit(index)

    def click_cell(self, view, index, *, double=False):
        QApplication.processEvents()
        view.scrollTo(index)
        point = view.visualRect(index).center()
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
        if double:
            self.qtbot.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)

    def roll_real(self, dice_bar, *faces):
        """Rolls with real dice, typing each face as it is asked for."""
        if not dice_bar.real.isChecked():
            self.click(dice_bar.real)
        self.click(dice_bar.button)
        for face in faces:
            assert dice_bar.is_asking, f"{face} was not asked for"
            self.type(dice_bar.entry, str(face), enter=True)
        assert not dice_bar.is_asking, dice_bar.prompt.text()

    def in_dialog(self, opener, act):
        """Calls `opener`, which leads to a modal dialog, and runs `act` on that dialog."""
        outcome = []

        def handle():
            dialog = QApplication.activeModalWidget()
            # A progress bar comes or not with the machine's speed, and goes by itself.
            if dialog is None or isinstance(dialog, QProgressDialog):
                return
            timer.stop()
            try:
                outcome.append(act(dialog))
            except BaseException as error:
                outcome.append(error)
            if dialog.isVisible():
                dialog.done(0)

        def dialog_was_handled():
            assert outcome, "no dialog opened"

        timer = QTimer(interval=1)
        timer.timeout.connect(handle)
        timer.start()
        try:
            opener()
            self.qtbot.waitUntil(dialog_was_handled)
        finally:
            timer.stop()
        if isinstance(outcome[0], BaseException):
            raise outcome[0]
        return outcome[0]


@pytest.fixture
def user(qtbot):
    return User(qtbot)


@pytest.fixture(autouse=True)
def no_dialog_waits_for_ever(qapp):
    """A modal dialog that no test answers would hang the whole run. It fails its test instead."""
    unanswered = []

    def dismiss():
        if dialog := QApplication.activeModalWidget():
            unanswered.append(getattr(dialog, "text", dialog.windowTitle)())
            dialog.done(0)

    timer = QTimer(interval=120_000)
    timer.timeout.connect(dismiss)
    timer.start()
    yield
    timer.stop()
    assert unanswered == []


@pytest.fixture(params=["pc", "mac"])
def delete_key(request, monkeypatch):
    """The key that deletes, on each kind of keyboard."""
    monkeypatch.setattr("ls_sheet.ui.widgets.keys.IS_MAC", request.param == "mac")
    return Qt.Key.Key_Backspace if request.param == "mac" else Qt.Key.Key_Delete
