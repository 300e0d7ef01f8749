"""Pictures of a bag."""
