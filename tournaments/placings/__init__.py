"""This module covers what events hand down to the points rankings: levels, approved ranks, and old results with
no games."""
