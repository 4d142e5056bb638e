"""The roster: the table of a campaign's characters."""
