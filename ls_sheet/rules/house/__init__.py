"""House rules: the figures that a group may change, and their descriptions."""
