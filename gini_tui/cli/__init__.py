"""Arguments to one of the other layers."""
