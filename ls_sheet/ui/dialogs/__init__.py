"""The larger dialogs, which both windows open."""
