"""Saved trials per second, beside psiTurk and oTree."""
