"""The researcher's login and list of studies."""
