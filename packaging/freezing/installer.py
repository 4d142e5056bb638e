"""The Windows installer. NSIS makes it on any system, from a folder that was built on Windows."""

import os
import shutil
import subprocess
from pathlib import Path

from bootstrap import ROOT, SetupError


def makensis() -> str | None:
    # On Windows, NSIS doesn't add itself to the PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", "/"), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def make_installer(folder: Path, version: str) -> Path:
    """It is written beside `folder`."""
    if not (compiler := makensis()):
        raise SetupError("The installer needs NSIS 3: install it, then try again.")
    if not (folder / "ls-sheet.exe").is_file():
        raise SetupError(f"{folder} is not a Windows build: it has no ls-sheet.exe.")
    folder = folder.resolve()
    output = folder.with_name(f"ls-sheet-{version}-windows-setup.exe")
    values = [f"-DVERSION={version}", f"-DFOLDER={folder}", f"-DOUTPUT={output}"]
    script = ROOT / "packaging" / "windows" / "installer.nsi"
    if subprocess.run([compiler, "-V2", "-WX", "-INPUTCHARSET", "UTF8", *values, script]).returncode:
        raise SetupError("NSIS failed: see above.")
    return output
