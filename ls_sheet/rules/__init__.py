"""The two games' rules as pure values and functions."""
