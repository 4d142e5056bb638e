"""The library while the program runs: its entries, NPCs that come from it, and draws on its tables."""
