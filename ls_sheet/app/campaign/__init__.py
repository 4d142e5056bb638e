"""An open campaign: its roster, its characters and its own file."""
