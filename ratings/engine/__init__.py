"""The national rating (art. 2, 8, 9, 11), as pure functions."""

VERSION = 1  # the newest in `versions.ENGINES`. The rulebook says which one works each list out.
