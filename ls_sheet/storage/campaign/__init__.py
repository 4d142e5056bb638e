"""A campaign on disk: its folder, its own file, the roster and the trash."""
