"""Seeds, rolls, stored faces and secrets."""
