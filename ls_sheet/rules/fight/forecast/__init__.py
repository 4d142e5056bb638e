"""The odds of a whole fight, found by playing it many times (Monte Carlo)."""
