"""A fight: who takes part, in what order, and what each fighter can do."""
