"""What the people of one province wait for, on plain `dengji serve` with SQLite."""
