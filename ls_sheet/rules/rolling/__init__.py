"""How any roll works: its inputs, the dice thrown, the check that judges them, and the outcomes."""
