"""What goes into the journal when sheets change, and what is copied out of it."""
