"""Sitting at a shared table. The MJ's own side is in `campaign.remote`."""
