"""The library while the program runs: its entries, and their way to and from sheets."""
