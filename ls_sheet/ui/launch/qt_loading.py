"""Loads Qt with none of the work that start-up can do without."""

import builtins
import gc
import importlib
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import SimpleNamespace
from typing import Any

# PySide's tools for writing `.pyi` files. It compiles them from source at every start, with argparse and logging.
_STUB_TOOLS = (("pyi_generator",), ("enum_sig",))


def load_qt() -> None:
    """Call it before importing any module that uses Qt."""
    # Start-up makes many objects and frees almost none, so collecting meanwhile only costs time.
    gc.disable()
    plain_import = builtins.__import__

    def import_without_tools(name: str, *arguments: Any, **options: Any) -> Any:
        # The third argument holds the names of `from … import …`.
        if name == "shibokensupport.signature.lib" and arguments[2:] and arguments[2] in _STUB_TOOLS:
            (tool,) = arguments[2]
            return SimpleNamespace(**{tool: module_from_spec(ModuleSpec(tool, None))})
        return plain_import(name, *arguments, **options)

    builtins.__import__ = import_without_tools
    try:
        importlib.import_module("PySide6.QtCore")
    finally:
        # This also drops PySide's own hook, which would read the source of every later import for `__feature__`.
        builtins.__import__ = plain_import
