"""The journal of rolls."""
