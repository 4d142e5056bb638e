"""Open documents: editing, undo, autosave, and watching their files."""
