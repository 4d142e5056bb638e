"""What a group keeps from one campaign to the next: NPCs, items, powers, skills and random tables."""
