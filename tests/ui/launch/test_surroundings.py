"""What the program finds around it at launch: a lock left behind, a desktop, a screen with panels."""

import os
import socket
import sys

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication, QWidget

from ls_sheet.storage.disk.folders import data_folder
from ls_sheet.ui.launch import single_instance
from ls_sheet.ui.launch.platform_theme import platform_theme_arguments
from ls_sheet.ui.launch.single_instance import Launch, SingleInstance
from ls_sheet.ui.widgets.dialogs import fit_screen, size_first_window

_LOCKS = {
    "empty": "",
    "zeros": "\0" * 80,
    "another computer's": "4242\nls-sheet\nportable-de-zoe\n0123456789abcdef0123456789abcdef\n\n",
    "a process id that is in use again": f"{os.getpid()}\n\n{socket.gethostname()}\n",
}


@pytest.fixture
def instance(qapp):
    made = []
    yield lambda: made.append(SingleInstance(qapp)) or made[-1]
    for each in made:
        each.release()
        each.deleteLater()


@pytest.mark.parametrize("lock", _LOCKS)
def test_a_lock_that_no_program_holds_is_taken_with_no_wait(instance, monkeypatch, lock):
    monkeypatch.setattr(single_instance, "_send", lambda *_: pytest.fail("It waited for an answer."))
    first = instance()
    (data_folder() / "running.lock").write_text(_LOCKS[lock], "ascii")
    assert not first.hand_over(Launch())
    first.listen()
    assert (data_folder() / "running.address").exists()


def test_the_lock_of_a_running_program_is_left_to_it(instance, monkeypatch):
    monkeypatch.setattr(single_instance, "_send", lambda *_: True)
    assert [instance().hand_over(Launch()) for _ in range(3)] == [False, True, True]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has a choice of themes.")
@pytest.mark.parametrize(
    ("desktop", "theme", "uses_portal"),
    [
        ("GNOME", "", True),
        ("KDE", "kde", True),
        ("X-Cinnamon", "qt5ct", True),
        ("XFCE", "gtk3", False),
        ("", "", False),
    ],
)
def test_a_linux_desktop_gets_the_portals_file_dialog(monkeypatch, desktop, theme, uses_portal):
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", desktop)
    monkeypatch.setenv("QT_QPA_PLATFORMTHEME", theme)
    assert platform_theme_arguments() == (("-platformtheme", "xdgdesktopportal") if uses_portal else ())


@pytest.mark.parametrize(
    ("platform", "screen", "size", "is_maximised"),
    [
        ("wayland", (1366, 768), (1366, 638), True),
        ("wayland", (1920, 1080), (1366, 860), False),
        ("xcb", (1366, 728), (1366, 698), False),
    ],
)
def test_windows_leave_room_for_panels_that_wayland_does_not_tell_of(
    qtbot, monkeypatch, platform, screen, size, is_maximised
):
    window, dialog = QWidget(), QWidget()
    qtbot.addWidget(window)
    qtbot.addWidget(dialog)
    monkeypatch.setattr(QApplication, "platformName", lambda: platform)
    monkeypatch.setattr(type(window.screen()), "availableSize", lambda _: QSize(*screen))
    size_first_window(window)
    fit_screen(dialog, 10, 500)
    assert (window.size().toTuple(), window.isMaximized()) == (size, is_maximised)
    assert dialog.height() <= screen[1] - (100 if platform == "wayland" else 0)
