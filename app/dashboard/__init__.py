"""The results of category-learning studies: pages, figures and the report."""
