"""The versions of a file that several people edit: its history, and merging what others wrote."""
