"""The design of experiments: assumed people, what a design will reveal of them, and how soon."""
