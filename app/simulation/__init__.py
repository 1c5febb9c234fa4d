"""Simulated participants, for trying a study out and for checking its analysis."""
