"""The MJ's side of a shared table."""
