"""This module covers bans, reprimands and withdrawn titles, and whom else the lists leave off."""
