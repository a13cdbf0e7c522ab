"""Pure functions compute the national rating (art. 2, 8, 9, 11)."""
