"""Look-ups and exports, which change nothing."""
