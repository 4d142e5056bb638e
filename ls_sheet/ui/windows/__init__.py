"""The main windows, and the dialogs about files."""
