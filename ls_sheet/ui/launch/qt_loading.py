"""Loads Qt with none of the work that start-up can do without."""

import builtins
import gc
import importlib


def load_qt() -> None:
    """Call it before importing any module that uses Qt."""
    # Start-up makes many objects and frees almost none, so collecting meanwhile only costs time.
    gc.disable()
    # For its `__feature__` options, which we don't use, PySide would read the source of every later import.
    plain_import = builtins.__import__
    importlib.import_module("PySide6.QtCore")
    builtins.__import__ = plain_import
