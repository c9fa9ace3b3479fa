"""What is done to a roster between battles."""
