"""One grammar for ready rows, cells and stat blocks. It reads a piece whole, or leaves it unread."""
