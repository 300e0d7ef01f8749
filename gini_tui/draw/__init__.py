"""Core values and a width to styled lines. The app and the print commands share every picture."""
