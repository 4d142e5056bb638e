"""What was read becomes characters, updates to a campaign, or additions to a sheet."""
