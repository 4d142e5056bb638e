"""Files and pastes, opened as grids and stat blocks."""
