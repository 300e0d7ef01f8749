"""The lesson and the practice questions, as data and pure functions."""
