"""The public URL goes into QR codes, mail and links that are handed to someone else."""
