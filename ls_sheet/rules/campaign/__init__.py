"""What an MJ keeps for a campaign: encounters, locks, private notes, and NPCs made in numbers."""
