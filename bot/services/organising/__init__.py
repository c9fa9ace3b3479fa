"""An organiser's commands that need more than an action: a new campaign, a file, a repair."""
