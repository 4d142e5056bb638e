"""The journal's entries, and what is worked out from them: evenings, recaps and progress."""
