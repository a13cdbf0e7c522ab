"""Dengji at national scale, beside elote. `make bench` runs it; docs/performance.md has the method."""
