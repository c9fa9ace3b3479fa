"""SQLite, and nothing about games or Discord. Documents arrive and leave as JSON text."""
