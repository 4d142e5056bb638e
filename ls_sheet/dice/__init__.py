"""Dice with no game in them: notation, sources of faces, and exact distributions."""
