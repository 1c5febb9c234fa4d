"""Color naming: the chart, color spaces, and models of how people name colors."""
