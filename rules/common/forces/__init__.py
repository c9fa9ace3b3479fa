"""What Crusade and Bitter Conquest have in common. No number of either game is here."""
