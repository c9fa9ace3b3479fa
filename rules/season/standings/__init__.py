"""Who leads, by wins or by a pack's score, and who holds what on the map."""
