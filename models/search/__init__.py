"""Finding the best parameters of any model, for many data sets at once."""
