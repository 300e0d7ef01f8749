"""What a student of a class has beside the explorer."""
