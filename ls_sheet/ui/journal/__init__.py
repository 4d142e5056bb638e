"""The journal: its newest entries beside the sheet, and the whole of it in a window."""
