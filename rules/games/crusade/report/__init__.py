"""What is asked, rolled and paid after a battle."""
