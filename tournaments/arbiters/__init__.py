"""An arbiter's work record."""
