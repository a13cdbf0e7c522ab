"""This module covers the rulebook of `federation.rulebook.rules` as people read and edit it."""
