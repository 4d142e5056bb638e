"""Loads Qt with none of the work that start-up can do without."""

import builtins
import gc
import importlib


def load_qt() -> None:
    """Call it before importing any module that uses Qt."""
    # Start-up makes many objects and frees almost none, so collecting meanwhile only costs time.
    gc.disable()
    importlib.import_module("PySide6.QtCore")
    # For its `__feature__` options, which we don't use, PySide would look for the source of every later import.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
