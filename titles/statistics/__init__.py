"""This module covers the figures that journalists and sports bureaus ask for. They only read."""
