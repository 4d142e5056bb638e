"""A character sheet: its scores, gear, tallies and states, and the edits that change them."""
