"""Values put into words, in the user's language."""
