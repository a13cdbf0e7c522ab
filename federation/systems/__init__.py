"""The systems that a federation can switch off."""
