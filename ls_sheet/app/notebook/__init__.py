"""The player's notebook and what the MJ's scenario shares with it: pages, the links in them, and search."""
