"""Journalists and sports bureaus ask for these figures. They only read."""
