"""The game's models, tables and figures."""
