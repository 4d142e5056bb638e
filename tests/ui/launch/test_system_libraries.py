import ctypes
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lacks Qt's libraries")


@pytest.fixture
def on_x11(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)

    def lacking(*names):
        def load(library):
            if any(name in library for name in names):
                raise OSError(library)

        monkeypatch.setattr(ctypes, "CDLL", load)

    return lacking


def test_missing_libraries_are_named_with_the_command(cli, on_x11):
    on_x11("icccm", "keysyms")
    run = cli()
    assert run.status == 2
    assert run.err.endswith("sudo apt-get install libxcb-icccm4 libxcb-keysyms1\n")


def test_no_screen_is_said_plainly(cli, on_x11):
    on_x11()
    assert "no screen" in cli("maelle.json").err
