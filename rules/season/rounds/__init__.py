"""Rounds and their pairings, and what each player has yet to do."""
