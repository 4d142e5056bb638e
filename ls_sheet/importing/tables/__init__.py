"""Grids of cells: their layouts, and what each column means."""
