"""Creating a study, and editing its design in the browser."""
