"""The two main windows: the player's and the MJ's."""
