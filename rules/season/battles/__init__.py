"""The procedures of a battle, from opening it to a ruling. `rules/battle` has their tables."""
