"""How sure a fit is: intervals, partial pooling and the comparison of models."""
