"""Text lists and spreadsheets. `reader.read_lines` takes the steps in order."""
