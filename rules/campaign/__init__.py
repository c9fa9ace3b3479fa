"""A campaign's documents, the working copies of them, and the contract that a game fills."""
