"""Tasks: what a participant does. Each is one module here, and one entry in `registry`."""
