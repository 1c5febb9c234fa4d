"""The design of a study: one validated document."""
