"""What the program does, with no widget: open documents, undo, rolls, secrets, scenes and the campaign."""
