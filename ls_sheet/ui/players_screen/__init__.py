"""What players see of the table. Its widgets are handed a `PublicView` and `Public` lines, and know nothing else."""
