"""How an organiser comes by a pack, changes it, and moves through its phases."""
