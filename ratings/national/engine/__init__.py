"""This module covers the national rating (art. 2, 8, 9, 11), as pure functions."""
