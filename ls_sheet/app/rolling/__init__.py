"""Playing rolls and scenes against the open sheets."""
