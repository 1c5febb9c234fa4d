"""Planning a study before it is run, and choosing its most informative test stimuli."""
