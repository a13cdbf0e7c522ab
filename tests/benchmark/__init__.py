"""Dengji at national scale, beside elote. `make bench` runs it; docs/manual/performance.md has the method."""
