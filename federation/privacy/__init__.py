"""A person has the right to a copy of their data, and to its erasure."""
