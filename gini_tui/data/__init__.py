"""Files and typed text to core values, and back to CSV."""
