"""Files: read as people bring them, and written so that nothing is lost."""
