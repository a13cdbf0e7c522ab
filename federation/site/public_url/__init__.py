"""This module covers the URL that goes into QR codes, mail and links that are handed to someone else."""
