"""The manual that F1 opens, and the About box."""
