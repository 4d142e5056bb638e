"""What players see of the table. Its widgets are handed a `PublicView`, and know nothing else."""
