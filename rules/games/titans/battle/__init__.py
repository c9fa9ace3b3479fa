"""What is done before and during a battle."""
