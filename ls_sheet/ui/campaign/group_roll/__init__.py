"""One action rolled by several characters."""
