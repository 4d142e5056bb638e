"""One kind of list for the whole sheet: characteristics, skills, weapons, gear and the rest."""
