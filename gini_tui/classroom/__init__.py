"""The SSH server that lets a class in."""
