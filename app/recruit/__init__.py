"""Recruiting: a class, Prolific and SONA."""
