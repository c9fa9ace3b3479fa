"""Authorise, load, run the rules, commit. Nothing here knows Discord or any one game."""
