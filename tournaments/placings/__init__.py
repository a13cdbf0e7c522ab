"""Events hand down to the points rankings their levels and approved ranks, and so do old results with no games."""
