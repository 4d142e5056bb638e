"""The one way to reach a bundled file."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# Wheels and frozen builds carry the folder inside the package; a checkout keeps it beside.
_ROOT = _PACKAGE / "_resources" if (_PACKAGE / "_resources").is_dir() else _PACKAGE.parent / "resources"


def resource(*parts: str) -> Path:
    return _ROOT.joinpath(*parts)
