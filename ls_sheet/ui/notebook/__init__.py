"""The one notebook editor, for a player's sheet and for the MJ's scenario, and the list that searches."""
