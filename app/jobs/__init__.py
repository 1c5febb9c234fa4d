"""Slow work, done outside the process that takes responses and cached."""
