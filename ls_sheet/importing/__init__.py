"""Characters read from spreadsheets, pasted cells and stat blocks."""
