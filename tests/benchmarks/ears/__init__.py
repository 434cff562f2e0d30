"""Recorded people play against the host in simulated rooms. See docs/measurements.md."""
