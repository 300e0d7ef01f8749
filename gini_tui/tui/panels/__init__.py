"""The five panels."""
