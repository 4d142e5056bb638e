"""A campaign on disk: its folder, its own file, the roster, the trash and templates."""
