"""These tests run on both databases."""

from tests.databases import database  # noqa: F401
