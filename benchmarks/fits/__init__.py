"""What the benchmarks and tests of fitting share: simulated people, and a SciPy loop."""
