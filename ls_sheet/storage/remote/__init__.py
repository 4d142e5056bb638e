"""The folder that the computers of a table share, and what each remembers of it."""
