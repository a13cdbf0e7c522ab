"""Discipline holds bans, reprimands and withdrawn titles, and says whom else the lists leave off."""
