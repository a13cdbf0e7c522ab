"""The national rating (art. 2, 8, 9, 11), as pure functions."""

# Raise this when a change can alter a result: every list revision records it.
VERSION = 1
