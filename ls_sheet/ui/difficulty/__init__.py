"""The difficulty table of L&S."""
