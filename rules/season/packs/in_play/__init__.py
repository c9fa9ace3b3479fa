"""What the campaign's pack does to the game's own rules: its tables and its requisitions."""
