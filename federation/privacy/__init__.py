"""This module covers a person's rights over their data: a copy of it, and its erasure."""
