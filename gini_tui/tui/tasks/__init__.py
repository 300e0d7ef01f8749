"""What the user does in several steps, each written as straight-line awaits."""
