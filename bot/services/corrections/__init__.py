"""Changing the past: an entry is run again or left out, and what depends on it follows."""
