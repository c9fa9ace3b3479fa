"""A campaign's alliances, counters, places and phases, as data. docs/packs.md is the reference."""
