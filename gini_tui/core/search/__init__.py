"""The fast search behind the candidates and the tree."""
