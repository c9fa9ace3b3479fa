"""Making PDFs, pictures and exports in a child process."""
