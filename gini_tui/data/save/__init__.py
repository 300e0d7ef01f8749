"""Tables to CSV files and recovery files."""
