"""The journal's file: appending, indexing, and joining copies."""
