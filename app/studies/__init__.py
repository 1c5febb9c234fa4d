"""Stored studies: finding, creating, revising and deleting them."""
