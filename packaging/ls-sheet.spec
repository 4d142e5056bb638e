# The PyInstaller recipe for Linux, Windows and macOS. `build.py` runs it.
# With `-- --bare`, it freezes the benchmarks' bare window instead, pruned in the same way.
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.depend.bindepend import get_imports

HERE, WORK = Path(CONF["specpath"]), Path(CONF["workpath"])
ROOT = HERE.parent
sys.path[:0] = [str(HERE), str(ROOT)]

from freezing import branding, notices, pruning

BARE = "--bare" in sys.argv
NAME = "bare-window" if BARE else "ls-sheet"
# The commands are loaded by name, where the analysis cannot see them.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in sorted((ROOT / "ls_sheet").rglob("*.py"))
    if path.stem != "__main__"
]

analysis = Analysis(
    [str(HERE / "frozen" / ("bare_window.py" if BARE else "entry.py"))],
    pathex=[str(ROOT)],
    hiddenimports=[] if BARE else MODULES,
    datas=[] if BARE else [(str(ROOT / "resources"), "ls_sheet/_resources")],
    excludes=[*pruning.UNUSED_MODULES, *(["ls_sheet"] if BARE else [])],
)
files = pruning.prune([*analysis.binaries, *analysis.datas], get_imports, sys.platform)
notice = WORK / notices.FILE_NAME
# Among the scripts are PyInstaller's own, which brings in its notice.
notice.write_text(notices.text([*analysis.scripts, *analysis.pure, *files], sys.platform), "utf-8")
files.append((notice.name, str(notice), "DATA"))
if sys.platform == "linux":
    files = pruning.without_python_symbols(files, WORK)

modules = PYZ(analysis.pure)
icon = branding.write_icon(WORK, sys.platform)
if sys.platform == "win32":
    # The installer is made from the folder alone, and finds its pictures there.
    files += [(each.name, str(each), "DATA") for each in (icon, branding.write_installer_panel(WORK))]


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=icon and str(icon),
        version=branding.windows_version(f"{name}.exe") if sys.platform == "win32" else None,
    )


programs = [program(NAME, console=BARE or sys.platform == "linux")]
if sys.platform == "win32" and not BARE:
    programs.append(program(f"{NAME}-console", console=True))
folder = COLLECT(*programs, files, name=NAME)
if sys.platform == "darwin" and not BARE:
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(icon),
        bundle_identifier="org.ls-sheet.ls-sheet",
        info_plist=branding.MACOS_PROPERTIES,
    )
