"""What players and organisers do in a campaign with a pack."""
