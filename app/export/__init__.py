"""Data on their way out: CSV tables, the Psych-DS archive and the methods."""
