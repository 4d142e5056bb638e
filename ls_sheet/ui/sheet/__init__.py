"""The character sheet and its difficulty table."""
