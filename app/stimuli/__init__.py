"""Stimulus families. Each is one module here, and one entry in `registry`."""
