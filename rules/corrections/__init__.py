"""What a change to the past upsets, and what is kept, moved or dropped."""
