"""The pages of a sheet: each game's scores, the gear and the notes."""
