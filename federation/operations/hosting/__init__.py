"""This module covers what Dengji needs of the machine and the services around it."""
