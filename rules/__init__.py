"""The games' rules: pure and synchronous, with no Discord, SQL, clock or randomness."""
