"""Names the system libraries that Qt lacks on Linux, before Qt aborts with a misleading message.

It imports neither Qt nor any other package, so the launcher can use it before anything is installed.
"""

import os
import sys

# Library → the package that has it on Debian and Ubuntu.
_ALWAYS = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    # The Qt library that has the local socket of a second launch links to these two.
    "libgssapi_krb5.so.2": "libgssapi-krb5-2",
    "libbrotlidec.so.1": "libbrotli1",
}
_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def _platform() -> str:
    return os.environ.get("QT_QPA_PLATFORM") or ("wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb")


def missing_packages(window: bool) -> list[str]:
    # A standalone build brings its own.
    if sys.platform != "linux" or getattr(sys, "frozen", False):
        return []
    import ctypes

    missing = []
    for library, package in (_ALWAYS | _X11 if window and _platform() == "xcb" else _ALWAYS).items():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def require_libraries(window: bool) -> None:
    from ls_sheet.messages import UserError, msg

    if missing := missing_packages(window):
        raise UserError(
            msg(
                "Qt needs system libraries that are missing. On Debian or Ubuntu, install them with:\n{command}",
                command=f"sudo apt-get install {' '.join(missing)}",
            )
        )
    if window and sys.platform == "linux" and _platform() == "xcb" and not os.environ.get("DISPLAY"):
        raise UserError(msg("There is no screen to open a window on. “ls-sheet --help” lists the commands."))
