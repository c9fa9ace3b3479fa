"""Writing a change: its documents, its journal entry and the posts that it owes."""
