"""The Flask application itself: factory, errors and what every view needs."""
