"""What Crusade and Bitter Conquest have in common: forces of units, with XP and RP."""
