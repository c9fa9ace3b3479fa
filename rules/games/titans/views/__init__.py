"""How rosters, units and battles are shown."""
