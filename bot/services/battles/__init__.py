"""Opening a battle, its reports and its public card."""
