"""What the sheet's lists, the roster and the order of play share: a keyed model, and the editing of its cells."""
