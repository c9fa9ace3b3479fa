"""Text lists and spreadsheets: `lines` sorts each line, and `outline` puts them together."""
