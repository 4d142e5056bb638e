"""One table across several computers: what they tell one another, and how the MJ judges answers."""
