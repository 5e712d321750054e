"""Tangram as problems for the search: on the grid, or corner by corner."""
