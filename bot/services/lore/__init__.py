"""Stories and photos, which stand outside the documents and the journal."""
