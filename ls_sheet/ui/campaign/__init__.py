"""The MJ's view of a campaign."""
