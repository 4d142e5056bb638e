"""What each list of the sheet shows of a character, and how its edits go back."""
