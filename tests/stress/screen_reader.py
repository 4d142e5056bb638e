"""A roll, a wound and an attack in each window, through AT-SPI alone, as a screen reader's user makes them.

It prints what is heard, and fails on whatever is unnamed, unreachable or unannounced. It needs Debian's
xvfb, openbox, dbus, at-spi2-core and python3-pyatspi, and runs on a display and a bus of its own.

    python -m tests.stress.screen_reader
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from ls_sheet.rules.campaign.campaign import Campaign
from ls_sheet.rules.fight.encounters import Encounter, Participant
from ls_sheet.storage.campaign.folder import CAMPAIGN
from tests.fighters import write_bridge

HERE = Path(__file__).parent
# pyatspi is not on PyPI, so the system's Python does the listening.
LISTENER = ("/usr/bin/python3", HERE / "screen_reader_user.py")
_INHERITED = ("DBUS_SESSION_BUS_ADDRESS", "AT_SPI_BUS_ADDRESS", "WAYLAND_DISPLAY")


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        sheet = shutil.copy(HERE.parent / "data" / "screens" / "aldric.json", scratch)
        campaign = Path(scratch, "campagne")
        sides = ("party", "party", "foes", "foes")
        fighters = tuple(map(Participant, write_bridge(campaign), sides))
        bridge = Encounter("pont", "Le pont", participants=fighters)
        CAMPAIGN.write(campaign / "campaign.json", Campaign(encounters=(bridge,)))
        environment = {name: value for name, value in os.environ.items() if name not in _INHERITED} | {
            "HOME": scratch,
            "XDG_RUNTIME_DIR": scratch,
            "LS_SHEET_HOME": str(Path(scratch, "home")),
            "LANGUAGE": "fr",
            "QT_QPA_PLATFORM": "xcb",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        desktop = ("xvfb-run", "-a", "-s", "-screen 0 1366x768x24", "dbus-run-session", "--")
        command = (*desktop, *LISTENER, sys.executable, sheet, campaign)
        return subprocess.run(command, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
