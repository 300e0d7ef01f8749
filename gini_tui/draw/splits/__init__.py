"""Pictures of a column and its cuts."""
