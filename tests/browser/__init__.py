"""A package, so that the browser and the server end with its last test."""
