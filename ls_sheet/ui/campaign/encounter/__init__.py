"""The MJ in play: the order of play, the acting fighter, attacks and their damage."""
