"""Roll panels, built from the declarations of actions."""
