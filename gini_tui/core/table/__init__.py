"""A table of columns, and the ranks of their values."""
