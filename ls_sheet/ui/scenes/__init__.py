"""Scenes at the table: their set-up, their panels and their pictures."""
