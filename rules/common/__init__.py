"""Steps that several games take in the same way."""
