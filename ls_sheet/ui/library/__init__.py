"""The library in a window: its dialog, and its list with a preview."""
