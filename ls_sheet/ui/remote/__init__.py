"""What the windows show of a shared table."""
