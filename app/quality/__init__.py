"""Who counts: flags, exclusions and the selection behind every analysis."""
