"""The rulebook of `federation.rules` as people read and edit it."""
